from random import Random

import pytest
from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.opening import open_table
from nullpoint_tui.storage.library import Library
from nullpoint_tui.table import changes
from nullpoint_tui.table.soundness import campaign_mistakes
from tests.support import ALICE, BOB, GM
from tests.table.game import ALL_MOVES, VETERAN, Game, moves


def play(game, steps):
    """The seat and the state before each command that was logged."""
    trail = []
    for seat, line in steps:
        before, last = game.state, game.table.store.last_id
        game.attempt(seat, line)
        assert list(campaign_mistakes(game.state)) == [], line
        if game.table.store.last_id > last:
            trail.append((seat, before))
    return trail


def unwind(game, trail):
    """Undoes each action, newest first. The GM does, but for those that only a player saw."""
    undone = []
    for entry, (seat, before) in reversed(list(zip(game.table.store.forward(), trail, strict=True))):
        undone.append((GM, game.state))
        try:
            game.gm(f"undo {entry.id}")
        except Refusal:
            assert entry.audience and "@gm" not in entry.audience
            game.run(seat, "undo")
            undone[-1] = (seat, undone[-1][1])
        assert game.state == before, entry.text
    return undone


def rewind(game, undone):
    for seat, after in reversed(undone):
        game.run(seat, "redo")
        assert game.state == after


@pytest.mark.parametrize("seed", range(25))
def test_any_run_of_commands_undone_gives_the_start_and_redone_the_end(seed):
    game = Game(vex=VETERAN, seed=seed)
    start = game.state
    trail = play(game, moves(seed, 120))
    end = game.state
    assert len(trail) > 30
    undone = unwind(game, trail)
    assert game.state == start
    rewind(game, undone)
    assert game.state == end


def test_the_gm_needs_nothing_but_undo_and_redo():
    game = Game(vex=VETERAN)
    start = game.state
    play(game, [(GM, f"as Vex {line}" if seat != GM else line) for seat, line in moves(1, 300)])
    end = game.state
    times = game.exhaust(GM, "undo")
    assert game.state == start
    assert game.exhaust(GM, "redo") == times > 50
    assert game.state == end


@pytest.mark.parametrize("seed", range(2))
def test_undo_and_redo_last_through_restarts(tmp_path, seed):
    start = Game(vex=VETERAN).state
    folder = Library(tmp_path).create(replace(start, name="Restarts"))
    with open_table(folder, dice=Random(seed)) as table:
        start = table.store.state
        trail = play(Game(table=table), moves(seed, 80))
        end = table.store.state
    with open_table(folder) as table:
        assert table.store.state == end
        undone = unwind(Game(table=table), trail)
    with open_table(folder) as table:
        assert table.store.state == start
        rewind(Game(table=table), undone)
    with open_table(folder) as table:
        assert table.store.state == end


@pytest.mark.parametrize("seed", range(20))
def test_undoing_in_any_order_leaves_a_sound_campaign_that_its_log_adds_up_to(seed):
    game, chance = Game(vex=VETERAN, seed=seed), Random(seed)
    replayed = game.state
    second_thoughts = [(seat, line) for seat in (GM, ALICE, BOB) for line in ("undo", "undo edit", "redo")]
    by_number = [(GM, f"undo {chance.randint(1, 80)}") for _ in range(30)]
    play(game, moves(seed, 200, ALL_MOVES + second_thoughts * 8 + by_number))
    for entry in game.table.store.forward():
        replayed = changes.apply(replayed, entry.changes)
    assert replayed == game.state
    assert sum(entry.kind == "undo" for entry in game.table.store.forward()) > 5
