"""Which files a repository once had."""

from collections.abc import Mapping
from typing import NamedTuple

from ctxlint._tree.git import Git


class Removal(NamedTuple):
    renamed_to: str | None
    commit: str | None
    """None for a change that is not committed yet."""


class History:
    def __init__(self, removals: Mapping[str, Removal]) -> None:
        self.removals = removals


def read_history(git: Git, commit: str | None, notices: list[str]) -> History:
    """The past of a commit or, given None, of the working tree."""
    return History({})
