import pytest
from mock_github import PULL_REQUEST, MockGitHub

ROOT_FILE = """# Shop

Login is in `src/auth/login.py`.

Read [the guide](docs/guide.md).

Mail is in `src/auth/mail.py`.
"""


@pytest.fixture
def github(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with MockGitHub() as server:
        yield server


class Origin:
    """A repository on the server, with a pull request that breaks a reference and grows the root file.

    Its base has a broken link, and a reference to a file that was deleted some commits ago.
    """

    def __init__(self, repo):
        self.repo = repo
        code = {f"src/auth/{name}.py": f"def {name}(): ...\n" for name in ("login", "logout", "mail")}
        repo.commit({"CLAUDE.md": ROOT_FILE, "docs/index.md": "# Docs\n", **code})
        repo.commit({"src/auth/mail.py": None})
        self.fork_point = repo.commit({"docs/index.md": "# The docs\n"})
        repo.git("switch", "--quiet", "--create", "feature")
        repo.git("mv", "src/auth/login.py", "src/auth/session.py")
        self.head = repo.commit({"CLAUDE.md": ROOT_FILE + "\nKeep each handler short, and name it well.\n"})
        repo.git("switch", "--quiet", "main")
        self.base = repo.commit(
            {"docs/guide.md": "# Guide\n", "api/CLAUDE.md": "See [more](docs/more.md).\n"}
        )
        repo.git("switch", "--quiet", "--create", "trial")
        repo.git("merge", "--quiet", "--no-ff", "--no-edit", "feature")
        repo.git("switch", "--quiet", "main")
        repo.git("config", "uploadpack.allowAnySHA1InWant", "true")
        repo.git("config", "uploadpack.allowFilter", "true")

    @property
    def pull_request(self):
        details = {"number": PULL_REQUEST, "base": {"sha": self.base}, "head": {"sha": self.head}}
        return {"number": PULL_REQUEST, "pull_request": details}

    def checkout(self, branch, *options):
        """One commit deep, as actions/checkout leaves it."""
        folder = self.repo.root.with_name("checkout")
        url = self.repo.root.as_uri()
        self.repo.git("clone", "--quiet", "--depth=1", f"--branch={branch}", *options, url, folder)
        return folder


@pytest.fixture
def origin(repo):
    return Origin(repo)
