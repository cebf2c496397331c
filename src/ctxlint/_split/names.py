"""File names for moved sections."""

from collections.abc import Callable

from ctxlint import _paths as paths
from ctxlint._regex import regex
from ctxlint._split.headings import NUMBERING

_WORD = regex(r"[^\W_]+")
_ASIDE = regex(r"[(（][^()（）]*+[)）]|['’]")
_FILLERS = frozenset({"a", "an", "the", "your", "our"})
_LOOSE_ENDS = frozenset(
    {"and", "or", "of", "to", "for", "in", "on", "with", "from", "by", "vs", "is", "as", "not"}
)
# Where case is ignored, a host would load the first few. Windows cannot hold the others.
_RESERVED = regex(r"agents|claude|gemini|skill|readme|con|prn|aux|nul|(?:com|lpt)\d")
_MAX_WORDS, _MAX_LENGTH, _MAX_TRIES = 5, 48, 1000


def slug(title: str) -> str:
    text = paths.composed(NUMBERING.sub("", title)).lower()
    words = [word for word in _WORD.findall(_ASIDE.sub("", text)) if word not in _FILLERS][:_MAX_WORDS]
    while len(words) > 1 and (words[-1] in _LOOSE_ENDS or len("-".join(words)) > _MAX_LENGTH):
        words.pop()
    name = "-".join(words)[:_MAX_LENGTH] or "notes"
    return f"{name}-notes" if _RESERVED.fullmatch(name) else name


def free_path(folder: str, name: str, suffix: str, is_free: Callable[[str], bool], *others: str) -> str:
    """The first free one of `name`, the `others` and `name-2`, `name-3`…; if none is, the first."""
    names = [name, *others, *(f"{name}-{number}" for number in range(2, _MAX_TRIES))]
    candidates = [paths.join(folder, name + suffix) for name in names]
    return next(filter(is_free, candidates), candidates[0])
