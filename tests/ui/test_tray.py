import pytest
from msgspec.structs import replace

from tests.support import ALICE, BOB, GM, MARA, VEX, make_table
from tests.ui.seated import Seated


@pytest.fixture
def table():
    table = make_table(characters=[VEX, MARA])
    table.run(GM, "setting faces on")
    return table


def last_roll(table):
    return next(entry.roll for entry in table.store.backward() if entry.roll)


def vex(table):
    return table.store.state.characters[0]


def ticking_three_tags(table):
    return Seated(table, ALICE).press("3", "k", "space", "down", "space", "down", "space")


def test_a_highlighted_skill_is_rolled_in_two_keys(table):
    alice = Seated(table, ALICE).go_to("Firearms").press("r", "r")
    assert (last_roll(table).formula, last_roll(table).dice) == ("REF+Firearms", 6)
    assert "REF+Firearms 6d10 vs 4" in alice.text


def test_an_attribute_chosen_first_is_kept_by_the_skill(table):
    Seated(table, ALICE).press("3").go_to("LOG").press("space").go_to("Firearms").press("space", "r")
    assert (last_roll(table).formula, last_roll(table).dice) == ("LOG+Firearms", 5)


def test_gear_difficulty_extra_dice_and_the_attempt_reach_the_roll(table):
    alice = Seated(table, ALICE).go_to("Smart pistol").press("r", "right", "+", "w")
    alice.type('the "lock" # now').press("enter", "r")
    roll = last_roll(table)
    assert (roll.dice, roll.difficulty, roll.attempt) == (8, 5, 'the "lock" # now')


def test_odds_follow_every_change(table):
    alice = ticking_three_tags(table)
    assert "3d8 vs 2, challenging" in alice.text
    assert "40.6%" in alice.text
    assert "12.5%" in alice.press("right").text


def test_one_key_repeats_a_roll_with_new_dice(table):
    Seated(table, ALICE).press("3", "w").type("again and again").press("enter", "r", "right", ".")
    first, second = (entry.roll for entry in table.store.entries if entry.roll)
    assert replace(first, faces=()) == replace(second, faces=())
    assert first.faces != second.faces


def test_a_roll_that_was_revealed_and_nudged_is_listed_once_as_it_stands(table):
    table.run(GM, "as Vex points energy +1")
    table.run(ALICE, "secret roll tags Old rig vs 1 faces 4 # slip the lock")
    table.run(GM, "reveal")
    table.run(ALICE, "nudge 4")
    table.run(ALICE, "roll 2d6")
    alice = Seated(table, ALICE, (100, 40)).press("3")
    earlier = alice.text.partition("Earlier")[2].partition("╯")[0]
    assert (earlier.count("slip the lock"), "Power 1, success" in earlier) == (1, True)


def test_a_called_pool_shows_all_five_outcomes_on_a_small_screen(table):
    table.run(GM, "call Vex pool vs 4")
    assert "dramatic failure" in Seated(table, ALICE).press("a").text


def test_with_no_tag_ticked_the_tray_says_what_to_do(table):
    alice = Seated(table, ALICE).press("3", "k")
    assert ("Tick each Tag" in alice.text, "%" in alice.text) == (True, False)
    assert "Tick each Tag" not in alice.press("space").text


def test_real_dice_move_the_tokens_and_the_roller_is_asked_for_potential(table):
    alice = ticking_three_tags(table).press("f").type("8 8 5").press("enter")
    assert "POWER 3, SUCCESS, EXCESS 1" in alice.text
    assert "Positive ◆ 1" in alice.text
    assert "Mark Potential on any" in alice.text
    alice.press("space", "enter")
    assert [tag.name for tag in vex(table).cards[0].tags if tag.potential] == ["Quick hands", "Old rig"]


def test_wrong_faces_stay_in_the_form_to_be_mended(table):
    alice = ticking_three_tags(table).press("f").type("8 8").press("enter")
    assert "✗" in alice.text
    alice.type(" 5").press("enter")
    assert last_roll(table).faces == (8, 8, 5)


def test_the_potential_question_never_holds_up_play(table):
    alice = ticking_three_tags(table).press("f").type("2 3 4").press("enter", "2")
    assert "[2 Sheet]" in alice.text
    alice.press("m", "down", "enter")
    assert [tag.name for tag in vex(table).cards[0].tags if tag.potential] == ["Quick hands"]


def test_the_result_is_true_from_the_first_frame_of_the_animation(table):
    alice = Seated(table, ALICE).press("3", "f").type("9 9 2 1").press("enter")
    tumbling = alice.now
    assert "2 HITS, CLEAN SUCCESS" in tumbling
    assert tumbling != alice.text


def test_the_animation_can_be_turned_off_for_good(table):
    Seated(table, ALICE).press(",", "tab", "right", "enter")
    alice = Seated(table, ALICE).press("3", "r")
    assert alice.now == alice.text


