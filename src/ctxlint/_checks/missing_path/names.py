"""What a path's name alone suggests, by conventions that most projects share."""

from ctxlint._regex import regex

_COMPOUND_NAME = regex(r"[A-Za-z\d][-_][A-Za-z]|[a-z][A-Z]|^_|^[A-Z]{6}")
_PERSONAL = regex(r"\.local(?:\.\w+)?$|(?:^|/)(?:\.env$|(?:\.git|node_modules|\.?venv)(?:/|$))")
_OUTPUT = regex(
    r"(?:^|/)\.?(?:tmp|temp|cache|logs?|out|outputs?|build|dist|target|coverage)(?:/|$)|\.(?:log|db|sqlite|pid|jsonl)$"
    r"|(?:state|cache|progress|results?|report)\.json$"
)
_PROMPT = regex(r"\.[a-z]+/(?:rules|skills|agents|commands)/.*\.mdc?")
_TOOL_FOLDER = regex(r"\.[\w-]+(?:/[a-z]+)?")


def is_distinctive(path: str) -> bool:
    """Unlike `config.json`, `tests` or `.claude/rules`, it would not turn up in any project."""
    return not _TOOL_FOLDER.fullmatch(path) and ("/" in path or bool(_COMPOUND_NAME.search(path)))


def is_personal(path: str) -> bool:
    """Each developer's own, whether or not .gitignore says so."""
    return bool(_PERSONAL.search(path))


def is_output(path: str) -> bool:
    return bool(_OUTPUT.search(path))


def is_prompt(path: str) -> bool:
    """Another instruction file, in a host's folder."""
    return bool(_PROMPT.fullmatch(path))
