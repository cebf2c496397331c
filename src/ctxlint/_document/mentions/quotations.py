"""Documents quoted in a fence that their own fences close too early."""

import re

from ctxlint._document.markdown import Markdown

_FENCE = re.compile(r"(?m)^[ \t]*+(?:(?:[-*+]|\d++[.)]) ++)?(`{3,}+)[ \t]*+([^`\n]*+)$")
_QUOTING = ("", "markdown", "md", "mdx", "text", "txt", "yaml")


def spilled_quotations(markdown: Markdown) -> list[range]:
    """The offsets that the author meant to be inside a fence, and that Markdown partly reads as prose.

    Authors nest fences of one length as if they were brackets. One that is never closed quotes nothing.
    """
    fences = [block for block in markdown.blocks if block.kind == "fence"]
    first = next((block for block in fences if "```" in block.text), None)
    if first is None:
        return []
    text = markdown.source.text
    openings = {markdown.source.line_start(block.first_line) for block in fences}
    found: list[range] = []
    start = length = depth = 0
    is_quoting = has_spilled = False
    for fence in _FENCE.finditer(text, markdown.source.line_start(first.first_line)):
        marks, info = len(fence[1]), fence[2].strip().lower()
        if not depth:
            start, length, depth = fence.start(), marks, 1
            # An inner fence without a language looks like the end, and the quotation goes on after it.
            is_quoting, has_spilled = info in _QUOTING, has_spilled and start not in openings
        elif marks >= length and not info:
            depth -= 1
            if not depth and has_spilled:
                found.append(range(start, fence.end()))
        elif marks >= length and is_quoting:
            depth, has_spilled = depth + 1, True
    return found