def test_a_spend_is_for_one_roll_only(table):
    alice = ticking_three_tags(table).press("d", "r", "escape")
    assert last_roll(table).dare
    alice.press("r")
    assert not last_roll(table).dare


def test_a_spend_that_cannot_be_paid_says_why(table):
    assert "costs 1 Positive Token" in ticking_three_tags(table).press("p").text


def test_a_nudge_shows_what_it_would_buy(table):
    table.run(GM, "as Vex points energy +1")
    alice = ticking_three_tags(table).press("f").type("5 4 2").press("enter", "n")
    assert "Power 2, success" in alice.highlighted
    alice.press("enter")
    assert (last_roll(table).faces, vex(table).energy) == ((5, 5, 2), 0)


def test_a_meter_helps_and_then_hinders(table):
    table.run(GM, "meter Rain +2")
    alice = Seated(table, ALICE).press("3").go_to("Rain").press("space")
    assert "6d10" in alice.text
    assert "2d10" in alice.press("space").text


def test_a_tag_that_breaks_while_ticked_drops_out(table):
    alice = ticking_three_tags(table)
    table.run(GM, "as Vex break Old rig")
    assert "2d8 vs 2" in alice.text


def test_a_saved_roll_is_made_from_the_list(table):
    alice = ticking_three_tags(table).press("s").type("Sneak").press("enter", "backspace")
    alice.go_to("Sneak").press("enter")
    assert last_roll(table).dice == 3


def test_a_secret_roll_is_seen_by_its_roller_and_the_gm(table):
    alice, bob, gm = Seated(table, ALICE), Seated(table, BOB), Seated(table, GM)
    alice.press("3", "h", "w").type("palm the key").press("enter", "r")
    assert ["palm the key" in one.text for one in (alice, bob, gm)] == [True, False, True]


def test_a_call_waits_without_taking_the_focus_or_clearing_a_roll(table):
    alice = ticking_three_tags(table).press("w").type("half a thou")
    table.run(GM, "call Vex pool REF+Firearms vs 5 hidden # duck")
    alice.type("ght").press("enter")
    assert "Vex, roll REF+Firearms vs ?: duck" in alice.text
    alice.press("a", "space", "a")
    assert (last_roll(table).attempt, last_roll(table).difficulty, last_roll(table).dice) == ("duck", 5, 7)
    assert "half a thought" in alice.text
    assert "3d8 vs 2" in alice.text


def test_a_hidden_difficulty_shows_no_odds(table):
    table.run(GM, "call Vex tags vs 5 hidden")
    text = Seated(table, ALICE).press("a", "space").text
    assert "1d8 vs ?" in text
    assert "%" not in text


def test_the_gm_goes_over_proposed_tags(table):
    alice, gm = Seated(table, ALICE), Seated(table, GM)
    table.run(GM, "call Vex tags vs 2 review")
    alice.press("a", "space", "down", "space", "r")
    gm.press("a", "space", "down", "down", "space", "enter")
    alice.press("r")
    assert [ref.tag for ref in last_roll(table).parts[0].tags] == ["Quick hands", "Old rig"]


def test_a_team_attack_is_joined_from_each_seat(table):
    table.run(GM, "tokens positive +1")
    alice, bob = Seated(table, ALICE), Seated(table, BOB)
    alice.press("3", "j", "space", "right", "r")
    assert "1d8 vs 3" in bob.press("j").text
    assert "3d8 vs 3" in bob.press("space", "down", "space").text
    assert "3d8 vs 3" in bob.press("r").text
    assert "3d8 vs 3" in alice.text
    alice.press("r")
    assert [(part.character, len(part.tags)) for part in last_roll(table).parts] == [("Vex", 1), ("Mara", 2)]
    assert "Mara · pool roll" in bob.text


def test_an_effect_of_the_static_is_used_from_the_sheet(table):
    table.run(GM, "awaken Vex 2 the hum")
    table.run(ALICE, "path TechMage")
    alice = Seated(table, ALICE).go_to("Handshake").press("r")
    assert "Burn +" in alice.text
    alice.press("r")
    assert (last_roll(table).attempt, vex(table).burn > 0) == ("Handshake", True)


def test_free_dice_and_a_bare_count_need_no_character():
    table = make_table()
    gm = Seated(table, GM).press("3", "+", "r")
    assert (last_roll(table).kind, last_roll(table).dice) == ("pool", 5)
    gm.press("k", "k", "enter").type("4d6kh3").press("enter")
    assert "or more" in gm.text
    gm.press("r")
    assert last_roll(table).formula == "4d6kh3"


def test_a_null_point_table_sees_no_card_machinery():
    table = make_table("nullpoint", characters=[VEX])
    for seat in (GM, ALICE):
        desk = Seated(table, seat, (200, 50))
        seen = "".join(desk.press(key).text for key in ("1", "2", "3", "k", "k", "4"))
        assert not any(word in seen for word in ("Tag", "Card", "Energy", "Potential", "Duct rat"))
