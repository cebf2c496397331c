import os

import pytest
from hypothesis import settings
from support import Repo

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _isolated_environment(monkeypatch, tmp_path_factory):
    """No test sees the developer's git settings, cache or colour choices, or a hook's variables."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_")) or name in ("NO_COLOR", "FORCE_COLOR"):
            monkeypatch.delenv(name)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("CTXLINT_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("CTXLINT_DEBUG", "1")


@pytest.fixture
def folder(tmp_path, monkeypatch, capsys):
    """An empty folder without git."""
    root = tmp_path.resolve() / "repo"
    root.mkdir()
    monkeypatch.chdir(root)
    return Repo(root, capsys)


@pytest.fixture
def repo(folder):
    """An empty git repository."""
    folder.git("init", "--quiet", "--initial-branch=main", "--template=")
    return folder
