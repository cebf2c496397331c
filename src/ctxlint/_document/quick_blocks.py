"""Two shortcuts that take a third off markdown-it's block parsing. A test holds them to its own result."""

from typing import Literal, cast

from markdown_it.parser_block import RuleFuncBlockType as Rule
from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

_FIRST_CHARACTERS = {
    "fence": "`~",
    "blockquote": ">",
    "hr": "*-_",
    "list": "*-+0123456789",
    "reference": "[",
    "html_block": "<",
    "heading": "#",
}


class _BareToken:
    map = None
    content = markup = info = ""
    hidden = False

    def __init__(self, kind: str, tag: str, nesting: int, level: int) -> None:
        self.type = kind
        self.tag = tag
        self.nesting = nesting
        self.level = level


class QuickState(StateBlock):
    """Its tokens have only the fields that we read."""

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        token = cast("Token", _BareToken(ttype, tag, nesting, self.level - (nesting < 0)))
        self.level += nesting
        self.tokens.append(token)
        return token


class QuickRuler(Ruler[Rule]):
    """It tries only the rules that a line could start, not all of them."""

    def __init__(self, ruler: Ruler[Rule]) -> None:
        super().__init__()
        self._names = dict(zip(ruler.getRules(""), ruler.get_active_rules(), strict=True))
        self._ruler = ruler
        self._chains: dict[str, list[Rule]] = {}

    def get_active_rules(self) -> list[str]:
        return list(self._names.values())

    def getRules(self, chainName: str = "") -> list[Rule]:  # noqa: N802, N803
        if chainName not in self._chains:
            self._chains[chainName] = [self._as_one_rule(self._ruler.getRules(chainName))]
        return self._chains[chainName]

    def _as_one_rule(self, rules: list[Rule]) -> Rule:
        def starting_with(character: str) -> list[Rule]:
            return [
                rule for rule in rules if character in _FIRST_CHARACTERS.get(self._names[rule], character)
            ]

        by_character = {
            character: starting_with(character) for character in "".join(_FIRST_CHARACTERS.values())
        }
        otherwise = starting_with("a")

        def first_that_applies(state: StateBlock, first: int, last: int, silent: bool) -> bool:
            start = state.bMarks[first] + state.tShift[first]
            for rule in by_character.get(state.src[start : start + 1], otherwise):
                if rule(state, first, last, silent):
                    return True
            return False

        return first_that_applies
