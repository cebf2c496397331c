"""The line that a move leaves behind: when to read the new file, and where it is."""

import re
from itertools import accumulate

from ctxlint import _paths as paths
from ctxlint._document import Document
from ctxlint._split import topics
from ctxlint._split.headings import plain
from ctxlint._split.homes import Destination
from ctxlint._split.links import link_to
from ctxlint._split.parts import Move, Part
from ctxlint._wording import listing

_ACTIVITY = re.compile(
    r"(?:Add|Creat|Writ|Runn|Build|Updat|Chang|Modify|Us|Review|Validat|Publish|Deploy|Check|Fix|Remov|Migrat"
    r"|Maintain|Mak|Edit|Regenerat|Generat|Work|Referenc|Fetch|Apply|Read|Pars|Choos|Implement|Sett)ing [^:&]+$"
)
_ORDINARY_WORD = re.compile(r"\b[A-Z][a-z]*\b(?![./_])")
_NUMBERING = re.compile(r"^\d+(?:\.\d+)*[.)]? ")
# A heading is quoted as text, so it must not become an import, a placeholder or a command.
_ACTIVE = re.compile(r"(?<!\S)@|\$(?=\w)|<!--")
_LISTED_OCCASION = re.compile(r"(?m)^- (.{1,300}?), read \[")
_SUMMARY_WIDTH = 100


class Pointers:
    def __init__(self, source: Document, plugin_root: str | None, *, knows_its_folder: bool) -> None:
        self._folder = paths.parent(source.path)
        self._occasions = set(_LISTED_OCCASION.findall(source.text))
        self._plugin_root = plugin_root
        self._knows_its_folder = knows_its_folder

    def line(self, destination: Destination, moves: list[Move], anchor: str = "") -> str:
        parts = [part for move in moves for part in move.parts]
        target = link_to(destination.path, self._folder) + (f"#{anchor}" if anchor else "")
        link = f"[{self._label(destination.path)}]({target})"
        topic, titles = moves[0].topic, _titles(parts)
        if parts[0].is_fragment:
            return f"When you reach this point, read {link} before you go on."
        if topic.kind == "step":
            return f"{topic.when}, read {link} and follow it."
        when = self._unused_occasion(_when(moves[0], titles), _involving(titles))
        if when is None:
            return f"See {link}."
        contents = _titles(parts[0].children) if len(parts) == 1 else titles
        is_unnamed = moves[0].is_listed and not contents and not _says(when + link, titles[0])
        if moves[0].is_collected or is_unnamed:
            contents = titles
        contents = [title for title in contents if title not in when]
        # A collection has no subject, so only the full list says when to read it.
        summary = _summary(contents, _SUMMARY_WIDTH * (4 if moves[0].is_collected else 1))
        return f"{when}, read {link} ({summary})." if summary else f"{when}, read {link}."

    def _unused_occasion(self, *occasions: str) -> str | None:
        """Two pointers with one occasion would not say which file is for what."""
        occasion = next((each for each in occasions if each not in self._occasions), None)
        self._occasions.add(occasion)
        return occasion

    def _label(self, path: str) -> str:
        """The model follows the label if it is not told which file the pointer is in."""
        if self._plugin_root is not None:
            return f"`${{CLAUDE_PLUGIN_ROOT}}/{paths.relative(path, self._plugin_root)}`"
        name = paths.basename(path)
        return name if self._knows_its_folder and name.islower() else f"`{path}`"


def _when(move: Move, titles: list[str]) -> str:
    if move.folder:
        return f"Before working in `{move.folder}/`"
    if len(titles) == 1 and (move.topic is topics.OTHER or move.topic.kind == "procedure"):
        if titles[0].startswith(("When ", "Before ", "After ", "If ")) and not titles[0].lower().startswith(
            "when to"
        ):
            return titles[0][0] + _lower(titles[0])[1:]
        if _ACTIVITY.match(titles[0]):
            return f"Before {_lower(titles[0])}"
    parent = move.parts[0].parent
    if len(titles) > 2 and parent and parent.subject:
        titles = _titles([parent])
    return _involving(titles, move.topic)


def _involving(titles: list[str], topic: topics.Topic = topics.OTHER) -> str:
    return topic.when.format(listing((f'"{title}"' for title in titles[:3]), "or"))


def _titles(parts: list[Part]) -> list[str]:
    names = (_ACTIVE.sub("", _NUMBERING.sub("", plain(part.title))).partition(" (")[0] for part in parts)
    return list(dict.fromkeys(name[:80] for name in names if name)) or ["this section"] * bool(parts)


def _summary(titles: list[str], width: int) -> str:
    lengths = accumulate(len(title) + 2 for title in titles)
    named = [title for title, length in zip(titles, lengths, strict=True) if length <= width]
    more = ["and more"] if named and named != titles else []
    return ("; " if any("," in title for title in named) else ", ").join(named + more)


def _lower(title: str) -> str:
    """Title case as a sentence has it. In a heading that isn't in title case, capitals are names."""
    first, _, rest = title.partition(" ")
    is_title_case = all(not word[0].islower() for word in rest.split() if len(word) > 4)
    return (
        f"{first.lower()} {_ORDINARY_WORD.sub(lambda word: word[0].lower(), rest) if is_title_case else rest}"
    )


def _says(text: str, title: str) -> bool:
    return all(word in text.lower() for word in re.findall(r"\w+", title.lower()))
