"""Text from a repository inside Markdown, where it must not become a link, a mention, HTML or a new cell."""

from ctxlint._regex import regex
from ctxlint._terminal import printable

_BACKTICKS = regex(r"`+")
_SPECIAL = regex(r"[\\`*_\[\]<>|~&$]")
# GitHub links these after it has read the escapes, so only a code span keeps them plain.
_LINKED = regex(r"(?i)@\w|#\d|://|www\.|gh-\d|:[\w+-]+:")
_WORD = regex(r"\S+")


def code(text: str, *, in_table: bool = True) -> str:
    """A code span on one line. Only a table reads `\\|` in one as `|`, so say when it is outside one."""
    text = printable(text.replace("\t", " ")) or " "
    fence = "`" * (max(map(len, _BACKTICKS.findall(text)), default=0) + 1)
    padding = " " if text.strip() and (text[0] in "` " or text[-1] in "` ") else ""
    span = f"{fence}{padding}{text}{padding}{fence}"
    return span.replace("|", "\\|") if in_table else span


def escaped(text: str, *, in_table: bool = True) -> str:
    """Plain words, for anywhere but the start of a line."""

    def word(written: str) -> str:
        return (
            code(written, in_table=in_table) if _LINKED.search(written) else _SPECIAL.sub(r"\\\g<0>", written)
        )

    return _WORD.sub(lambda match: word(match[0]), printable(text))
