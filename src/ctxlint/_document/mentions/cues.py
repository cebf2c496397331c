"""What the words around a path say about whether it should exist.

The patterns read lower-case text in which each code span, and the path itself, is one `§`.
"""

# ruff: noqa: E501

import re

from ctxlint._document.mentions.model import Cue

MASK = "§"
_REACH = 240
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!\bvs)(?<!\bex)[.!?][*_)\"]*\s|[。！？|]")
_NOISE = re.compile(r"§+|[\s*_]+")

_OTHERS = r"(?:(?:,| and| or|, and|, or| ?/) ?§)*"
_JUST_BEFORE = rf"(?: (?:a|an|the|any|new|file|folder|directory|script|at|in|named|called))*:? ?[(\[\"]?(?:§{_OTHERS}(?:,| and| or|, and|, or| ?/) ?)?$"
_NOT = r"(?:never|not|n't|no longer|avoid)"

# For each cue, in order of precedence: what may come before the path in its sentence, and what may follow it.
_SENTENCE: dict[Cue, tuple[str, str]] = {
    "unwanted": (
        rf"{_NOT} (?:\w+ )?(?:re-?)?(?:creat|add|introduc|restor)\w*{_JUST_BEFORE}|there(?: is| are|'s) no(?: \w+)?{_JUST_BEFORE}",
        r"^ (?:must|should) (?:not|never) (?:exist|be (?:re-?)?(?:created|added))",
    ),
    "gone": (
        rf"(?:\b(?:no|not|never|without|instead of|rather than|unlike|(?:never|not|n't|no longer) (?:use|in|under|to)"
        rf"|removed|deleted?|dropped|retired|replac(?:es|ed|ing)|supersedes|was|were|from(?= § (?:to|→))){_JUST_BEFORE})"
        r"|\b(?:old|older|former|legacy|deprecated|obsolete|previous|removed|deleted|retired)(?: [\w-]+){0,2}:? \(?$"
        r"|\b(?:formerly|previously|originally|used to|(?:renamed|moved|migrated|extracted|split|ported) (?:\w+ )?(?:from|out of))\b"
        r"|❌|✗|🚫|\b(?:bad|wrong|incorrect):|旧",
        r"^[^;]{0,120}?\b(?:(?:was|were|been|is|are|got) (?:\w+ )?(?:removed|deleted|gone|retired|dropped|replaced|renamed"
        r"|moved|merged|superseded|ripped|split|folded|archived)|no longer|(?:not|n't) (?:yet )?exist|used to)\b"
        rf"|^{_OTHERS} (?:was|were)\b|^ ?(?:→|->) ?§|^\W*(?:removed|deleted|deprecated|legacy|wrong|bad)\b"
        r"|削除|廃止|已删除|已移除|已废弃|삭제",
    ),
    "created": (
        r"\b(?:creat(?:e|es|ed|ing)|generat(?:e|es|ed|ing)|writ(?:e|es|ten|ing)|sav(?:e|es|ed|ing)|produces?|emits?"
        r"|outputs?|scaffolds?|append(?:s|ed)?|persist(?:s|ed)?|exports?|copy|copies|new)\b"
        rf"(?:(?:(?!\b(?:see|read|us(?:e|ing)|from|per|run|follow\w*|with|by)\b)[^;]){{0,80}}(?:\b(?:to|into|as|at|under|in)|:|→))?{_JUST_BEFORE}"
        rf"|\b(?:add|adds|adding){_JUST_BEFORE}|\b(?:stor|record|logg?|cach|plac|put|install|download|render|compil|buil)\w*\b[^;]{{0,60}}\b(?:to|into){_JUST_BEFORE}"
        r"|创建|生成|保存|写入|输出|作成|出力",
        r"^[^;§]{0,40}?\b(?:is|are|be|gets?) (?:\w+ )?(?:auto-?)?(?:created|generated|written|produced|built|saved)\b"
        r"|^\W*(?:new\b|(?:auto-?)?generated|created|to be |planned|future|todo|coming|(?:git-?)?ignored|untracked|not (?:committed|tracked|checked|yet))"
        r"|^ ?[をにへ][^§]{0,20}(?:作成|生成|保存|出力|書き|記録|追記)",
    ),
    "optional": (
        rf"\b(?:if|unless|whether|when)(?: there is| (?:\w+ ){{1,3}}(?:has|have|contains|uses))?{_JUST_BEFORE}|\boptional"
        r"|\b(?:check|checks|look|looks|looking|search|scan|probe)\b(?: \w+){0,2} for\b|\b(?:detect|presence of|falls? ?back)|如果|若",
        r"\b(?:if|when|where|once) (?:[\w§']+ ){0,3}(?:exists?|present|available|any|found|missing|absent|needed|applicable)\b"
        rf"|^{_OTHERS} (?:\w+ )?(?:exists?|is (?:present|missing|absent))\b|\boptional|\bmay (?:not )?exist|があれば|存在|場合",
    ),
    "elsewhere": (
        r"\b(?:upstream|external|sibling|(?:other|another|separate|their|target|consumer|downstream|your|user's) (?:\w+ )?(?:repo|project|app|codebase)\w*"
        r"|branch(?:es)?|memory)\b[^;]{0,40}$|§ repo\w*\b",
        r"^[^;]{0,30}?\b(?:in|of|from) (?:(?:the )?(?!this|the|our|same|current)[\w§/-]+ (?:repo|repository|crate|library|gem)\b(?! root)|upstream|your|the user's)"
        r"|^ (?:branch|repo|repository|endpoint|route|module|package|action)\b",
    ),
    "example": (
        r"\b(?:e\.g\b|eg\b|ex[.:]|examples?\b|for instance|such as|sample|suppose|imagine|say\b|hypothetical|might|could|would|typically|usually"
        rf"|like{_JUST_BEFORE}|(?:good|correct):)|✅|✓|例|比如|如 ?$|예:|z\. ?b\.|exemple|ejemplo|например",
        rf"^{_OTHERS},? (?:etc\b|or similar|or equivalent|and so on|would\b|\.\.\.|…)|^ ?(?:など|等)|^\W*(?:correct|good)\b",
    ),
}
# What a heading, a table's header or the line that leads into a list says of all that is under it.
_LEAD: dict[Cue, str] = {
    "gone": r"\b(?:removed|deleted|retired|deprecated|legacy|obsolete|no longer|anti-?patterns?|bad|wrong|incorrect)\b"
    r"|^\W*(?:old|before|from|previous)(?: \w+)?\W*$|❌",
    "created": r"\b(?:(?:creates?|generates?|writes?|produces?)(?: the| these| following| files?| structure)*:|will (?:be )?(?:creat|generat)"
    r"|(?:to create|created|generated|new) ?(?:files?|:)|files? (?:to create|created|generated)|outputs?\b|artifacts|deliverables|planned|proposed|future)|生成|出力|输出",
    "optional": r"\b(?:optional|if (?:\w+ ){0,2}(?:exists?|present|available)|(?:check|look|search|scan) for|detect\w*|common locations)\b",
    "example": r"\b(?:examples?|e\.g|for instance|such as|samples?|templates?|typical|naming|good|like this|format)\b|例|✅",
}
_SENTENCE_PATTERNS = [
    (cue, re.compile(before), re.compile(after)) for cue, (before, after) in _SENTENCE.items()
]
_LEAD_PATTERNS = [(cue, re.compile(pattern)) for cue, pattern in _LEAD.items()]


def sentence_cue(text: str, start: int, end: int) -> Cue:
    """The cue for `text[start:end]`, in a block's text whose code spans are masked."""
    before = _SENTENCE_END.split(_plain(text[max(0, start - _REACH) : start].rstrip(MASK + "[")))[-1]
    after = _SENTENCE_END.split(_plain(text[end : end + _REACH].lstrip(MASK)), 1)[0]
    for cue, leading, trailing in _SENTENCE_PATTERNS:
        if leading.search(before) or trailing.search(after):
            return cue
    return ""


def remark_cue(remark: str) -> Cue:
    """The cue in the comment beside a diagram's entry."""
    return sentence_cue(remark, 0, 0) if remark.strip() else ""


def lead_cue(text: str) -> Cue:
    """The cue in the last sentence of what introduces a list, table, fence or section."""
    sentence = _SENTENCE_END.split(_plain(text[-_REACH:]).strip())[-1]
    return next((cue for cue, pattern in _LEAD_PATTERNS if pattern.search(sentence)), "")


def _plain(text: str) -> str:
    return _NOISE.sub(lambda run: MASK if run[0][0] == MASK else " " * bool(run[0].strip("*_")), text.lower())
