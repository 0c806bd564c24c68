import pytest

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import find
from nullpoint_tui.table import history
from nullpoint_tui.table.wizard import preview, wizard_page
from tests.support import ALICE, BOB, GM, VEX, make_table

WIRETAP = ("origin Stack", "background Lab Prodigy", "event Flatlined Online", "archetype Wiretap")


def choose(table, *commands):
    return [table.run(ALICE, f"lifepath {command}") for command in commands][-1]


def page(table):
    return wizard_page(table.content, table.view(ALICE), ALICE)


def option(table, label):
    return next(one for one in page(table).options if one.label == label)


def test_a_runner_made_by_hand():
    table = make_table()
    choose(table, "pick 3", "pick pit fighter", "pick Framed", "pick Wrecker")
    # Brawling would be 5, so one point comes back.
    assert page(table).prompt == "You have 2 Attribute points and 5 Skill points left to spend."
    choose(
        table, "pick REF", "points grit", "points Firearms 3", "points stealth +2", "next", "pick Born 2080"
    )
    choose(
        table, "buy Printed Pistol", "buy Skull Jack", "step contacts", *(f"pick {n}" for n in (1, 2, 3, 4))
    )
    choose(table, 'tag "Iron Jaw" Glass Jaw, Big Heart', "name Zoë O'Neil", "finish")

    (zoe,) = table.store.state.characters
    assert (zoe.name, zoe.seat, zoe.born, zoe.standing, zoe.noise) == ("Zoë O'Neil", "alice", 2080, 3, 1)
    assert zoe.attributes == {"PHY": 4, "REF": 3, "LOG": 2, "INT": 3, "GRT": 3, "SEN": 2}
    assert (zoe.skills["Brawling"], zoe.skills["Firearms"], zoe.skills["Stealth"]) == (4, 3, 3)
    assert zoe.funds == 1200 + 200 - 250 - 600
    assert [hook.kind for hook in zoe.hooks] == ["contact"] * 4 + ["enemy"]
    assert zoe.cards[1].tags[1].name == "Glass Jaw, Big Heart"
    assert table.store.state.drafts == ()
    assert len(table.run(ALICE, "roll pool REF+Firearms vs 4 with Printed Pistol").data["faces"]) == 7


def test_changing_an_early_choice_says_what_it_undoes():
    table = make_table()
    choose(
        table,
        *WIRETAP,
        "path TechMage Brand",
        "buy Coil Rifle",
        "contact Philippa Sung",
        "tag Lab Prodigy Whiz",
    )
    assert choose(table, "origin Heap").data["undoes"] == [
        "Undoes the Background Lab Prodigy. That is only for Stack runners, and you are Heap.",
        "Undoes buying Coil Rifle. Your funds no longer cover it.",
        "Undoes the contact Philippa Sung. That is only for Stack runners, and you are Heap.",
        'Undoes the Tag "Whiz". Its card is gone.',
    ]
    assert "Undoes the choice of TechMage. Resonance 0 bars" in choose(table, "event Framed").text


def test_points_and_money_come_back_when_the_lifepath_gives_the_same():
    table = make_table()
    choose(table, "origin Buffer", "points Intrusion 4", "buy Skull Jack", "born 2060")
    undone = choose(table, "background Bounty Coder").data["undoes"]
    assert [line.split(".")[0] for line in undone] == [
        "Undoes 2 Skill points in Intrusion",
        "Undoes buying Skull Jack",
    ]
    assert (page(table).character.funds, page(table).character.noise) == (3000, 1)
    assert "Undoes the birth year 2060" in choose(table, "event Heard the Hum").text


@pytest.mark.parametrize(
    ("before", "command", "why"),
    [
        ((), "path TechMage", "Resonance 0 bars"),
        ((), "path Brand", "Resonance 0 bars"),
        ((), "buy Grey Van", "Choose an Origin first"),
        ((), "finish", "Still needed: an Origin, a Background, an Inciting Event"),
        ((), "back", "first step"),
        ((), "origin Stak", "Did you mean Stack"),
        ((), "name vex", "already a character called Vex"),
        ((), "name Party", "kept for Meters"),
        ((), "points resonance 1", "not an Attribute or a Skill"),
        ((), "write tamer main Me", "no such choice"),
        (WIRETAP, "born 2078", "before 2079"),
        (WIRETAP, "born 2100", "from 2047 to 2094"),
        (WIRETAP, "background Pit Fighter", "only for Heap"),
        (WIRETAP, "points LOG +1", "cannot start above 4"),
        (WIRETAP, "points LOG -1", "Only free points"),
        ((*WIRETAP, "points PHY 4"), "points REF", "0 Attribute points left"),
        (WIRETAP, "buy Recall Lattice", "already have"),
        (WIRETAP, "return Pocket Jammer", "not something that you bought"),
        ((*WIRETAP, "buy Quickwire"), "buy Second Cortex", "only ¢1,900"),
        ((*WIRETAP, "contact Inkless Jo"), "contact Radio Ondine", "gives 1 contact"),
        (WIRETAP, "tag Wiretap lab prodigy", "already have a Tag"),
    ],
)
def test_a_barred_choice_says_why_and_changes_nothing(before, command, why):
    table = make_table(characters=[VEX])
    choose(table, "step 1", *before)
    state = table.store.state
    with pytest.raises(Refusal, match=why):
        choose(table, command)
    assert table.store.state is state


