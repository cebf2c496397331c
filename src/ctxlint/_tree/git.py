"""Runs git without letting it fetch, lock, prompt, or start a program that the repository names."""

import os
import subprocess
from collections.abc import Iterator

from ctxlint._errors import CtxlintError

_OPTIONS = ("-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "-c", "core.quotePath=false")
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "none",  # unlike protocol.allow, this wins over the user's own settings
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}


class GitError(CtxlintError):
    pass


class Git:
    def __init__(self, root: str) -> None:
        self.root = root

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        try:
            done = subprocess.run(
                ["git", *_OPTIONS, *arguments],
                cwd=self.root,
                # The caller's GIT_INDEX_FILE stays: `git commit -a` gives its hooks a temporary index.
                env=os.environ | _ENVIRONMENT,
                input=stdin,
                capture_output=True,
                check=False,
            )
        except OSError as error:
            raise GitError(f"git could not be started ({error.strerror})") from None
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise GitError(f"git {arguments[0]} failed: {reason.removeprefix('fatal: ') or done.returncode}")
        return done.stdout

    def text(self, *arguments: str, stdin: bytes = b"") -> str:
        return self.run(*arguments, stdin=stdin).decode("utf-8", "surrogateescape")

    def records(self, *arguments: str, stdin: bytes = b"") -> list[str]:
        """The output of a command that was given `-z`."""
        return list(records_in(self.run(*arguments, stdin=stdin)))


def records_in(output: bytes) -> Iterator[str]:
    """A megabyte at a time, so that a huge listing is not held three times over."""
    start = 0
    while start < len(output):
        end = output.find(b"\0", start + 2**20) + 1 or len(output)
        yield from output[start:end].decode("utf-8", "surrogateescape").split("\0")[:-1]
        start = end
