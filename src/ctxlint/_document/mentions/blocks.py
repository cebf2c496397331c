"""Reads each block in the way that suits it, and passes on what its heading or lead-in says of it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ctxlint._document.markdown import Block, Markdown
from ctxlint._document.mentions.command_lines import command_mentions, is_command
from ctxlint._document.mentions.cues import lead_cue
from ctxlint._document.mentions.diagrams import diagram_mentions
from ctxlint._document.mentions.inline_text import inline_mentions, masked, word_mentions
from ctxlint._document.mentions.model import Cue, Mention
from ctxlint._document.mentions.shell import is_shell

_PLAIN_LANGUAGES = ("", "text", "txt", "plaintext", "plain", "tree")


class Passage(NamedTuple):
    """A block in its surroundings."""

    block: Block
    sentences: str
    """Its masked text, if it is not code."""
    leads: list[str]
    """The masked texts that introduce it, nearest first."""
    section: int
    is_example: bool
    """Whether it is inside a tag such as `<example>`."""

    def cue(self) -> Cue:
        return "example" if self.is_example else next(filter(None, map(lead_cue, self.leads)), "")


def read_mentions(markdown: Markdown) -> Iterator[Mention]:
    for passage in passages(markdown):
        block = passage.block
        found = (
            _in_code(block)
            if block.is_code
            else inline_mentions(block, markdown.spans(block), passage.sentences)
        )
        ordered = sorted(found, key=lambda mention: (mention.start, -mention.end))
        inherited = passage.cue() if ordered else ""
        group = block.table_line or (
            block.item.list_line if block.item and not block.is_code else block.first_line
        )
        for mention in ordered:
            # A link under "Examples" leads to one, and a script under "Output" makes it.
            is_claim = mention.form in ("link", "script") and inherited != "gone" and not passage.is_example
            cue = mention.cue or ("" if is_claim else inherited)
            yield mention._replace(cue=cue, group=group, section=passage.section)


def passages(markdown: Markdown) -> Iterator[Passage]:
    heading = lead_in = header = ""
    section = open_examples = 0
    item_texts: dict[int, str] = {}
    for block in markdown.blocks:
        spans = markdown.spans(block)
        sentences = "" if block.is_code else masked(block, spans)
        for span in spans:
            if span.kind == "tag" and "example" in (
                tag := markdown.source.text[span.start : span.end].split()[0]
            ):
                open_examples = max(0, open_examples + (-1 if tag.startswith("</") else 1))
        if block.kind == "heading":
            heading, lead_in, section = sentences, "", block.first_line
        is_plain_paragraph = block.kind == "paragraph" and not block.item
        if block.table_line == block.first_line:
            header = sentences.replace("|", " ")
        leads = [
            header if block.kind == "row" else "",
            item_texts.get(block.item.first_line, "") if block.item else "",
            item_texts.get(block.item.parent.first_line, "") if block.item and block.item.parent else "",
            "" if is_plain_paragraph else lead_in,
            "" if block.kind == "heading" else heading,
        ]
        if block.kind not in ("comment", "rule"):
            yield Passage(block, sentences, [lead for lead in leads if lead], section, open_examples > 0)
        if is_plain_paragraph:
            lead_in = sentences
        elif block.item and block.kind == "paragraph":
            item_texts[block.item.first_line] = sentences


def holds_commands(block: Block) -> bool:
    return is_shell(block) or (
        block.language in _PLAIN_LANGUAGES and any(map(is_command, block.text.split("\n")))
    )


def _in_code(block: Block) -> Iterable[Mention]:
    text, start = block.text, block.start
    is_drawn = "├─" in text or "└─" in text
    if (is_drawn or block.language in _PLAIN_LANGUAGES) and (entries := diagram_mentions(text, start)):
        return entries
    samples = word_mentions(text.replace("'", " "), start, "sample")
    if not holds_commands(block):
        return (mention for mention in samples if "/" in mention.path)
    found = list(command_mentions(text, start))
    ends = {mention.end for mention in found}
    return found + [mention for mention in samples if mention.end not in ends]