def test_an_implants_noise_ceiling_and_cost_show_before_buying():
    table = make_table()
    choose(table, *WIRETAP, "step cyberware")
    looked_at = option(table, "Plate Skin")
    assert (
        "As a Technoshaman: ceiling 2 → 1, cost of a level 1 effect 2 → 3"
        in (preview(table.content, table.view(ALICE), ALICE, looked_at)[1])
    )
    choose(table, "path TechMage")
    assert preview(table.content, table.view(ALICE), ALICE, looked_at)[1] == [
        "Funds ¢5,100 → ¢2,900",
        "Noise 1 → 4",
        "Ceiling 3 → 1",
        "Cost of a level 1 effect 3 → 4",
        "Gains Plate Skin",
    ]


def test_a_draft_is_its_seats_alone_and_undoes_step_by_step():
    table = make_table()
    choose(table, *WIRETAP, "discard")
    for seat in (ALICE, BOB, GM):
        assert list(history.newest_first(table.store, seat)) == []
    table.run(ALICE, "undo")
    table.run(ALICE, "undo")
    assert table.view(BOB).drafts == table.view(GM).drafts == ()
    assert (page(table).step, page(table).character.event.name) == ("archetype", "Flatlined Online")


def test_line_mode_numbers_every_option_and_gives_reasons():
    table = make_table()
    lines = choose(table, "step the static").text.splitlines()
    assert lines[0].startswith("Step 6 of 12: The Static.")
    assert lines[3].startswith("2. TechMage.") and lines[3].endswith("bars both technomancer paths.")
    assert table.run(ALICE, "lifepath").text.splitlines() == lines


def test_a_null_point_table_sees_no_cards():
    table = make_table("nullpoint")
    choose(table, "random")
    assert "cards" not in [step.key for step in page(table).steps]
    assert page(table).character.cards == () and all(step.done for step in page(table).steps)


def test_random_runners_get_unique_names_and_leave_a_draft_alone():
    table = make_table()
    choose(table, "origin Heap")
    names = {table.run(ALICE, "runner random").data["name"] for _ in range(90)}
    assert len(names) == 90 and page(table).character.origin.name == "Heap"
    table.run(GM, "runner random Kite")
    assert table.run(GM, "roll pool REF+Firearms vs 4").seen.who == "Kite"


def test_a_name_taken_meanwhile_is_refused_and_the_draft_kept():
    table = make_table()
    choose(table, "name Kite", "random")
    table.run(BOB, "runner random kite")
    with pytest.raises(Refusal, match="already a character"):
        choose(table, "finish")
    assert choose(table, "roll name", "finish").data["name"] != "Kite"


def test_a_tamers_deck_from_prompts_and_examples():
    table = make_table("netghosts")
    assert "Netghost called" in option(table, "Main Tag").asks
    choose(
        table, "pick 1 Glitch Cat", "pick 2 Nine Lives", "pick 3 Lands Anywhere", "pick 4 Knocks Things Over"
    )
    choose(table, "next", "pick Class President", "pick Lag Field")
    assert "already in the deck" in option(table, "Lag Field").barred
    choose(table, "pick kind", "write second main Busking", "random", "reserve Lag Field", "finish")

    (tamer,) = table.store.state.characters
    assert [card.kind for card in tamer.cards[:4]] == ["netghost", "tamer", "power", "skill"]
    assert [card.in_play for card in tamer.cards[:6]] == [True, True, False, True, True, False]
    assert [(card.kind, card.tags) for card in tamer.cards[6:]] == [("inventory", ())] * 2
    assert [tag.kind for tag in find(tamer.cards, "Busking").tags] == [
        "main",
        "positive",
        "positive",
        "negative",
    ]
    assert len(table.run(ALICE, "roll tags Glitch Cat, Nine Lives vs 1").data["faces"]) == 2
