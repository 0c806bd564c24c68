"""The odds, against counting every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from nullpoint_tui.rules import forecast, odds
from nullpoint_tui.rules.free import parse_free, score_free
from nullpoint_tui.rules.pool import OUTCOMES, score_pool
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.rules.tags import score_tags


def falls(dice, sides):
    return list(product(range(1, sides + 1), repeat=dice))


def exploding_falls(dice, sides, explodes, most_dice):
    """Each set of faces with its chance, but for those that run past `most_dice`."""
    rolling, done = Counter({((), dice): Fraction(1)}), Counter()
    for _ in range(most_dice):
        before, rolling = rolling, Counter()
        for ((faces, left), chance), face in product(before.items(), range(1, sides + 1)):
            fallen = tuple(sorted((*faces, face)))
            if still := left - (face not in explodes):
                rolling[fallen, still] += chance / sides
            else:
                done[fallen] += chance / sides
    return done


def weigh(roll, chances):
    totals = [0] * len(odds.TagOdds._fields)
    for faces, chance in chances.items():
        result = score_tags(replace(roll, faces=faces))
        met = result.success, result.double_infinite, result.power == 0, result.power < 0, result.breaks
        totals = [total + chance if happens else total for total, happens in zip(totals, met, strict=True)]
    return tuple(totals)


@pytest.mark.parametrize(("dice", "die"), [(1, 10), (2, 10), (4, 10), (1, 6), (3, 6), (5, 6)])
def test_pool_odds_are_exact(dice, die):
    for difficulty in range(2, 7):
        counted = Counter(score_pool(faces, difficulty).outcome for faces in falls(dice, die))
        chances = {outcome: Fraction(counted[outcome], die**dice) for outcome in OUTCOMES}
        assert odds.pool_odds(dice, die, difficulty) == chances
        failing = chances["failure"] + chances["dramatic_failure"]
        assert odds.success_chance(Roll("pool", dice, die, difficulty)) == 1 - failing


@pytest.mark.parametrize("dice", range(5))
@pytest.mark.parametrize("dare", [False, True])
@pytest.mark.parametrize("overclock", [None, "cool"])
def test_tag_odds_are_exact_with_and_without_a_nudge(dice, dare, overclock):
    ways = Counter(tuple(sorted(faces)) for faces in falls(dice, 8))
    chances = {faces: Fraction(times, 8**dice) for faces, times in ways.items()}
    for difficulty in (1, 2, 3, 6):
        roll = Roll("tags", dice, 8, difficulty, dare=dare, overclock=overclock)
        assert odds.tag_odds(roll) == weigh(roll, chances)

        def can_succeed(faces, roll=roll):
            nudged = [(*faces[:at], min(8, face + 1), *faces[at + 1 :]) for at, face in enumerate(faces)]
            return any(score_tags(replace(roll, faces=one)).success for one in nudged)

        assert odds.success_with_nudge(roll) == sum(chances[faces] for faces in chances if can_succeed(faces))


@pytest.mark.parametrize("dice", [1, 2])
def test_overpowered_odds_are_within_their_stated_precision(dice):
    chances = exploding_falls(dice, 8, (1, 8), most_dice=16)
    unseen = 1 - sum(chances.values())
    assert unseen < odds.PRECISION / 10
    for spends in ({}, {"dare": True}, {"overclock": "cool"}):
        roll = Roll("tags", dice, 8, 3, overpowered=True, **spends)
        for given, counted in zip(odds.tag_odds(roll), weigh(roll, chances), strict=True):
            assert abs(given - counted) + unseen < odds.PRECISION


@pytest.mark.parametrize(
    "formula", ["2d6+1", "d20-1d4", "4d6kh3", "3d8kl2", "4d8>=5", "3d6kh2>=4", "10-2d4kl1", "d%", "-d4+d1"]
)
def test_free_odds_are_exact(formula):
    dice = [range(1, term.sides + 1) for term in parse_free(formula) for _ in range(term.dice)]
    counted = Counter(score_free(formula, faces).total for faces in product(*dice))
    assert odds.free_odds(formula) == {total: Fraction(n, counted.total()) for total, n in counted.items()}


@pytest.mark.parametrize("formula", ["d4!", "2d4!", "3d4!kh2", "3d4!kl2", "2d4!>=3", "3d4!kh2>=4"])
def test_exploding_free_odds_are_within_their_stated_precision(formula):
    counted = Counter()
    for faces, chance in exploding_falls(parse_free(formula)[0].dice, 4, (4,), most_dice=20).items():
        # Highest first is an order in which they could have fallen.
        counted[score_free(formula, faces[::-1]).total] += chance
    given = odds.free_odds(formula)
    assert sum(abs(given.get(total, 0) - counted[total]) for total in {*given, *counted}) < odds.PRECISION


def test_a_rounded_chance_never_claims_a_certainty():
    chances = (0, Fraction(1, 10**5), Fraction(7, 8), 1 - Fraction(1, 10**5), 1)
    assert [forecast.percent(one) for one in chances] == ["0.0%", "<0.1%", "87.5%", ">99.9%", "100.0%"]


def test_the_odds_say_what_each_spend_would_buy():
    assert list(forecast.alternatives(Roll("tags", 3, 8, 1))) == ["Overclock", "Overpowered", "nudge"]
    assert "Success with Dare 26.4%, Overclock 71.1%" in forecast.odds_text(Roll("tags", 3, 8, 2))
    assert forecast.odds_json(Roll("tags", 3, 8, 2, overpowered=True))["precision"] == "1/1000000"
