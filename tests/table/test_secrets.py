from random import Random

import pytest

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.forecast import alternatives, chances
from nullpoint_tui.table.previews import completions, planned_roll
from nullpoint_tui.table.views import EVERYONE
from tests.support import ALICE, BOB, GM
from tests.table.game import ALL_MOVES, OPEN_MOVES, VETERAN, Game, moves, script

# Every secret's words hold "zq", which nothing else does.
SECRETS = {
    GM: script("""
        note zq plan; whisper bob zq word; secret roll tags 3 vs 1 faces 8 8 8 # zq try; secret draw Jobs
        as Mara blind roll tags Big vs 1 faces 1 # zq blind
        meter Zqdoom +1 hidden; meter Zqdoom +2 hidden # zq why
        meter Zqmark +1 on Vex hidden for campaign; meter Zqmark remove; clock Zqclock 4 on party hidden
        npc add Lobby Guard named Zqguard; npc add Mara # zq double; npc notes Zqguard zq past
        npc tag Zqguard Zqtag; npc gimmick Zqguard zq trick; npc limit Zqguard Zqlimit 3
        meter Zqlimit +1 on Zqguard
        npc limit Zqguard Heat 2; npc roll Zqguard Shoot vs 4 # zq shot
        npc remove Zqguard; handout write Zqmap zq north; handout show Zqmap to bob; handout hide Zqmap
    """),
    BOB: script("""
        note zq mine; whisper gm zq aside; notes add zq diary; hook add debt Zqhook # zq owed
        secret roll tags Big vs 1 faces 1 # zq sneak; save Zqroll 2d6; lifepath name Zqdraft
    """),
}
SECRET_MOVES = [(seat, line) for seat, lines in SECRETS.items() for line in lines]
LOOKS = [
    "show",
    "log 1000",
    "seats",
    "sheet Mara",
    "sheet Mara html",
    "recap",
    "luck all",
    "odds tags 3 vs 2",
]
PROBES = script("""
    meter; meter Z; meter Heat +1 on; meter Heat +1 on npc; meter Zdoom remove; meter Zmark -1; handout; as
    handout Zmap; roll tags 2 vs 1 helps; roll tags 2 vs 1 helps Zdoom; roll tags 1 vs 1 hinders Heat; log by
    meter Heat +1 on Zguard; meter Heat +1 on npc Mara; as Mara roll; as Mara hook remove Zhook; as Mara notes
    as Mara ledger; as Mara unsave Zroll; as Mara nudge 1; as Mara mark; whisper; reveal; npc reveal; undo 1
""")


def known_to_alice(game):
    """All that Alice can find out without changing anything."""
    table, found = game.table, []
    for line in LOOKS:
        reply = game.alice(line)
        found.append((reply.text, reply.data, reply.file))
    for line in PROBES:
        found.append(completions(table, ALICE, line + " "))
        try:
            found.append(planned_roll(table, ALICE, line))
        except Refusal as refusal:
            found.append(str(refusal))
    return found


@pytest.mark.parametrize("seed", range(8))
def test_a_player_cannot_tell_a_table_with_secrets_from_one_without(seed):
    plain, secretive = games = Game(vex=VETERAN), Game(vex=VETERAN)
    secretive.gm("meter Focus +3 on Vex hidden for campaign", "meter Calm +1 on Vex hidden for campaign")
    second_thoughts = [(ALICE, "undo"), (ALICE, "undo edit"), (ALICE, "redo")] * 4
    for step, (seat, line) in enumerate(moves(seed, 90, OPEN_MOVES + second_thoughts)):
        for secret in moves(f"{seed} {step}", 2, SECRET_MOVES):
            secretive.attempt(*secret)
        # Bob's own secret roll is his last, and so what he would nudge.
        if (seat, line) == (BOB, "nudge 4"):
            continue
        plain.table.dice, secretive.table.dice = Random(step), Random(step)
        told = [game.attempt(seat, line) for game in games]
        assert seat != ALICE or told[0] == told[1]
        if step % 30 == 29:
            assert known_to_alice(plain) == known_to_alice(secretive)
    assert "zq" in "".join(secretive.log(GM))


