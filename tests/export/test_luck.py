import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from nullpoint_tui.errors import Refusal
from tests.export.evening import play
from tests.support import ALICE, BOB, GM, VEX, make_table


def luck(table, seat=GM, words=""):
    """Each row as rolls, successes and the successes expected."""
    players = table.run(seat, f"luck {words}").finished().data["players"]
    return {one["name"]: (one["rolls"], one["successes"], one["expected"]) for one in players}


def test_each_roll_is_weighed_against_its_own_odds():
    table = play("""
        alice: roll pool 3 vs 6 faces 7 2 2
        alice: roll tags 2 vs 1 faces 8 8
        bob: roll tags 2 vs 2 dare faces 5 6
        bob: roll 2d6
        gm: as Mara roll pool 1 vs 6 faces 9
        gm: roll pool 1 vs 2 faces 1
    """)
    # 7/8 + 5/8; (3/8)² + 1/2; 9/10.
    assert luck(table) == {"alice": (2, 2, "3/2"), "bob": (2, 1, "41/64"), "GM": (1, 0, "9/10")}
    reply = table.run(BOB, "luck").finished()
    alice = next(one for one in reply.data["players"] if one["name"] == "alice")
    assert (alice["double_infinites"], alice["expected_double_infinites"], alice["typed"]) == (1, "1/64", 2)
    assert "5 rolls of real dice" in reply.text
    assert "Not counted: 1 roll" in reply.text


def test_a_nudge_is_not_luck_and_an_undone_roll_is_no_roll():
    table = play("""
        alice: roll tags Quick hands, Old rig, Reckless vs 1 faces 4
        alice: nudge 4
        alice: roll pool 1 vs 6 faces 9
        gm: undo
    """)
    assert luck(table) == {"alice": (1, 0, "1/2")}
    assert luck(play("gm: redo", table)) == {"alice": (2, 1, "1")}


@pytest.mark.parametrize(
    "script",
    [
        "alice: blind roll pool 1 vs 6 faces 9",
        "gm: as Vex secret roll pool 1 vs 6 faces 9",
        "gm: call Vex pool SEN vs 6 hidden\nalice: answer faces 9",
    ],
)
def test_a_hidden_result_counts_once_and_only_for_those_who_know_it(script):
    table, counted = play(script), {"alice": (1, 1, "1/2")}
    assert (luck(table, GM), luck(table, ALICE), luck(table, BOB)) == (counted, {}, {})
    play("gm: reveal", table)
    assert luck(table, GM) == luck(table, ALICE) == luck(table, BOB) == counted


def test_a_secret_roll_leaves_no_trace_in_anothers_view():
    assert (
        play("alice: secret roll 2d6").run(BOB, "luck").finished()
        == play("bob: show").run(BOB, "luck").finished()
    )


def test_game_sessions():
    table = play("""
        alice: roll pool 1 vs 6 faces 9
        gm: session end
        gm: session start
        alice: roll pool 1 vs 6 faces 2
    """)
    assert [luck(table, words=words)["alice"][:2] for words in ("", "1", "ALL")] == [(1, 0), (1, 1), (2, 1)]
    with pytest.raises(Refusal, match="no game session 3"):
        luck(table, words="3")


def test_the_bars_lean_the_way_that_the_dice_did():
    long_name = "影" * 60
    table = make_table(characters=[replace(VEX, name=long_name, seat="")])
    play(f"gm: as {long_name} roll tags 2 vs 2 faces 8 8\ngm: roll pool 1 vs 6 faces 2\n" * 3, table)
    lines = table.run(GM, "luck").finished().text.splitlines()
    assert max(map(cell_len, lines)) <= 72
    assert lines[5].split() == ["3", "3", "0.8", "·····│█████", "very", "lucky", "3", "0.0"]
    assert lines[6].split() == ["GM", "3", "0", "1.5", "··███│·····", "unlucky", "0", "0.0"]
