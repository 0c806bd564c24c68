from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nullpoint_tui.rules import notation
from nullpoint_tui.rules.pool import score_pool
from nullpoint_tui.rules.results import face_marks, roll_json
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.rules.tags import difficulty_name, score_tags

pools = st.lists(st.integers(1, 10), min_size=1, max_size=12)
d8s = st.lists(st.integers(1, 8), max_size=12)


def tag_roll(faces, difficulty=1, **spends):
    return Roll("tags", len(faces), 8, difficulty, faces=tuple(faces), **spends)


@given(pools, st.integers(2, 6))
def test_a_pool_follows_the_table_of_outcomes(faces, difficulty):
    hits = len([face for face in faces if face >= difficulty])
    outcome = {0: "failure", 1: "marginal", 2: "clean", 3: "clean"}.get(hits, "exceptional")
    assert score_pool(faces, difficulty) == (hits, "dramatic_failure" if max(faces) == 1 else outcome)


@given(pools, st.integers(2, 6))
def test_a_one_cancels_nothing_in_a_pool(faces, difficulty):
    assert score_pool([*faces, 1], difficulty) == score_pool(faces, difficulty)


@given(d8s, st.integers(1, 7))
def test_a_tag_roll_follows_its_table(faces, difficulty):
    power = sum(map(faces.count, (5, 6, 7, 8))) - faces.count(1)
    rows = [(1, 0)] * (faces.count(8) >= 2) + [(0, 1)] * (power == 0) + [(1, 2)] * (power < 0)
    result = score_tags(tag_roll(faces, difficulty))
    assert (result.power, result.success) == (power, power >= difficulty)
    assert (result.positive_tokens, result.negative_tokens) == tuple(
        map(sum, zip((0, 0), *rows, strict=True))
    )
    assert result.excess == (power - difficulty if result.success else 0)
    assert (result.potential != "none") == bool(rows) and not result.breaks


@given(d8s)
def test_a_dare_loses_the_fives_and_an_overclock_doubles_what_is_left(faces):
    power = score_tags(tag_roll(faces, 2)).power - faces.count(5)
    assert score_tags(tag_roll(faces, 2, dare=True)).power == power
    assert score_tags(tag_roll(faces, 2, dare=True, overclock="cool")).power == 2 * power


@pytest.mark.parametrize(
    ("faces", "breaks"), [([4, 5], True), ([5, 5, 4], False), ([1, 4, 8], True), ([5], False), ([2], True)]
)
def test_an_overclock_breaks_when_half_the_dice_are_under_five(faces, breaks):
    assert score_tags(tag_roll(faces, overclock="cool")).breaks is breaks


@given(st.integers(0, 9), st.integers())
def test_each_one_and_eight_adds_a_die_to_an_overpowered_roll(dice, seed):
    faces = notation.throw(Roll("tags", dice, 8, 1, overpowered=True), Random(seed)).faces
    assert len(faces) == dice + faces.count(1) + faces.count(8)


@pytest.mark.parametrize("die", [6, 10])
def test_every_face_of_the_die_comes_up_and_no_other(die):
    assert set(notation.throw(Roll("pool", 200, die, 4), Random(1)).faces) == set(range(1, die + 1))


def test_difficulties_have_their_names():
    names = ["standard", "challenging", "challenging", "difficult", "difficult", "heroic", "heroic"]
    assert [difficulty_name(number) for number in range(1, 8)] == names


def test_dice_are_marked_by_what_they_count_for():
    assert face_marks(tag_roll([1, 4, 5, 6, 8], 2, dare=True)) == ["one", "plain", "plain", "hit", "eight"]
    assert face_marks(Roll("pool", 3, 10, 4, faces=(1, 3, 4))) == ["one", "plain", "hit"]
    assert face_marks(Roll("free", 2, formula="2d6kh1", faces=(2, 5))) == ["dropped", "plain"]


def test_with_its_difficulty_hidden_a_roll_has_no_outcome():
    pool, tags = roll_json(Roll("pool", 1, 10, 0, faces=(9,))), roll_json(tag_roll([8, 8], 0))
    assert (pool["hits"], pool["outcome"], tags["success"], tags["excess"]) == (None,) * 4
