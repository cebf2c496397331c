"""Reads tests/cases: small repositories with the right answer beside them."""

from pathlib import Path

import pytest
import yaml


def cases(pattern):
    files = sorted((Path(__file__).parent / "cases").glob(pattern))
    loaded = (case for file in files for case in yaml.load(file.read_text("utf-8"), yaml.CSafeLoader))
    return [pytest.param(case, id=case["name"]) for case in loaded]


def contents(files):
    """The bytes of the regular files, and the targets of the symlinks."""
    regular, symlinks = {}, {}
    for path, spec in files.items():
        if isinstance(spec, str):
            regular[path] = spec.encode()
        elif spec and "symlink" in spec:
            symlinks[path] = spec["symlink"]
        elif spec:
            repeats = (spec["repeat"].replace("{n}", str(n + 1)) for n in range(spec.get("times", 0)))
            text = (spec.get("text", "") + "".join(repeats)).replace("\n", spec.get("newline", "\n"))
            regular[path] = text.encode(spec.get("encoding", "utf-8"))
    return regular, symlinks