@pytest.mark.parametrize("seed", range(12))
def test_no_word_of_a_secret_reaches_a_player_whatever_is_done_and_undone(seed):
    game = Game(vex=VETERAN, seed=seed)
    second_thoughts = [(seat, line) for seat in (GM, ALICE, BOB) for line in ("undo", "redo")] * 8
    unrevealing = [
        move for move in ALL_MOVES if move[1] not in ("reveal", "give Mara alice", "runner remove Mara")
    ]
    for seat, line in moves(seed, 250, unrevealing + SECRET_MOVES * 3 + second_thoughts):
        told = game.attempt(seat, line)
        assert seat != ALICE or "zq" not in told.casefold()
        assert "zq" not in repr((game.table.view(ALICE), game.table.view(EVERYONE))).casefold()
    assert "zq" not in repr((known_to_alice(game), game.log(EVERYONE))).casefold()
    assert "zq" in repr(game.log(GM))


def test_a_refused_undo_does_not_name_the_hidden_meter_in_its_way():
    game = Game()
    game.gm("meter Betrayal +1 on Vex hidden")
    game.alice("set name Nyx")
    game.gm("meter Betrayal +1")
    assert game.refused(ALICE, "undo") == "Cannot undo that: something done since depends on it. Ask the GM."
    assert "Betrayal" in game.refused(GM, "undo 2")


def test_a_secret_roll_moves_nothing_until_it_is_revealed():
    game = Game()
    before = game.state
    assert game.alice("secret roll tags Quick hands, Old rig vs 1 faces 8 8").data["power"] == 2
    assert game.state == before and game.log(BOB) == []
    assert "once the GM has revealed it" in game.refused(ALICE, "nudge 8 down")
    game.gm("reveal")
    assert game.tokens == (1, 0) and "8 8" in game.log(BOB)[0]
    game.alice("mark all")
    assert game.tags("potential") == {"Quick hands", "Old rig"}
    assert "no such roll" in game.refused(GM, "reveal")


def test_the_roller_of_a_blind_roll_learns_only_that_it_was_made():
    game = Game()
    reply = game.alice("blind roll pool 3 vs 4")
    assert "faces" not in reply.data and reply.seen.roll is None
    assert game.log(ALICE) == ["(secret) Vex: rolled blind: only the GM sees the dice."]
    assert planned_roll(game.table, ALICE, "blind roll pool 3 vs 4") is None
    assert game.log(BOB) == [] and "3d10 vs 4" in game.log(GM)[0]


def test_the_gm_reveals_a_roll_by_its_number():
    game = Game()
    game.gm("secret roll d6 faces 2", "secret roll d6 faces 5", "reveal 1")
    assert game.log(BOB) == ["GM: d6 · 2 (real dice, typed in) · total 2. Revealed by the GM."]


@pytest.mark.parametrize(
    ("call", "answer"),
    [("pool REF", "answer faces 9 5 4 2"), ("tags", "answer Quick hands, Old rig, Courier faces 5 6 7")],
)
def test_every_hidden_difficulty_looks_the_same_to_the_player(call, answer):
    known = []
    for difficulty in (2, 3, 6):
        game = Game()
        game.gm(f"call Vex {call} vs {difficulty} hidden")
        planned = planned_roll(game.table, ALICE, answer)
        waiting = game.alice("show").data, game.attempt(ALICE, "answer dare"), planned
        assert "success" not in chances(planned) and alternatives(planned) == {}
        known.append((waiting, game.alice(answer).data, known_to_alice(game)))
        assert f"vs {difficulty}" in game.log(GM)[-1]
    assert known[0] == known[1] == known[2]
    game.gm("reveal")
    assert "vs 6" in game.log(ALICE)[-1]


def test_a_gm_looking_through_a_seat_sees_none_of_its_private_words_and_cannot_act():
    game, looking = Game(), ALICE._replace(borrowed=True)
    game.alice("note mine", "whisper bob ours", "whisper gm yours")
    assert game.log(looking) == game.log(GM) == ["(whisper) alice: to GM: yours"]
    assert "only looking" in game.refused(looking, "say hello")


def test_a_hidden_meter_on_an_open_roll_is_not_named():
    game = Game()
    game.gm("meter Betrayal +2 hidden", "as Vex roll pool REF vs 4 hinders Betrayal")
    assert "2d10 vs 4 (something unseen -2)" in game.log(ALICE)[0]


def test_secret_static_costs_no_visible_burn_until_it_is_revealed():
    game = Game(vex=VETERAN)
    game.alice("secret static use Handshake faces 9")
    game.alice("blind static use Handshake")
    assert game.vex.burn == 0 and game.log(BOB) == []
    assert "Burn +2, now 2/8." in game.gm("reveal 1").text
    game.gm("undo")
    assert game.vex.burn == 0
