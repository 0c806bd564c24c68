import pytest

from nullpoint_tui.runner_file import runner_toml
from tests.support import ALICE, GM, MARA, VEX, make_table
from tests.ui.seated import Seated


@pytest.fixture
def table():
    return make_table(characters=[VEX, MARA])


def test_tokens_are_gained_and_spent_with_a_reason_and_never_go_below_zero(table):
    gm = Seated(table, GM).press("down", "+", "enter").type("the door jams").press("enter")
    assert "-1 Negative, now 0: the door jams" in gm.text
    assert "never goes below 0" in gm.press("-").text
    assert table.store.state.tokens.negative == 0


def test_a_meter_gets_an_owner_a_maximum_and_a_lifetime(table):
    gm = (
        Seated(table, GM)
        .press("n")
        .type("Heat")
        .press("tab", "v", "tab", "2", "tab", "6", "tab", "c", "enter")
    )
    gm.go_to("Heat").press("+")
    (heat,) = table.store.state.meters
    assert (heat.owner, heat.value, heat.maximum, heat.lifetime) == ("Vex", 3, 6, "campaign")


def test_the_end_of_a_scene_clears_its_meters(table):
    gm = Seated(table, GM).press("s").type("Docks").press("enter", "n").type("Fog").press("enter")
    gm.press("k").type("Dawn").press("enter").go_to("Scene").press("e")
    assert [meter.name for meter in table.store.state.meters] == ["Dawn"]


def test_excess_power_becomes_a_meter_in_two_keys_or_is_let_pass(table):
    gm = Seated(table, GM)
    for _ in range(2):
        table.run(GM, "as Vex roll tags 5 vs 2 faces 5 5 6 7 8")
    assert "3 excess Power" in gm.text
    gm.press("x", "enter").go_to("excess").press("p")
    state = table.store.state
    assert ([(meter.owner, meter.value) for meter in state.meters], state.offers) == ([("Vex", 1)], ())


def test_a_hidden_meter_is_edited_and_revealed(table):
    table.run(GM, "meter Doom +1 hidden")
    gm, alice = Seated(table, GM), Seated(table, ALICE).press("4")
    gm.go_to("Doom").press("enter", "tab", "5", "enter")
    assert "Doom" not in alice.text
    gm.go_to("Doom").press("H")
    assert "Doom at 5" in alice.text


def test_a_call_is_made_from_a_form(table):
    gm = Seated(table, GM).go_to("Mara").press("r").type("spot the tail")
    gm.press("tab", "tab", "t", "tab", "3", "tab", "n", "tab", "b", "enter")
    (call,) = table.store.state.calls
    assert (call.name, call.kind, call.difficulty, call.hidden, call.secrecy) == (
        "Mara",
        "tags",
        3,
        True,
        "blind",
    )


def test_an_npc_is_added_hidden_then_revealed_and_rolled(table):
    gm, alice = Seated(table, GM), Seated(table, ALICE).press("4")
    gm.press("o").type("lobby").press("enter")
    assert "Lobby Guard" not in alice.text
    gm.go_to("Lobby Guard").press("H", "r", "enter").go_to("Hurt").press("+")
    assert "1/2" in alice.text
    assert any(entry.roll and entry.who == "Lobby Guard" for entry in table.store.entries)


def test_the_turn_passes_with_one_key(table):
    Seated(table, GM).press("g", "g", "g")
    assert [turn.name for turn in table.store.state.turns if turn.current] == ["Mara"]


def test_a_handout_is_written_shown_to_one_seat_and_read(table):
    gm = Seated(table, GM).press("h", "enter").type("Map").press("enter")
    gm.editing[1]("North\nof the river")
    gm.go_to("Map").press("H").type("alice").press("enter")
    assert table.store.state.handouts[0].seats == ("alice",)
    assert "of the river" in Seated(table, ALICE).press("4", "h", "enter").text


def test_anyone_pauses_and_only_the_gm_resumes(table):
    gm, alice = Seated(table, GM), Seated(table, ALICE).press("!", "!")
    assert "The table is paused" in gm.text
    assert "alice" not in gm.text
    gm.press("!")
    assert "The table is paused." not in alice.text


def test_a_player_has_no_gms_keys(table):
    Seated(table, ALICE).press("4", "+", "s", "r", "n", "o", "k", "g", "f", "E", "enter")
    assert table.store.entries == []


def test_the_gm_sees_the_table_as_a_player_and_can_change_nothing_there(table):
    table.run(GM, "meter Doom +1 hidden")
    table.run(ALICE, "note my own thought")
    gm = Seated(table, GM).press("V", "enter", "4")
    table.run(GM, "note the GM's thought")
    assert not any(secret in gm.text for secret in ("Doom", "thought"))
    assert "only looking" in gm.command("say hello").text
    assert "Doom" in gm.press("V").text


def test_the_cursor_stays_on_its_row_when_another_seat_moves_it(table):
    table.run(ALICE, "meter First +1")
    table.run(GM, "meter Second +1")
    gm = Seated(table, GM).go_to("Second")
    table.run(ALICE, "meter First remove")
    assert "Second" in gm.highlighted


def test_settings_and_the_end_of_the_game_session(table):
    gm = Seated(table, GM).press("S").type("d6").press("enter", "f", "E", "enter")
    assert "Test: game session 1" in gm.text
    assert (table.store.state.settings.die, table.store.state.session.number) == (6, 2)


def test_only_the_hosts_own_screen_imports_a_runner_file(tmp_path):
    (tmp_path / "vex.toml").write_bytes(runner_toml(VEX, ()))
    table = make_table()
    remote = Seated(table, GM)
    remote.remote = True
    assert remote.press("I").desk.dialog is None
    Seated(table, GM).press("I").type(str(tmp_path / "vex.toml")).press("enter")
    assert [one.name for one in table.store.state.characters] == ["Vex"]


def test_each_thing_that_waits_can_be_clicked(table):
    table.run(GM, "as Vex roll tags Duct rat, Old rig vs 1 faces 8 8")
    assert "Excess Power" in Seated(table, GM, (120, 40)).click("x Meter or pass").text
    assert "Mark Potential" in Seated(table, GM, (120, 40)).click("m mark").text


def test_experience_is_awarded_to_the_party_with_a_reason(table):
    gm = Seated(table, GM).go_to("Vex").press("X", "3", "tab", "tab").type("the tower job").press("enter")
    assert [one.experience for one in table.store.state.characters] == [3, 3]
    assert ("the tower job" in gm.text, '"' in gm.text) == (True, False)
