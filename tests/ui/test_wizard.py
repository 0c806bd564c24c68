import pytest

from tests.support import ALICE, GM, make_table
from tests.ui.seated import Seated


@pytest.mark.parametrize("rules", ["both", "nullpoint", "netghosts"])
def test_a_random_character_takes_two_keys_and_lands_on_the_sheet(rules):
    table = make_table(rules)
    alice = Seated(table, ALICE).press("R", "enter")
    (made,) = table.store.state.characters
    assert made.seat == "alice"
    assert "[2 Sheet]" in alice.text
    assert made.name in alice.text


def test_highlighting_previews_and_changes_nothing():
    table = make_table()
    alice = Seated(table, ALICE)
    assert "¢5,000" in alice.text
    assert "¢5,000" not in alice.go_to("Heap").text
    assert table.store.entries == []


def test_going_back_and_changing_a_choice_says_what_it_undoes():
    alice = (
        Seated(make_table(), ALICE).press("enter").go_to("Junior Executive").press("enter", "left", "left")
    )
    assert "Stack" in alice.highlighted
    assert "Junior Executive" in alice.go_to("Heap").press("enter").text.split("✓")[-1]


def test_a_barred_path_shows_why():
    alice = Seated(make_table(), ALICE).press("g").type("static").press("enter").go_to("TechMage")
    assert "Resonance 0 bars both" in alice.text


def test_points_the_year_and_the_name_are_set_by_keys():
    table = make_table()
    alice = Seated(table, ALICE).press(
        "enter", "enter", "enter", "enter", "+", "+", "-", "right", "enter", "ctrl+u"
    )
    alice.type("2080").press("enter", "g").type("name").press("enter", "enter").type("Zoë 影").press("enter")
    alice.press("R", "enter")
    (made,) = table.store.state.characters
    assert (made.name, made.born, made.origin.name) == ("Zoë 影", 2080, "Stack")


def test_a_seat_comes_back_to_its_step():
    table = make_table()
    Seated(table, ALICE).press("enter", "enter")
    assert "3/12 Inciting Event" in Seated(table, ALICE).text


def test_an_empty_sheet_says_what_to_do():
    table = make_table()
    gm = Seated(table, GM).press("2", "down", "enter")
    assert table.store.state.characters[0].name in gm.text


def test_every_lifepath_option_is_previewed_whole_on_a_small_screen():
    table = make_table()
    alice = Seated(table, ALICE).press("down", "down")
    for _ in ("Origin", "Background", "Inciting Event", "Archetype"):
        for _ in range(21):
            preview = alice.press("down").text.partition("The sheet so far")[0]
            assert "▼ more ─╯" not in preview
        alice.press("home", "enter")
    assert "Attributes and Skills" in alice.text


def test_a_preview_that_is_cut_short_is_read_by_a_key():
    alice = Seated(make_table(), ALICE).press("R", "g").type("origin").press("enter", "end")
    small = alice.text
    assert "z ▼ more" in small
    whole = alice.press("z").text + alice.press("end").text
    draft = alice.desk.screens.page._preview()[0]
    names = [card.name.split()[-1] for card in draft.cards]
    assert not all(name in small for name in names) and all(name in whole for name in names)
    assert alice.press("escape").text == small


def test_a_tamers_last_steps_are_reviewed_on_a_small_screen():
    alice = Seated(make_table("netghosts"), ALICE).press("R")
    assert "✓ Cards in play" not in alice.text
    assert "✓ Cards in play" in alice.press("z").text


def test_a_screen_with_nothing_cut_short_says_so():
    assert "nothing more to read" in Seated(make_table(), ALICE, (200, 50)).press("z").text


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 50)])
def test_the_prompt_is_shown_whole(size):
    assert " know. " in Seated(make_table(), ALICE, size).text
