"""The load model against what the real hosts sent to a mock model server."""

import pytest
from known_answers import cases, contents
from support import project_of

from ctxlint._hosts import HOSTS
from ctxlint._hosts.model import Options


@pytest.mark.parametrize("case", cases("loads-*.yaml"))
def test_the_model_loads_what_the_host_did(case):
    files, symlinks = contents(case["files"] | case.get("untracked", {}))
    project = project_of(files, symlinks=symlinks)
    touch = tuple(case.get("touch") or ())
    start = case.get("from", ".").strip(".")
    session = HOSTS[case["host"]].session(project.library, start, Options(touch=touch))
    loads = session.at_start + session.touched(touch)
    assert {load.path for load in loads if load.part == "body"} == set(case["loaded"])
    if "listed" in case:
        assert {load.path for load in loads if load.part == "description"} == set(case["listed"])
