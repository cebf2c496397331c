"""Headings, and the text under each."""

from collections.abc import Iterator
from typing import NamedTuple

from ctxlint._document.document import Document, fact


class Section(NamedTuple):
    """A heading and all up to the next one of its level or higher."""

    title: str
    """As written, with its inline markup."""
    level: int
    first_line: int
    last_line: int
    start: int
    end: int


@fact(Section)
def sections(document: Document) -> Iterator[Section]:
    source = document.source
    headings = [b for b in document.markdown.blocks if b.kind == "heading" and not b.item and not b.quoted]
    last_lines = [source.line_count] * len(headings)
    unfinished: list[int] = []
    for index, heading in enumerate(headings):
        while unfinished and headings[unfinished[-1]].level >= heading.level:
            last_lines[unfinished.pop()] = heading.first_line - 1
        unfinished.append(index)
    for heading, last in zip(headings, last_lines, strict=True):
        start, end = source.line_start(heading.first_line), source.line_start(last + 1)
        yield Section(" ".join(heading.text.split()), heading.level, heading.first_line, last, start, end)


def main_sections(document: Document) -> list[Section]:
    """The sections that divide the file: the outermost ones, or those inside a title that spans most of it."""
    chosen: list[Section] = []
    for section in sections(document):
        is_inside_chosen = bool(chosen) and section.start < chosen[-1].end
        if not is_inside_chosen and (section.end - section.start) * 3 <= len(document.body) * 2:
            chosen.append(section)
    return chosen
