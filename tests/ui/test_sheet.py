import pytest

from tests.support import ALICE, BOB, GM, MARA, VEX, make_table
from tests.ui.seated import Seated


@pytest.fixture
def table():
    return make_table(characters=[VEX, MARA])


def vex(table):
    return table.store.state.characters[0]


def test_ratings_are_edited_in_place_and_undone(table):
    alice = Seated(table, ALICE).go_to("REF").press("+").go_to("Firearms").press("-")
    assert (vex(table).attributes["REF"], vex(table).skills["Firearms"]) == (5, 1)
    alice.press("u", "u")
    assert vex(table) == VEX


def test_arrows_run_on_into_the_next_pane_and_across_columns(table):
    alice = Seated(table, ALICE, (120, 40)).press("right", *["down"] * 6)
    assert "Firearms" in alice.highlighted
    assert "Duct rat" in alice.press("right").highlighted
    assert "SEN" in alice.press("left", "up").highlighted


def test_funds_change_with_a_reason_in_the_ledger(table):
    alice = Seated(table, ALICE).go_to("Funds").press("-").type("120").press("tab").type("noodles")
    assert "noodles" in alice.press("enter", "enter").text
    assert (vex(table).funds, vex(table).ledger[-1].reason) == (380, "noodles")


def test_the_gms_sheet_follows_a_rename(table):
    gm = Seated(table, GM).press("2", "c").type("mara").press("enter", "enter").type("belle").press("enter")
    assert "Marabelle" in gm.highlighted


def test_the_command_bar_means_the_character_on_screen(table):
    Seated(table, GM).press("c").type("mara").press("enter").command("roll pool REF+Firearms vs 4")
    assert table.store.entries[-1].who == "Mara"


def test_another_players_sheet_can_be_read_but_not_changed(table):
    bob = Seated(table, BOB, (120, 40)).press("c").type("vex").press("enter")
    bob.go_to("REF").press("+", "enter", "n", "b")
    assert table.store.entries == []
    assert "Duct rat" in bob.text
    assert "Tallyman" not in bob.text


def test_buying_and_selling(table):
    alice = Seated(table, ALICE).press("b").type("weave jacket").press("enter")
    assert vex(table).funds == 100
    alice.go_to("Weave Jacket").press("s")
    assert (vex(table).funds, vex(table).gear) == (300, VEX.gear)


def test_an_implants_noise_shows_before_buying(table):
    table.run(GM, "awaken Vex 2 the hum")
    table.run(ALICE, "path TechMage")
    assert "Ceiling" in Seated(table, ALICE).press("b").type("loader arm").text.split("Loader Arm")[-1]


def test_gear_of_ones_own_is_written_in_and_edited(table):
    alice = Seated(table, ALICE).press("b", "enter").type("Lucky coin").press("enter")
    alice.go_to("Lucky coin").press("enter", "tab", "tab", "tab", "right", "tab").type("stealth").press(
        "enter"
    )
    coin = vex(table).gear[-1]
    assert (coin.name, coin.dice, coin.skill) == ("Lucky coin", 1, "Stealth")


def test_experience_is_spent_from_a_list_of_costs(table):
    table.run(GM, "xp Vex +20")
    Seated(table, ALICE).press("v").type("firearms").press("enter")
    assert vex(table).skills["Firearms"] == 3
    assert vex(table).experience < 20


def test_only_the_gm_has_a_key_to_awaken(table):
    Seated(table, ALICE).go_to("Resonance").press("enter", "+")
    assert vex(table).resonance == 0
    Seated(table, GM).press("2").go_to("Resonance").press("enter").type("the hum").press("enter")
    assert vex(table).resonance == 1


def test_a_hook_becomes_an_npc_or_a_clock_in_one_key(table):
    Seated(table, GM).press("2").go_to("The Tallyman").press("o", "k")
    state = table.store.state
    assert [one.name for one in (*state.npcs, *state.meters)] == ["The Tallyman"] * 2


def test_notes_keep_their_lines_and_quotes(table):
    alice = Seated(table, ALICE).press("n")
    alice.editing[1]('add "one"\n\\n two')
    assert vex(table).notes == 'add "one"\n\\n two'


def test_a_card_advances_and_evolves(table):
    table.run(GM, "as Vex card experience Duct rat +6")
    table.run(GM, "as Vex points energy +2")
    alice = Seated(table, ALICE).go_to("Duct rat").press("enter").type("evolution").press("enter")
    alice.type("Duct king").press("tab").type("Crowned").press("enter", "E")
    assert [(card.rank, card.in_play) for card in vex(table).cards if card.name == "Duct king"] == [
        ("Super", True)
    ]


def test_a_tamer_switches_cards():
    table = make_table("netghosts")
    table.run(ALICE, "runner random")
    spare = next(card.name for card in vex(table).cards if not card.in_play and card.kind != "inventory")
    Seated(table, ALICE, (120, 40)).go_to(spare).press("s", "enter")
    in_play = [card.name for card in vex(table).cards if card.in_play]
    assert (spare in in_play, len(in_play)) == (True, 4)


def test_an_export_never_overwrites_a_file(table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    alice = Seated(table, ALICE)
    for _ in range(2):
        assert "Saved as" in alice.press("p").type("markdown").press("enter").text
    assert sorted(path.name for path in tmp_path.iterdir()) == ["vex-sheet-2.md", "vex-sheet.md"]


def test_a_remote_seat_writes_no_file_on_the_server(table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    alice = Seated(table, ALICE)
    alice.remote = True
    assert "sheet md > vex-sheet.md" in alice.command("sheet md").text
    assert list(tmp_path.iterdir()) == []
