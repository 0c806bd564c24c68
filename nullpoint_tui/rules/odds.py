"""The odds of a planned roll, as fractions. They are exact unless dice explode."""

from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import TYPE_CHECKING, Any, NamedTuple

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.free import Term, parse_free
from nullpoint_tui.rules.pool import OUTCOMES, Outcome, outcome_of
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.rules.tags import DIE, EXPLODING_FACES, face_power

if TYPE_CHECKING:
    from icepool import Die  # type: ignore[import-untyped]

PRECISION = Fraction(1, 10**6)
"""Where dice explode, every chance is within this of the truth."""
MOST_EXPLODING = limits.ODDS_EXPLODING
# A d8 explodes 13 times running once in 4**13, which keeps MOST_EXPLODING of them within PRECISION.
_EXPLOSION_DEPTH = 13


class TagOdds(NamedTuple):
    success: Fraction
    double_infinite: Fraction
    zero_power: Fraction
    negative_power: Fraction
    breaks: Fraction


def pool_odds(dice: int, die: int, difficulty: int) -> dict[Outcome, Fraction]:
    odds = dict.fromkeys(OUTCOMES, Fraction(0))
    hit = Fraction(die - difficulty + 1, die)
    for hits in range(dice + 1):
        odds[outcome_of(hits)] += comb(dice, hits) * hit**hits * (1 - hit) ** (dice - hits)
    odds["dramatic_failure"] = Fraction(1, die**dice)
    odds["failure"] -= odds["dramatic_failure"]
    return odds


@lru_cache(maxsize=256)
def _d8_sum(dice: int, values: tuple[int, ...], explode: bool) -> "Die[int]":
    """The sum over d8s whose faces are worth `values`."""
    from icepool import Die

    die = Die(values)
    for _ in range(_EXPLOSION_DEPTH if explode else 0):
        die = Die([die + value if face in EXPLODING_FACES else value for face, value in enumerate(values, 1)])
    return dice @ die


def _power_needed(roll: Roll) -> int:
    return (roll.difficulty + 1) // 2 if roll.overclock else roll.difficulty


def tag_odds(roll: Roll) -> TagOdds:
    if roll.overpowered and roll.dice > MOST_EXPLODING:
        raise Refusal(f"Odds for exploding dice stop at a limit of {MOST_EXPLODING} dice.")
    faces = range(1, DIE + 1)
    power = _d8_sum(roll.dice, tuple(face_power(face, roll.dare) for face in faces), roll.overpowered)
    eights = _d8_sum(roll.dice, tuple(int(face == 8) for face in faces), roll.overpowered)
    breaks = Fraction(0)
    if roll.overclock:
        lean = _d8_sum(roll.dice, tuple(1 if face < 5 else -1 for face in faces), roll.overpowered)
        breaks = lean.probability(">=", 0)
    return TagOdds(
        power.probability(">=", _power_needed(roll)),
        eights.probability(">=", 2),
        power.probability("==", 0),
        power.probability("<", 0),
        breaks,
    )


def success_with_nudge(roll: Roll) -> Fraction:
    """The chance of success if one die may then be nudged. For dice that do not explode."""
    values = tuple(face_power(face, roll.dare) for face in range(1, DIE + 1))
    short = _power_needed(roll) - 1
    # One Power short is mended by lifting a 1 or the face just under a Hit, so it fails only with neither.
    beyond_help = 0
    if short <= roll.dice:
        beyond_help = (
            comb(roll.dice, short) * values.count(1) ** short * (values.count(0) - 1) ** (roll.dice - short)
        )
    within_one: Fraction = _d8_sum(roll.dice, values, False).probability(">=", short)
    return within_one - Fraction(beyond_help, DIE**roll.dice)


def success_chance(roll: Roll) -> Fraction:
    if roll.kind == "pool":
        return 1 - Fraction(roll.difficulty - 1, roll.die) ** roll.dice
    return tag_odds(roll).success


def free_odds(formula: str) -> dict[int, Fraction]:
    """The chance of each total."""
    from icepool import Die

    terms = parse_free(formula)
    weight = sum(term.dice * term.sides * (10 if term.keep or term.explode else 1) for term in terms)
    if weight > limits.ODDS_WEIGHT:
        raise Refusal("That is past the limit on dice for odds. Try fewer dice, or dice with fewer sides.")
    total: Die[int] = Die([0])
    for term in terms:
        total += term.sign * (_term_odds(term) if term.dice else term.constant)
    return {outcome: Fraction(ways, total.denominator()) for outcome, ways in total.items()}


def _term_odds(term: Term) -> Any:
    from icepool import Die

    # An exploding die ends as some top faces and one face below the top.
    ordinary = Die([term.value_of(face) for face in range(1, term.sides + (not term.explode))])
    top = term.value_of(term.sides)

    def with_tops(tops: int) -> Any:
        if term.keep < 0:
            return ordinary.lowest(term.dice, -term.keep)
        if not term.keep:
            return term.dice @ ordinary + tops * top
        return (
            ordinary.highest(term.dice, term.keep - tops) + tops * top
            if tops < term.keep
            else term.keep * top
        )

    if not term.explode:
        return with_tops(0)
    chances: list[Fraction] = []
    again = Fraction(1, term.sides)
    while 1 - sum(chances) > PRECISION / 100:
        tops = len(chances)
        chances.append(comb(term.dice + tops - 1, tops) * again**tops * (1 - again) ** term.dice)
    scale = term.sides ** (term.dice + len(chances))
    return Die(
        [with_tops(tops) for tops in range(len(chances))], times=[int(chance * scale) for chance in chances]
    )
