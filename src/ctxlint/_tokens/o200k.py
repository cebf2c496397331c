"""tiktoken's o200k_base, built from the bundled vocabulary: `tiktoken.get_encoding` would download it."""

import hashlib
import os
from functools import cache
from typing import TYPE_CHECKING

from ctxlint._errors import CtxlintError

if TYPE_CHECKING:
    from tiktoken import Encoding

_VOCABULARY = os.path.join(os.path.dirname(__file__), "o200k_base.bin")
_SHA256 = "a87e5adefecc2f5ef81deda1bb6d4250d8759eabde3b4e45e1fd6f353eac450e"
# The file holds the tokens in rank order, between two bytes that UTF-8 never uses.
_SEPARATOR = b"\xc0\xc1"

_UPPER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
_LOWER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
_PIECE = (
    rf"{_LEAD}{_UPPER}*{_LOWER}+{_CONTRACTION}|{_LEAD}{_UPPER}+{_LOWER}*{_CONTRACTION}"
    r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)


def vocabulary() -> list[bytes]:
    with open(_VOCABULARY, "rb") as stream:
        data = stream.read()
    if hashlib.sha256(data).hexdigest() != _SHA256:
        raise CtxlintError(f"{_VOCABULARY} is damaged; reinstall ctxlint")
    return data.split(_SEPARATOR)


@cache
def _encoding() -> "Encoding":
    from tiktoken import Encoding

    tokens = vocabulary()
    ranks = dict(zip(tokens, range(len(tokens)), strict=True))
    encoding = Encoding("o200k_base", pat_str=_PIECE, mergeable_ranks=ranks, special_tokens={})
    ranks.clear()  # counting uses tiktoken's own copy, and this one takes 25 MB
    return encoding


def count(text: str) -> int:
    return len(_encoding().encode_ordinary(text))
