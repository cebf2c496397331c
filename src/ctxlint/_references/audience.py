"""Whose files and commands a document speaks of."""

from typing import Literal

from ctxlint._references.resolution import Reader
from ctxlint._regex import regex

Audience = Literal[
    "repository",  # root and nested files, rules, and what they import
    "local",  # a skill, command or agent for work on this repository, though perhaps copied from another
    "portable",  # one that is published, and so runs in its user's repository
    "specimen",  # a template, an example or a record of the past, which describes no present tree
]

_SPECIMEN = regex(
    r"(?:^|/)(?:_?(?:templates?|examples?|samples?)|assets|adrs?|archived?)/|(?i:template|changelog)[^/]*$|-LOG\.md$"
)


def audience_of(reader: Reader) -> Audience:
    document, skill = reader.document, reader.skill
    is_specimen = bool(_SPECIMEN.search(document.path[len(skill or "") :]))
    if is_specimen and document.layer == "nested" and skill is None:
        return "local"  # it may describe the files beside it, or the project that is made from them
    if is_specimen and document.layer in ("reference", "nested"):
        return "specimen"
    if skill is None and document.layer not in ("command", "agent"):
        return "repository"
    is_installed = any("/." in f"/{folder}" for folder in reader.own_folders)
    return "local" if is_installed and not reader.plugin else "portable"
