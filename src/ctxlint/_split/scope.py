"""Which part of the tree a stretch of text is about, going by the paths that it names."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from ctxlint import _paths as paths
from ctxlint._document import Document
from ctxlint._project import Project
from ctxlint._references import resolved_mentions
from ctxlint._regex import regex

_ENOUGH_PATHS = 3
_LINES_PER_PATH = 15
_AGREEMENT = 0.8
_WORD = regex(r"[^\W_]+")
# Text that names these is about reading or running what they hold, not about changing it.
_USED_FROM_ELSEWHERE = regex(
    r"(?:^|/)(?:\.[^/]*|docs?|documentation|wiki|scripts?|bin|tools|config|examples?)(?:/|$)"
)


def names_of(project: Project, document: Document) -> list[str]:
    """The paths under which hosts find a file, symlinks included."""
    names = project.library.names if project.tree.links else ()
    return [name for name in names if project.tree.real_path(name) == document.path] or [document.path]


def home_of(project: Project, document: Document) -> str:
    """The folder that a file's instructions are for: the one around its host's folder, if it is in one."""
    folder = min(map(paths.parent, names_of(project, document)), key=len)
    return f"/{folder}".partition("/.")[0].removeprefix("/")


class Scopes:
    def __init__(self, project: Project, document: Document, home: str) -> None:
        self._tree = project.tree
        self._source = document.source
        self._home = home
        named = [
            (mention.start, target)
            for mention, target in resolved_mentions(project, document)
            if target and not target.endswith(".md")
        ]
        self._offsets = [offset for offset, _ in named]
        self._targets = [target for _, target in named]

    def named_in(self, start: int, end: int) -> set[str]:
        return set(self._targets[bisect_left(self._offsets, start) : bisect_left(self._offsets, end)])

    def folder_of(self, title: str, start: int, end: int, subsections: Sequence[Sequence[int]]) -> str | None:
        """The deepest folder that holds nearly all that the text names, if that is evidence enough."""
        named = self.named_in(start, end)
        counts = Counter(
            folder
            for target in named
            for folder in paths.lineage(target if self._tree.is_folder(target) else paths.parent(target))
        )
        agreed = [folder for folder, count in counts.items() if count >= len(named) * _AGREEMENT]
        # The files that "Frontend" happens to name may all be in one corner of `frontend/`.
        titled = [folder for folder in agreed if _is_named_by(title, folder)]
        folder = max(titled or agreed, key=len, default="")
        if not self._is_one_part(folder):
            return None
        # Without the heading's word for it, a few paths in one corner of a long text show nothing.
        lines = self._source.line_of(end) - self._source.line_of(start)
        is_dense = counts[folder] >= max(_ENOUGH_PATHS, lines / _LINES_PER_PATH)
        is_spread = 3 * sum(bool(self.named_in(*span)) for span in subsections) >= 2 * len(subsections)
        return folder if titled or (is_dense and is_spread) else None

    def _is_one_part(self, folder: str) -> bool:
        if folder == self._home or not paths.is_within(folder, self._home) or self._tree.is_opaque(folder):
            return False
        below = paths.relative(folder, self._home)
        # Nearly every task touches the one folder that holds the code.
        return below not in ("src", "lib", "app", "source") and not _USED_FROM_ELSEWHERE.search(below)


def _is_named_by(title: str, folder: str) -> bool:
    def words(text: str) -> set[str]:
        return {word.removesuffix("s").removesuffix("ing") for word in _WORD.findall(text.casefold())}

    return bool(name := words(paths.basename(folder))) and name <= words(title)
