"""Token counts. A vocabulary is loaded only when a count is neither cached nor plainly under its limit."""

import re
from collections.abc import Callable, Iterator

from ctxlint._cache import Cache, digest
from ctxlint._errors import CtxlintError
from ctxlint._paths import composed
from ctxlint._regex import regex
from ctxlint._tokens import claude, o200k

# tiktoken panics on a million spaces. Pieces end at a line that starts with a letter, so cuts there are exact.
_CHUNK = 100_000
_LAST_SAFE_CUT = regex(r".*\n(?=[A-Za-z])", re.DOTALL)


class Tokenizer:
    def __init__(self, name: str, count: Callable[[str], int], cache: Cache, *, ratio: float = 1) -> None:
        self.name = name
        """What every report calls it; an estimate says so."""
        self._count = count
        self._cache = cache
        self._ratio = ratio

    def count(self, text: str) -> int:
        if not text:
            return 0
        key = digest(text.encode("utf-8", "surrogateescape"))
        counted = self._cache.remember(key, self._count.__module__, lambda: self._count_in_chunks(text))
        return round(counted * self._ratio)

    def _count_in_chunks(self, text: str) -> int:
        readable = composed(text.encode("utf-8", "replace").decode())
        return sum(map(self._count, _chunks(readable)))

    def is_plainly_under(self, limit: int, *texts: str) -> bool:
        """Whether the size alone shows that the texts together have fewer than `limit` tokens."""
        size = sum(len(text.encode("utf-8", "replace")) for text in texts)
        # An o200k token is at least a byte; contrived text gets two Claude tokens out of one.
        return size * (1 if self._count is o200k.count else 2) * self._ratio < limit


def _chunks(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > _CHUNK:
        cut = _LAST_SAFE_CUT.match(text, start, start + _CHUNK)
        end = cut.end() if cut else start + _CHUNK
        yield text[start:end]
        start = end
    yield text[start:]


def o200k_tokenizer(cache: Cache, name: str = "o200k_base") -> Tokenizer:
    return Tokenizer(name, o200k.count, cache)


def claude_tokenizer(cache: Cache) -> Tokenizer:
    """Claude's counts, or an estimate of them where ctok is missing."""
    if claude.is_installed():
        return Tokenizer(f"Claude, ctok {claude.VOCABULARY}", claude.count, cache)
    name = f"Claude, estimated as o200k_base × {claude.O200K_RATIO}"
    return Tokenizer(name, o200k.count, cache, ratio=claude.O200K_RATIO)


def configured_tokenizer(setting: str, cache: Cache) -> Tokenizer:
    """The tokenizer for limits. It is never an estimate, so that every machine gives the same answer."""
    if setting != "claude":
        return o200k_tokenizer(cache)
    if not claude.is_installed():
        raise CtxlintError('tokenizer = "claude" needs the ctok package, which needs Python 3.12 or later')
    return claude_tokenizer(cache)
