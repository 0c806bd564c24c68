"""Pacing, talk, safety, and looking things up."""

import pytest

from nullpoint_tui.table.previews import completions, usage
from tests.support import ALICE, BOB, GM
from tests.table.game import Game


@pytest.fixture
def game():
    return Game()


def test_a_game_session_moves_through_its_five_phases(game):
    game.gm("session start")
    assert "under way" in game.refused(GM, "session start")
    assert [game.gm("phase").seen.text.split()[3] for _ in range(4)] == [
        "Adventure", "Showdown", "Cleanup", "Social",
    ]  # fmt: skip
    assert "last phase" in game.refused(GM, "phase")
    game.gm("phase showdown", "session end")
    assert game.alice("show").data["session"] == {"number": 2, "running": False, "phase": "Setup"}


def test_a_scene_may_be_called_end_of_the_line(game):
    assert "No scene" in game.refused(GM, "scene end")
    game.gm("scene End of  the line")
    assert game.state.scene == "End of the line"
    game.gm("call all tags vs 1", "turn add all", "scene END # that will do")
    assert (game.state.scene, game.state.calls, game.state.turns) == ("", (), ())


def test_turns_go_round_and_pass_over_a_hidden_npc(game):
    game.gm("npc add Sniper", "turn add all", "turn add Sniper", "turn up Mara")
    assert [game.gm("turn").seen.text.split()[-1] for _ in range(3)] == ["Mara.", "Vex.", "Mara."]
    assert "Sniper is hidden" in game.refused(GM, "turn Sniper")
    assert "Sniper" not in repr((game.alice("show"), game.log(ALICE)))
    game.gm("npc reveal Sniper", "turn Sniper", "turn remove Vex")
    assert "Turns:\n  Mara\n  Sniper (now)" in game.alice("show").text


@pytest.mark.parametrize("leaving", ["turn remove Sniper", "npc remove Sniper"])
def test_the_round_goes_on_when_someone_leaves_on_their_turn(game, leaving):
    game.gm("npc add Sniper", "npc reveal Sniper", "turn add all", "turn up Sniper", "turn Sniper", leaving)
    assert "Turns:\n  Vex\n  Mara (now)" in game.alice("show").text


def test_each_kind_of_talk_reaches_only_its_audience(game):
    game.alice("say Ready? #1 goes first", "whisper Mara, watch the door", "note trust nobody")
    game.gm("whisper alice you hear a click", "note it is a mine")
    said, to_bob, note, to_alice = game.log(ALICE)
    assert (said, to_bob) == ("alice: Ready? #1 goes first", "(whisper) alice: to bob: watch the door")
    assert note == "(note) alice: trust nobody" and game.log(BOB) == [said, to_bob]
    assert game.log(GM) == [said, to_alice, "(note) GM: it is a mine"]


def test_a_runners_name_cannot_divert_a_whisper(game):
    game.bob("set name alice the")
    assert "could be the seat alice" in game.refused(GM, "whisper alice the code is 1234")
    game.bob("set name Alice")
    assert game.gm("whisper alice hello").seen.text == "to alice: hello"


def test_a_handout_is_shown_to_some_then_to_all_and_taken_back(game):
    game.gm(r'handout write "Dock map" "North gate.\nNo guards."')
    assert "Give a seat" in game.refused(GM, "handout show Dock map to")
    game.gm("handout show Dock map to Vex")
    assert game.alice("handout dock map").data["text"] == "North gate.\nNo guards."
    assert "Dock map" not in game.refused(BOB, "handout dock mop")
    game.gm("handout show Dock map")
    assert game.bob("handout Dock map").data["name"] == "Dock map"
    game.gm("handout hide Dock map")
    assert game.alice("show").data["handouts"] == []


def test_a_draw_is_a_row_of_the_table(game):
    (jobs,) = (table for table in game.table.content.tables if table.name == "Jobs")
    assert game.gm("draw jobs").seen.text.removeprefix("draws from Jobs: ") in jobs.rows
    game.gm("secret draw Negative Token")
    assert len(game.log(ALICE)) == 1


def test_anyone_pauses_unnamed_and_only_the_gm_resumes(game):
    game.bob("pause", "line Harm to animals", "veil Surgery")
    assert "bob" not in repr(list(game.table.store.forward()))
    assert "paused" in game.refused(ALICE, "roll d6") and "Only the GM" in game.refused(BOB, "resume")
    game.alice("say Take five")
    game.gm("resume")
    assert "stricter" in game.refused(ALICE, "veil harm to animals")
    game.gm("lift harm to")
    assert game.alice("show").data["boundaries"] == [{"kind": "veil", "text": "Surgery"}]


def test_the_log_is_searched_by_words_who_kind_and_session(game):
    game.alice("set name Vex Ono", "roll d6 # pick the lock", "say the lock is old")
    game.gm("session end")
    game.bob("roll d6 # kick the lock")

    def found(search):
        return [entry["attempt"] if "roll" in entry else "" for entry in game.gm(search).data["entries"]]

    assert found("log LOCK") == ["pick the lock", "", "kick the lock"]
    assert (
        found("log by Vex Ono")
        == found("log by vex")
        == found("log kind roll session 1")
        == ["pick the lock"]
    )
    assert found("log 1") == found("log by bob") == found("log session 2") == ["kick the lock"]
    game.gm("undo", "undo", "redo", "redo")
    assert "kick the lock" in found("log session 2")


def test_help_and_the_rules_fit_the_seat_and_the_game(game):
    assert "tokens" in game.gm("help").text and "tokens" not in game.alice("help").text
    assert game.alice("help roll").text.count("[Rolls]") == 1
    assert game.alice("rules dare").text.startswith("Dare [Full]")
    assert "Nothing matches" in Game("nullpoint").refused(ALICE, "rules dare")


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("rol 2d6", '"rol" is not a command. Did you mean roll? `help` lists them.'),
        ("team strat", '"strat" is not start, join, leave, cancel, odds or roll. Did you mean start?'),
        ("secret static", "Give use."),
        ("say", "Give something to say. Usage: say TEXT"),
        ("pause now", '"now" is not understood here.'),
    ],
)
def test_a_mistyped_command_is_told_the_way_out(game, line, refusal):
    assert game.refused(ALICE, line) == refusal


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("nu", "nudge "),
        ("roll pool REF+Fi", "roll pool REF+Firearms "),
        ("roll tags Old rig, qu", "roll tags Old rig, Quick hands "),
        ("whisper b", "whisper bob "),
        ("meter Gate", 'meter "Gate #2" '),
    ],
)
def test_completion_finishes_the_word(game, typed, line):
    game.gm('meter "Gate #2" +1')
    assert [whole for _, whole in completions(game.table, ALICE, typed)] == [line]


def test_the_usage_shown_is_that_of_the_command_being_typed(game):
    assert usage(game.table, GM, "CALL strike Ve") == "call strike WHO TAG"
    assert usage(game.table, ALICE, "tokens ") == ""


@pytest.mark.parametrize(
    ("turn", "leaving", "then"),
    [
        ("Mara", "retire Mara", "Guard"),
        ("Mara", "runner remove Mara", "Guard"),
        ("Guard", "npc hide Guard", "Dog"),
    ],
)
def test_retiring_or_hiding_on_ones_turn_passes_it_on(game, turn, leaving, then):
    game.gm("npc add Guard", "npc reveal Guard", "npc add Dog", "npc reveal Dog", "turn add all")
    game.gm(f"turn {turn}", leaving)
    assert f"{then} (now)" in game.alice("show").text
