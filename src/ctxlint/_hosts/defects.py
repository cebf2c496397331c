"""Faults in frontmatter that several hosts stumble over, each in its own way."""

from collections.abc import Iterator

from ctxlint._document import Document
from ctxlint._hosts.model import Defect


def unreadable(document: Document, effect: str, *, drops: bool, strict: bool = False) -> Iterator[Defect]:
    """Frontmatter that the host cannot read. A `strict` host wants plain YAML and repairs nothing."""
    frontmatter = document.frontmatter
    if frontmatter.state == "unclosed":
        cause, advice = "the frontmatter is never closed", "end it with a line of `---`"
    elif frontmatter.state == "displaced":
        cause, advice = (
            "the frontmatter does not start on line 1",
            "remove what stands before the opening `---`",
        )
    elif frontmatter.state == "invalid" or (strict and frontmatter.state == "repaired"):
        cause = f"the frontmatter is not valid YAML ({frontmatter.error})"
        advice = (
            "quote values that hold `: ` or start with `*`, `[` or `{`, and indent lines that continue one"
        )
    else:
        return
    yield Defect("frontmatter", frontmatter.error_line, cause, effect, advice, drops)


def requires(document: Document, effect: str, *keys: str, strict: bool = False) -> Iterator[Defect]:
    """For a host that drops a file without readable frontmatter or without one of `keys`."""
    frontmatter = document.frontmatter
    if frontmatter.state == "none":
        advice = "start the file with frontmatter that gives " + (
            " and ".join(f"`{key}`" for key in keys) or "`description`"
        )
        yield Defect("frontmatter", 1, "there is no frontmatter", effect, advice, drops=True)
    elif defects := list(unreadable(document, effect, drops=True, strict=strict)):
        yield from defects
    elif missing := [key for key in keys if not frontmatter.string(key)]:
        yield missing_key(document, missing[0], effect)


def missing_key(document: Document, key: str, effect: str) -> Defect:
    lines = document.frontmatter.lines
    cause = f"`{key}` holds no text" if key in lines else f"the frontmatter has no `{key}`"
    return Defect("frontmatter", lines.get(key, 1), cause, effect, f"give `{key}:` a value", drops=True)


def ignored_scope(document: Document, own_key: str, effect: str) -> Iterator[Defect]:
    """A rule that is scoped with another host's key, or with a slip for this host's."""
    frontmatter = document.frontmatter
    if frontmatter.fields.get(own_key) or frontmatter.flag("alwaysApply"):
        return
    for key in ("paths", "globs", "applyTo", "path", "glob"):
        if key != own_key and set(frontmatter.strings(key)) - {"*", "**", "**/*"}:
            yield Defect(
                "frontmatter",
                frontmatter.lines[key],
                "",
                f"ignores `{key}:`, so {effect}",
                f"write `{own_key}:`",
            )
            return


def long_description(
    document: Document, length: int, limit: int, effect: str, *, drops: bool
) -> Iterator[Defect]:
    if length > limit:
        line = document.frontmatter.lines.get("description", 1)
        cause = f"the description has {length:,} characters"
        advice = (
            f"keep it to {limit:,}: say what the skill does and when to use it, and put the rest in the body"
        )
        yield Defect("limit", line, cause, effect, advice, drops, size=length)
