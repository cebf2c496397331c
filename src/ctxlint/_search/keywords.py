"""Ranking by words, with SQLite's FTS5."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise
from unicodedata import normalize

from ctxlint._errors import CtxlintError
from ctxlint._prose.gist import UNSPACED
from ctxlint._regex import regex
from ctxlint._search.passages import Passage

_MAX_TERMS = 64
_UNSPACED_CHARACTER = regex(f"[{UNSPACED}]")
_QUERY_WORD = regex(rf"[{UNSPACED}]++|[^\s{UNSPACED}]++")
_SMALL_WORD = regex(
    r"(?i)an?|the|is|are|be|do|does|to|of|in|on|at|by|for|with|and|or|it|we|i|you|how|what|where|when|should"
)
_TABLE = "CREATE VIRTUAL TABLE said USING fts5(text, heading, content='', tokenize='porter unicode61')"
_QUERY = "SELECT rowid, bm25(said, 1.0, 0.4) FROM said WHERE said MATCH ?"
# What is wanted is an instruction. A heading or a line of code is short, and would otherwise always win.
_WEIGHTS = {"statement": 1.0, "row": 0.8, "heading": 0.6, "code": 0.5}


def rank_by_words(query: str, passages: Sequence[Passage]) -> list[int]:
    """The positions of the passages that match: first those with all the words, then those with some."""
    terms = _terms(query)
    if not terms:
        return []
    with closing(sqlite3.connect(":memory:")) as database:
        try:
            database.execute(_TABLE)
        except sqlite3.OperationalError:
            raise CtxlintError("`find` needs a Python whose SQLite was built with FTS5") from None
        rows = ((n, _spaced(passage.text), _spaced(passage.heading)) for n, passage in enumerate(passages))
        database.executemany("INSERT INTO said(rowid, text, heading) VALUES (?, ?, ?)", rows)
        complete = {position for position, _ in database.execute(_QUERY, [" AND ".join(terms)])}
        scores = dict(database.execute(_QUERY, [" OR ".join(terms)]))
    # bm25 is negative, and lower is better.
    return sorted(scores, key=lambda n: (n not in complete, scores[n] * _WEIGHTS[passages[n].kind], n))


def _spaced(text: str) -> str:
    """FTS5 splits at spaces, so in a script that has none each character is made a word."""
    return text if text.isascii() else _UNSPACED_CHARACTER.sub(r" \g<0> ", normalize("NFKC", text))


def _terms(query: str) -> list[str]:
    """Each word as a quoted phrase, so that nothing in it is taken for FTS5's syntax."""
    readable = normalize("NFKC", query.encode("utf-8", "replace").decode().replace("\0", " "))
    words = [word for word in _QUERY_WORD.findall(readable) if any(map(str.isalnum, word))]
    phrases: list[str] = []
    for word in [word for word in words if not _SMALL_WORD.fullmatch(word)] or words:
        is_unspaced = len(word) > 1 and _UNSPACED_CHARACTER.match(word)
        phrases += map(" ".join, pairwise(word)) if is_unspaced else [word]
    return ['"' + phrase.replace('"', '""') + '"' for phrase in dict.fromkeys(phrases)][:_MAX_TERMS]
