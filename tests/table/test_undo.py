import pytest

from tests.support import ALICE, BOB, GM
from tests.table.game import VETERAN, Game


@pytest.fixture
def game():
    return Game(vex=VETERAN)


def test_a_roll_is_undone_with_all_that_followed_and_redone_with_the_same_dice(game):
    start = game.state
    game.alice("roll tags Quick hands, Old rig vs 1 faces 8 7", "nudge 7", "mark all")
    game.gm("excess Style")
    game.bob("say Nice")
    end = game.state
    game.gm("undo 1")
    assert game.state == start
    assert [line.startswith("(undone)") for line in game.log(BOB)] == [True] * 4 + [False] * 2
    assert game.log(BOB)[-1] == "GM: undid Vex's roll."
    game.gm("redo")
    assert game.state == end and "(undone)" not in "".join(game.log(BOB))


def test_an_entry_is_named_as_the_log_prints_it(game):
    game.gm("tokens positive +1", "tokens negative +1", "secret roll d4", "secret roll d6")
    assert game.gm("log").text.startswith("#1 ")
    game.gm("undo #1")
    assert game.tokens == (0, 1) and game.gm("reveal #3").data["formula"] == "d4"
    assert "Entry 1 is not an action that stands" in game.refused(GM, "undo 1")


def test_an_undone_scene_brings_back_its_meters_and_evolutions(game):
    game.gm("scene Docks", "meter Alarm +2", "meter Doom +1 hidden", "as Vex evolve Pixel", "turn add all")
    before = game.state
    game.gm("scene Roof", "undo")
    assert game.state == before and "Doom" not in "".join(game.log(ALICE))


def test_a_player_undoes_their_own_edits_and_never_a_roll(game):
    game.alice("buy Plate Skin", "roll pool REF vs 4")
    game.bob("set PHY 3")
    assert "Only the GM can undo a roll" in game.refused(ALICE, "undo")
    assert "Only the GM" in game.refused(ALICE, "undo 1")
    game.alice("undo edit")
    assert game.vex == VETERAN and game.mara.attributes["PHY"] == 3
    assert "nothing to undo" in game.refused(ALICE, "undo edit")


@pytest.mark.parametrize("line", ["evolve Pixel", "ally Old Sam", "runner random"])
def test_a_player_cannot_take_back_what_their_later_roll_rests_on(game, line):
    game.gm("tokens positive +1")
    game.alice(line, "undo", line, "roll d6")
    assert "You have rolled since" in game.refused(ALICE, "undo edit")


def test_an_undo_that_would_trample_a_later_change_names_it(game):
    game.alice("set REF 5")
    game.gm("as Vex set REF 6")
    assert game.refused(ALICE, "undo") == (
        "Cannot undo that: it would trample a later change (“Vex: sets REF 5 → 6.”). Ask the GM."
    )
    assert "(#2, “Vex: sets REF 5 → 6.”). Undo that first." in game.refused(GM, "undo 1")


def test_one_gain_of_tokens_is_taken_back_among_others_unless_it_is_spent(game):
    game.gm("tokens negative +2", "tokens negative +3", "undo 1")
    assert game.tokens == (0, 3)
    game.gm("tokens negative -2")
    assert "trample" in game.refused(GM, "undo 2")


@pytest.mark.parametrize("line", ["turn add Nyx", "call Nyx tags vs 2", "meter Harm +1 on Nyx"])
def test_a_character_is_not_undone_from_under_what_waits_on_it(game, line):
    game.alice("runner random Nyx")
    game.gm(line)
    assert "depends on it" in game.refused(ALICE, "undo") and "Nyx" in game.refused(GM, "undo 1")


@pytest.mark.parametrize("line", ["set REF 5", "meter Focus +1"])
def test_a_player_cannot_undo_on_a_character_that_has_changed_hands(game, line):
    game.alice(line)
    game.gm("give Vex bob")
    assert "no longer yours" in game.refused(ALICE, "undo")


def test_a_mark_is_not_redone_for_a_roll_that_no_longer_stands(game):
    game.alice("roll tags Old rig vs 1 faces 4", "mark all", "undo")
    game.gm("undo")
    assert "Cannot redo that" in game.refused(ALICE, "redo")


def test_a_new_action_ends_what_can_be_redone_but_talk_does_not(game):
    game.gm("roll d6", "undo", "note oops", "redo", "undo 1", "roll d8")
    assert game.refused(GM, "redo") == game.refused(BOB, "redo") == "There is nothing to redo."


def test_a_record_is_recognised_whether_or_not_its_defaults_are_spelled_out(game):
    game.alice("lifepath next", "lifepath pick 1", "undo", "undo")
    assert game.state.drafts == ()
