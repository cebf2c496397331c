"""Splits shell text into commands and words, with offsets. It is forgiving: examples are rarely valid."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ctxlint._document.mentions.model import ELSEWHERE

SHELLS = frozenset(
    {"bash", "sh", "zsh", "fish", "shell", "console", "terminal", "shell-session", "powershell", "pwsh", "!"}
)
_TOKEN = re.compile(
    r"""(?P<comment>(?<!\S)\#[^\n]*) | \\\n
    |<<-?[ ]?['"]?(?P<heredoc>[A-Za-z_]\w*)['"]?
    |(?P<word>(?>(?:<[\w][\w ./|-]{0,60}>|\$\(git\ rev-parse\ --show-toplevel\)|\$(?!\()|\\.|"[^"]{0,2000}+"|'[^'\n]*+'
        |(?<=/)\([\w-]+\)|[^\s;&|<>()`$\\])+))
    |(?P<redirect>&?>>?&?|<)
    |(?P<separator>&&|\|\||\$\(|[\n;&|()`])""",
    re.VERBOSE,
)
_PRELUDE = re.compile(r"[A-Za-z_]\w*=.*|[$%!{]|sudo|time|env|exec|nohup|then|do|else|if|while", re.DOTALL)
_UNKNOWN_PLACE = re.compile(r"[~/$<{\[*]|-$|.*[$<{*]")
_MAX_FOLDER = 200


class Word(NamedTuple):
    text: str
    """Without the quotes around it."""
    start: int


class Command(NamedTuple):
    words: list[Word]
    """From the program on."""
    outputs: list[Word]
    """Where `>` sends its output."""
    folder: str
    """Where the `cd`s before it lead, as written."""


def commands(text: str, offset: int) -> Iterator[Command]:
    """The commands in `text`, which starts at `offset` in its file."""
    folder, outer = "", []
    for words, outputs, separator in _split(text, offset):
        while words and _PRELUDE.fullmatch(words[-1].text):
            words.pop()
        words.reverse()
        if words or outputs:
            yield Command(words, outputs, folder)
        if words and words[0].text in ("cd", "pushd"):
            folder = _entered(folder, words[1].text if words[1:] else "~")
        if separator in ("(", "$("):
            outer.append(folder)
        elif separator == ")" and outer:
            folder = outer.pop()


def _entered(folder: str, target: str) -> str:
    if re.fullmatch(r"\$\(git rev-parse --show-toplevel\)|\$\{?CLAUDE_PROJECT_DIR\}?", target):
        return ""
    if folder == ELSEWHERE or _UNKNOWN_PLACE.match(target) or len(folder + target) > _MAX_FOLDER:
        return ELSEWHERE
    # A fence often lists commands that each start from the root, so only `..` builds on the last `cd`.
    return f"{folder}/{target}" if folder and target.startswith("..") else target.rstrip("/")


def _split(text: str, offset: int) -> Iterator[tuple[list[Word], list[Word], str]]:
    """Each command's words (last first), its outputs, and what ends it."""
    words: list[Word] = []
    outputs: list[Word] = []
    heredoc, is_output, position = "", False, 0
    while token := _TOKEN.search(text, position):
        position = token.end()
        if token["word"]:
            (outputs if is_output else words).append(_unquoted(token[0], offset + token.start()))
        elif token["separator"]:
            yield words[::-1], outputs, token[0]
            words, outputs = [], []
            if heredoc and token[0] == "\n":
                position, heredoc = _end_of_heredoc(text, position, heredoc), ""
        heredoc = token["heredoc"] or heredoc
        is_output = ">" in (token["redirect"] or "")
    yield words[::-1], outputs, ""


def _end_of_heredoc(text: str, position: int, marker: str) -> int:
    while (end := text.find("\n", position)) >= 0 and text[position:end].strip() != marker:
        position = end + 1
    return len(text) if end < 0 else end


def _unquoted(word: str, start: int) -> Word:
    if word[0] in "\"'" and len(word) > 1:
        return Word(word[1:].removesuffix(word[0]), start + 1)
    return Word(word, start)
