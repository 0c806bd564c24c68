"""Free dice: `2d6+1`, `d%`, `4d6kh3`, `3d6!`, `6d8>=5`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.dice import Cup
from nullpoint_tui.text import shorten

_TERM = re.compile(
    r"""(?P<sign>[+-]?)\ ?
        (?: (?P<dice>[0-9]*)\ ?d(?P<sides>[0-9]+|%) \ ?(?P<explode>!)?
            (?:\ ?k(?P<keep>[hl])(?P<kept>[0-9]*))? (?(explode)|(?P<explode_last>!)?)
            (?:\ ?>=\ ?(?P<target>[0-9]+))?
          | (?P<constant>[0-9]+) )\ ?""",
    re.VERBOSE,
)
_EXAMPLES = "A roll looks like `pool 5 vs 4`, `tags 3 vs 2` or `2d6+1`."


class Term(NamedTuple):
    """Some dice or, with no dice, a constant."""

    sign: int
    constant: int = 0
    dice: int = 0
    sides: int = 0
    explode: bool = False
    keep: int = 0
    """Above 0, so many of the highest; below 0, of the lowest."""
    target: int = 0
    """Above 0, the dice at or over it are counted instead of summed."""

    def value_of(self, face: int) -> int:
        return int(face >= self.target) if self.target else face


class FreeResult(NamedTuple):
    total: int
    dropped: frozenset[int]
    """Places in `faces` of the dice that were not kept."""


@lru_cache(maxsize=256)
def parse_free(formula: str) -> tuple[Term, ...]:
    text = " ".join(formula.casefold().replace("−", "-").replace("–", "-").replace("≥", ">=").split())
    if len(text) > limits.TEXT:
        raise Refusal(f"That sum is past the limit of {limits.TEXT:,} characters.")
    terms: list[Term] = []
    position = 0
    while position < len(text):
        match = _TERM.match(text, position)
        if not match or (terms and not match["sign"]):
            rest = text[position:]
            if rest in ("+", "-"):
                raise Refusal(f"The sum is unfinished: put dice or a number after the last {rest}.")
            raise Refusal(f'"{shorten(rest)}" is not understood as dice. {_EXAMPLES}')
        terms.append(_term(match))
        position = match.end()
        if len(terms) > limits.TERMS:
            raise Refusal(f"That sum is past the limit of {limits.TERMS} terms.")
    if not any(term.dice for term in terms):
        raise Refusal(f"Give some dice to roll. {_EXAMPLES}")
    if sum(term.dice for term in terms) > limits.DICE:
        raise too_many_dice()
    return tuple(terms)


def too_many_dice() -> Refusal:
    return Refusal(f"That is past the limit of {limits.DICE} dice in one roll.")


def _number(digits: str | None, default: int) -> int:
    # Anything longer is past every limit, and int() is slow on thousands of digits.
    return int(digits.lstrip("0")[:12] or 0) if digits else default


def _term(match: re.Match[str]) -> Term:
    sign = -1 if match["sign"] == "-" else 1
    if match["constant"]:
        if (constant := _number(match["constant"], 0)) > limits.NUMBER:
            raise Refusal(f"That number is past the limit of {limits.NUMBER:,}.")
        return Term(sign, constant)
    dice = _number(match["dice"], 1)
    sides = 100 if match["sides"] == "%" else _number(match["sides"], 0)
    explode = bool(match["explode"] or match["explode_last"])
    kept = _number(match["kept"], 1) if match["keep"] else 0
    target = _number(match["target"], 0)
    if not dice:
        raise Refusal("Roll at least one die.")
    if not 1 <= sides <= limits.SIDES:
        raise Refusal(f"A die has at least 1 side, and the limit is {limits.SIDES:,} sides.")
    if explode and sides == 1:
        raise Refusal("A d1 would explode for ever. Leave out the !.")
    if match["keep"] and not 1 <= kept <= dice:
        raise Refusal(f"Of {dice} dice you can keep 1 to {dice}, not {kept}.")
    if match["target"] and not 1 <= target <= sides:
        raise Refusal(f"On a d{sides} the number after >= is 1 to {sides}.")
    return Term(sign, 0, dice, sides, explode, -kept if match["keep"] == "l" else kept, target)


def throw_free(terms: Sequence[Term], cup: Cup) -> FreeResult:
    total = 0
    dropped: set[int] = set()
    for term in terms:
        first = len(cup.faces)
        faces = cup.throw(term.dice, term.sides, (term.sides,) if term.explode else ())
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=term.keep > 0)
        kept = abs(term.keep) or len(faces)
        dropped.update(first + index for index in ranked[kept:])
        total += term.sign * (term.constant + sum(term.value_of(faces[index]) for index in ranked[:kept]))
    return FreeResult(total, frozenset(dropped))


def score_free(formula: str, faces: Sequence[int]) -> FreeResult:
    return throw_free(parse_free(formula), Cup(None, faces))
