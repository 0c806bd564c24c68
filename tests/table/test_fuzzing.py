import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.table.previews import completions, usage
from nullpoint_tui.table.registry import COMMANDS
from nullpoint_tui.table.soundness import campaign_mistakes
from nullpoint_tui.words import quote
from tests.support import ALICE, GM
from tests.table.game import ALL_MOVES, VETERAN, Game, moves

# The seat commands act on files, and are tested with real ones.
NAMES = [name for name, one in COMMANDS.items() if one.topic != "Seats" and name != "sheet"]
ODDITIES = [
    '"',
    '""',
    "“",
    "'",
    "\\",
    "#",
    ",",
    "+",
    "-",
    "=",
    "=-2",
    "0",
    "-0",
    "999999999",
    "9" * 30,
    "1.5",
]
ODDITIES += ["²", "٣", "ß", "İ", "\u0301", "\u200b", "[/]", "\x1b[2J", "{0}", "%s", "x" * 81, "d%", "vs", "/"]
VOCABULARY = sorted({word for _, line in ALL_MOVES for word in line.split()})


def mangled(chance):
    words = chance.choice(ALL_MOVES)[1].split() if chance.random() < 0.7 else chance.choice(NAMES).split()
    for _ in range(chance.randint(0, 3)):
        at = chance.randint(1, len(words))
        words[at : at + chance.randint(0, 1)] = chance.choices(
            chance.choice([VOCABULARY, ODDITIES]), k=chance.randint(0, 2)
        )
    return " ".join(words)


@pytest.mark.parametrize("rules", ["both", "nullpoint", "netghosts"])
@pytest.mark.parametrize("seed", range(3))
def test_a_mangled_command_is_carried_out_or_refused_whole(rules, seed):
    game, chance = Game(rules, vex=VETERAN, seed=seed), Random(seed)
    for _ in range(700):
        seat, prefix = chance.choice([(ALICE, ""), (GM, ""), (GM, "as Vex ")])
        line, before = prefix + mangled(chance), game.state
        completions(game.table, seat, line[: chance.randint(0, len(line))])
        usage(game.table, seat, line)
        assert game.state is before
        try:
            told = game.run(seat, line).text
        except Refusal as refusal:
            told = str(refusal)
            assert game.state is before and len(told) < 500, line
        assert "\x1b" not in told and list(campaign_mistakes(game.state, since=before)) == [], line
        if game.state.paused:
            game.gm("resume")


@given(st.sampled_from(NAMES), st.text(max_size=30))
def test_any_text_after_any_command_is_carried_out_or_refused(name, text):
    game = Game(vex=VETERAN)
    with suppress(Refusal):
        game.gm(f"as Vex {name} {text}")
    assert game.table.store.last_id <= 1 and list(campaign_mistakes(game.state)) == []


@pytest.mark.parametrize(
    "restyle",
    [
        lambda line: f"  {line.replace(' ', '   ')}\t\r\n",
        lambda line: "\ufeff" + line.replace(" ", "\u00a0"),
        lambda line: re.sub(r"^\w+| (vs|dare|faces|on|for|all|hidden)\b", lambda word: word[0].upper(), line),
        lambda line: line.replace(" vs ", " vs. ").replace(", ", ","),
        lambda line: re.sub(r"Vex|Quick hands|Toll Gang(?= )", lambda name: f"“{name[0]}”", line),
        lambda line: line.replace("REF+", "reflexes + ").replace(" vs ", " vs").replace(" -1", " −1"),
    ],
)
def test_commands_as_people_type_them_do_what_clean_ones_do(restyle):
    clean, styled = Game(vex=VETERAN), Game(vex=VETERAN)
    # These keep the rest of the line as it is typed.
    steps = [
        move for move in ALL_MOVES if not re.match("save|notes|funds|card inherit|handout write|.*#", move[1])
    ]
    for seat, line in moves(2, 400, steps):
        told = clean.attempt(seat, line), styled.attempt(seat, restyle(line))
        assert clean.state == styled.state, told
    assert clean.table.store.last_id == styled.table.store.last_id > 100


def test_an_accent_is_the_same_however_it_is_encoded():
    game = Game()
    game.alice("set name Zoe\u0308", "meter Café +1")
    game.gm("as ZOË meter Cafe\u0301 +1")
    assert game.meters() == {("Café", "Zoë"): 2}


@pytest.mark.parametrize(
    "line",
    [
        "say " + "x" * (limits.TEXT + 1),
        "say " + "x" * limits.COMMAND,
        "meter " + "x" * (limits.NAME + 1),
        "scene " + "x" * (limits.NAME + 1),
        "notes " + "x" * (limits.PROSE + 1),
        "roll d6 # " + "x" * (limits.TEXT + 1),
        "roll " + "0" * limits.TEXT + "1d6",
        "roll " + "d6+" * limits.TERMS + "d6",
        f"roll pool {limits.DICE + 1} vs 4",
        f"roll pool REF +{limits.DICE} vs 4",
        f"roll d{limits.SIDES + 1}",
        "roll tags " + "Old rig, " * 2000 + "vs 1",
        "roll pool REF " + "+1 -1 " * 3000 + "vs 4",
        "meter Heat " + "on Vex " * limits.PARTS,
        "odds 200d1000",
        "odds tags 200 vs 2 overpowered",
    ],
    ids=lambda line: line[:24],
)
def test_input_past_a_limit_is_refused_by_that_name(line):
    assert "limit" in Game().refused(GM, f"as Vex {line}")


def test_a_value_or_a_list_that_would_outgrow_its_limit_is_refused():
    game = Game()
    game.gm(f"tokens positive {limits.NUMBER}", *(f"line number {n}" for n in range(limits.ITEMS)))
    assert "tokens › positive past the limit of 999,999,999." in game.refused(GM, "tokens positive +1")
    assert game.refused(GM, "line one more") == "That would take boundaries past the limit of 500."


@given(st.text(st.characters(categories=["L", "N", "P", "S"], max_codepoint=0x2FF), min_size=1, max_size=20))
def test_any_quoted_text_stays_text(text):
    game = Game()
    assert game.alice(f"say {quote(text)}").seen.text == text
    assert game.alice(f"roll d6 # {quote(text)}").seen.roll.attempt == text
    game.gm(f"meter {quote(text)} +1", f"meter {quote(text)} +1")
    assert game.meters() == {(text, "scene"): 2}
