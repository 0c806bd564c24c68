from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules import notation
from nullpoint_tui.rules.results import roll_json, roll_line
from nullpoint_tui.words import Words


def thrown(text, seed=1):
    request = notation.read_request(Words(text), notation.Request())
    return notation.throw(notation.plan(request, 10), Random(seed), request.faces)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("pool 5 vs 4", ["POOL 5 VS 4", "pool 5 vs. 4", "pool 5vs4", "pool 5 vs.4", "pool 5 versus 4"]),
        ("pool 5 vs 4", ["pool 5, against 4", "pool vs 4 5", "\tpool  5 vs 4\r\n", "pool ５ vs ４"]),
        ("tags 3 +1 vs 2", ["tag 3+1 vs 2", "tags 3 + 1 vs 2", "tags 3 vs 2 +1", "tags 3 +2 -1 vs 2"]),
        ("tags 3 -1 vs 2", ["tags 3-1 vs 2", "tags 3 - 1 vs 2", "tags 3 −1 vs 2", "tags 3 vs 2, -1"]),
        ("tags 3 vs 2 faces 8 8 5", ["tags 3 vs 2 faces 8,8,5", "tags 3 FACES 8, 8, 5 vs 2"]),
        ("4d6kh3-1", ["4D6KH3 - 1", "4d6 kh3 − 1", "4 d6kh3–1"]),
        ("6d8!>=5", ["6d8! >= 5", "6d8 ! ≥5"]),
        ("d20 # dex save", ["D20 #dex save", 'd20 # "dex save"', "d20 # “dex save”"]),
    ],
)
def test_a_roll_as_people_type_it_is_the_clean_one(clean, typed):
    expected = thrown(clean)
    for text in typed:
        assert roll_json(thrown(text)) | {"formula": ""} == roll_json(expected) | {"formula": ""}, text


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("pool 5", "Give the Difficulty"),
        ("pool vs 4", "number of dice"),
        ("pool 5 4", "given twice"),
        ("pool 5 vs 4 vs 3", "given twice"),
        ("pool 5 vs 3+1", "as one number"),
        ("pool 5.5 vs 4", "not understood"),
        ("pool 5 vs 4 dare", "not understood"),
        ("pool 5 vs 4 loop the cameras", '"loop" is not understood'),
        ("pool 5 - vs 4", "whole number"),
        ("pool 2 -2 vs 4", "at least one die"),
        ("pool 2 vs 4 faces 0 3", "Type its 0 as 10"),
        ("pool 2 vs 4 faces 1 2 3", "3 faces for 2 dice"),
        ("tags 2 vs 1 dare", "Difficulty of 2 or more"),
        ("tags 1 vs 1 overpowered faces 8", "1 face for 2 dice"),
        ("2d6 1", "not understood"),
        ("2d6*2", "not understood"),
        ("2d6 fire", "not understood"),
        ("3d6!!", "not understood"),
        ("4d6dl1", "not understood"),
        ("6d8>5", "not understood"),
        ("2d6kh3", "keep 1 to 2"),
        ("2d6>=7", "1 to 6"),
        ("0d6", "at least one die"),
        ("2d0", "at least 1 side"),
        ("7", "Give some dice"),
        ("", "Give some dice"),
    ],
)
def test_what_could_be_misread_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        thrown(text)


terms = st.tuples(st.sampled_from([1, -1]), st.integers(1, 6), st.integers(2, 20), st.integers(-6, 6))


@given(st.lists(terms, min_size=1, max_size=4), st.integers(0, 99), st.integers())
def test_a_sum_of_free_dice_is_the_sum_of_the_dice_kept(terms, constant, seed):
    terms = [(sign, dice, sides, max(-dice, min(dice, keep))) for sign, dice, sides, keep in terms]
    text = "".join(
        f"{'+' if sign > 0 else '-'}{dice}d{sides}" + f"k{'h' if keep > 0 else 'l'}{abs(keep)}" * bool(keep)
        for sign, dice, sides, keep in terms
    )
    roll = thrown(f"{text}+{constant}", seed)
    faces, total = list(roll.faces), constant
    for sign, dice, sides, keep in terms:
        own, faces = sorted(faces[:dice]), faces[dice:]
        assert 1 <= own[0] <= own[-1] <= sides
        total += sign * sum(own[:-keep] if keep < 0 else own[-keep:])
    assert faces == [] and roll_json(roll)["total"] == total


def test_the_most_explosive_legal_roll_explodes_in_full():
    faces = thrown(f"{limits.DICE}d2!").faces
    assert faces.count(1) == limits.DICE


PIECES = [*'0126d%+-!, #"', "10", "kh", "kl", ">=", " vs ", " faces ", "pool ", "tags ", " dare", "9" * 20]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=12))
def test_any_text_is_a_roll_that_the_log_can_score_again_or_is_refused(text):
    try:
        roll = thrown(text)
    except Refusal:
        return
    assert roll_line(roll) and len(roll.faces) >= roll.dice <= limits.DICE
    if roll.kind == "free":
        assert thrown(roll.formula).faces == roll.faces
