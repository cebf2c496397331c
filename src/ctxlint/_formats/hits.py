"""The answer of `find`, cut to a number of tokens. Fields of the JSON may be added, never removed."""

import json
from collections.abc import Sequence

from ctxlint._errors import CtxlintError
from ctxlint._search.answer import Hit
from ctxlint._terminal import Palette, printable
from ctxlint._tokens import Tokenizer
from ctxlint._wording import plural, shorten

# One hit that is cut short is better than none.
_WIDTHS = (240, 120, 60, 20)
_MAX_COPIES_NAMED = 2


def fitted(hits: Sequence[Hit], form: str, max_tokens: int, tokenizer: Tokenizer, palette: Palette) -> str:
    """As many of the hits as fit, everything around them included."""

    def render(count: int, width: int, paint: Palette) -> str:
        shown, omitted = hits[:count], len(hits) - count
        return _json(shown, omitted, width) if form == "json" else _text(shown, omitted, width, paint)

    def fits(count: int, width: int) -> bool:
        answer = render(count, width, Palette())
        return tokenizer.is_plainly_under(max_tokens + 1, answer) or tokenizer.count(answer) <= max_tokens

    width = next((width for width in _WIDTHS if fits(min(1, len(hits)), width)), _WIDTHS[0])
    if not fits(0, width):
        raise CtxlintError(f"no answer fits --max-tokens {max_tokens}")
    fitting, too_many = 0, min(len(hits), max_tokens) + 1
    # The whole answer is tried first: it needs no line on what was left out, so it can fit where less doesn't.
    trial = too_many - 1
    while fitting + 1 < too_many:
        fitting, too_many = (trial, too_many) if fits(trial, width) else (fitting, trial)
        trial = (fitting + too_many) // 2
    return render(fitting, width, palette)


def _text(hits: Sequence[Hit], omitted: int, width: int, paint: Palette) -> str:
    lines = []
    for passage, loading, copies in hits:
        # A line that starts with two colons is a command to GitHub's runner.
        prefix = "./" if passage.path.lstrip().startswith("::") else ""
        about = loading.description + (f"; {plural(len(copies), 'more place')}" if copies else "")
        if len(copies) == 1:
            about = f"{loading.description}; also {copies[0].path}:{copies[0].line}"
        place = paint("bold", printable(f"{prefix}{passage.path}:{passage.line}"))
        lines.append(f"{place} {paint('dim', printable(f'({about})'))}")
        lines.append(f"  | {printable(shorten(passage.text, width))}")
    if omitted:
        lines.append(paint("dim", f"{omitted:,} more (--max-tokens)"))
    return "".join(f"{line}\n" for line in lines or ["Nothing found."])


def _json(hits: Sequence[Hit], omitted: int, width: int) -> str:
    listed = [
        {
            "path": passage.path,
            "line": passage.line,
            "text": shorten(passage.text, width),
            "when": loading.when,
            "hosts": loading.hosts,
            "copies": len(copies),
            "also": [{"path": copy.path, "line": copy.line} for copy in copies[:_MAX_COPIES_NAMED]],
        }
        for passage, loading, copies in hits
    ]
    answer = json.dumps(
        {"version": 1, "hits": listed, "omitted": omitted}, ensure_ascii=False, separators=(",", ":")
    )
    # Other scripts stay as they are, since an escape costs several tokens; what a terminal would obey does not.
    return _escaped(answer) + "\n"


def _escaped(answer: str) -> str:
    safe = "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in answer)
    return safe.replace("##[", "##\\u005b")
