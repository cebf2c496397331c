"""Claude's token counts, through ctok."""

from functools import cache

from ctxlint._regex import regex

VOCABULARY = "4.8"
O200K_RATIO = 1.61
"""The median of ctok's count over o200k's, on 1,105 real instruction files."""

# No piece crosses the edge of such a word, so words and the gaps between them can be counted once each.
_WORD = regex(r"(?<=[\t\n -&(-@\[-`{-~])([A-Za-z]+)(?=[\t\n -&(-@\[-`{-~])")


def is_installed() -> bool:
    from importlib.util import find_spec

    return find_spec("ctok") is not None


@cache
def _frame() -> int:
    """What ctok adds for the message around a text."""
    from ctok import token_count

    return int(token_count("a", VOCABULARY)) - 1


@cache
def _count_piece(text: str) -> int:
    from ctok import token_count

    return int(token_count(text, VOCABULARY)) - _frame()


def count(text: str) -> int:
    first, *rest = _WORD.split(text)
    if not rest:
        return max(_count_piece(text), 0)
    words, gaps, last = rest[::2], rest[1:-1:2], rest[-1]
    # A one-token word stands in for each neighbour of a gap.
    total = _count_piece(f"{first}a") + _count_piece(f"a{last}") - 2
    return total + sum(map(_count_piece, words)) + sum(_count_piece(f"a{gap}a") - 2 for gap in gaps)
