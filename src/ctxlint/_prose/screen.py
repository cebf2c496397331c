"""A rough look at a document, far cheaper than reading it, which shows that most repeat nothing.

It is for skills and their references, of which a repository can have thousands. Blind to word order,
negation, numbers and rivals, it lets through whatever might be a repeat or a conflict in the same words.
"""

from functools import cache, lru_cache
from itertools import chain
from string import digits, punctuation

from ctxlint._document import Document
from ctxlint._paths import composed
from ctxlint._prose import vocabulary
from ctxlint._prose.likeness import MIN_WORDS
from ctxlint._prose.runs import SECTION_WORDS

Sketch = frozenset[bytes] | str
"""A sentence's words, or a code block's text."""

_SIGNS = f"{digits}{punctuation}\n\t".encode()
_TO_SPACES = bytes.maketrans(_SIGNS, b" " * len(_SIGNS))
_FULL_STOPS = (". ", ".\n", ".** ", "! ", "? ", "。")
_ENDINGS = (b"s ", b"ing ", b"ed ", b"e ")
_BYTES_PER_WORD = 5


def may_repeat_itself(document: Document) -> bool:
    seen: set[Sketch] = set()
    repeated_words = 0
    for sketch, words in _sketches(document):
        if sketch in seen:
            if words >= MIN_WORDS - 1:
                return True
            repeated_words += words
        seen.add(sketch)
    return repeated_words >= SECTION_WORDS


def may_share_a_section(later: Document, earlier: Document) -> bool:
    known = dict(_sketches(earlier))
    return sum(words for sketch, words in _sketches(later) if sketch in known) >= SECTION_WORDS // 2


@lru_cache(maxsize=2)
def _sketches(document: Document) -> list[tuple[Sketch, int]]:
    """Each with a guess at its number of words."""
    blocks = document.markdown.blocks
    text = " \0".join(block.text for block in blocks if block.kind in ("paragraph", "row"))
    for stop in _FULL_STOPS:
        text = text.replace(stop, " \0")
    ignored = _ignored()
    sketches: list[tuple[Sketch, int]] = [
        (frozenset(words) - ignored, len(words) if piece.isascii() else len(piece) // _BYTES_PER_WORD)
        for piece in _roughly(composed(text)).split(b"\0")
        if (words := piece.split())
    ]
    # Code is measured in lines, so that a short command, which procedures often have twice, counts for little.
    return sketches + [(block.text, block.text.count("\n") + 1) for block in blocks if block.is_code]


def _roughly(text: str) -> bytes:
    data = f"{text} ".lower().replace("’", "'").encode("utf-8", "replace").translate(_TO_SPACES)
    for ending in _ENDINGS:
        data = data.replace(ending, b" ")
    return data


@cache
def _ignored() -> frozenset[bytes]:
    groups = (*vocabulary.RIVALS, *vocabulary.OPPOSITES, *vocabulary.SYNONYMS, vocabulary.NUMBER_WORDS)
    return frozenset(_roughly(" ".join(chain(vocabulary.FILLERS, vocabulary.NEGATIONS, *groups))).split())
