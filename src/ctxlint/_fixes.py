"""Works out what `--fix` writes and `--diff` shows."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ctxlint._errors import UnreadableError
from ctxlint._finding import Finding
from ctxlint._project import Project
from ctxlint._source import Edit, Source
from ctxlint._tree.memory import OverlayTree

# A fix that overlaps another, or that another brings to light, is made in a later round.
_MAX_ROUNDS = 10


class Fixed(NamedTuple):
    project: Project
    """The project as it is with the fixes."""
    findings: list[Finding]
    """What remains."""
    contents: dict[str, bytes]
    applied: int


def fix(project: Project, find: Callable[[Project], list[Finding]]) -> Fixed:
    """Apply, in memory, the fixes of what `find` reports, until none is left."""
    tree, findings = project.tree, find(project)
    contents: dict[str, bytes] = {}
    total = 0
    for _ in range(_MAX_ROUNDS):
        changes = list(_one_round(project, findings))
        if not changes:
            break
        contents = contents | {path: data for path, data, _ in changes}
        total += sum(count for _, _, count in changes)
        project = Project(OverlayTree(tree, contents), project.config, project.cache)
        findings = find(project)
    return Fixed(project, findings, contents, total)


def _one_round(project: Project, findings: list[Finding]) -> Iterator[tuple[str, bytes, int]]:
    fixes_by_path: dict[str, list[tuple[Edit, ...]]] = {}
    for finding in findings:
        if finding.fix:
            fixes_by_path.setdefault(finding.place.path, []).append(finding.fix)
    for path, fixes in fixes_by_path.items():
        edits: list[Edit] = []
        count = reached = 0
        for candidate in sorted(map(sorted, fixes)):
            if candidate[0].start >= reached:
                edits += candidate
                count, reached = count + 1, max(candidate[-1].end, candidate[0].start + 1)
        try:
            yield path, Source(project.tree.read(path)).edited(edits), count
        except UnreadableError as error:
            if (notice := f"{path} was not fixed: it {error}") not in project.tree.notices:
                project.tree.notices.append(notice)


def unified_diff(path: str, before: bytes, after: bytes) -> bytes:
    """A patch that `git apply` takes. A UTF-16 file is shown as UTF-8, for reading only."""
    from difflib import diff_bytes, unified_diff

    if b"\0" in before:
        before, after = Source(before).text.encode(), Source(after).text.encode()
    names = (f"{side}/{path}".encode("utf-8", "surrogateescape") for side in "ab")
    lines = diff_bytes(
        unified_diff, before.splitlines(True), after.splitlines(True), next(names), next(names)
    )
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines
    )
