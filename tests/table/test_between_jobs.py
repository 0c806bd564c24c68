import pytest

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Item
from nullpoint_tui.table import history
from nullpoint_tui.table.reports import entry_line
from nullpoint_tui.table.soundness import campaign_mistakes
from tests.support import ALICE, BOB, GM, MARA, VEX, make_table


@pytest.fixture
def table():
    return make_table(characters=[VEX, MARA])


def vex(table):
    return table.store.state.characters[0]


def run(table, seat, *commands):
    return [table.run(seat, command) for command in commands][-1]


def log(table, seat):
    return "\n".join(map(entry_line, history.oldest_first(table.store, seat)))


def test_the_ledger_follows_funds_buying_and_selling(table):
    run(
        table,
        ALICE,
        "funds +¢1,200 the docks job",
        "buy flash eggs 3",
        "sell Flash Eggs 2",
        "funds - 5 # tea",
    )
    run(table, ALICE, "sell smart pistol for 400", "funds 1000")
    assert table.run(ALICE, "ledger").text.splitlines() == [
        "+¢1,200 the docks job",
        "-¢450 Bought Flash Eggs ×3",
        "+¢150 Sold Flash Eggs ×2",
        "-¢5 tea",
        "+¢400 Sold Smart pistol",
        "-¢795",
        "Vex has ¢1,000.",
    ]
    assert [(item.name, item.quantity) for item in vex(table).gear] == [("Flash Eggs", 1)]
    assert "gains ¢1,200" in log(table, BOB)


def test_the_ledger_keeps_its_newest_hundred_lines(table):
    run(table, ALICE, *(f"funds +{n}" for n in range(1, 104)))
    assert [line.amount for line in vex(table).ledger] == list(range(4, 104))
    table.run(ALICE, "undo")
    assert [line.amount for line in vex(table).ledger] == list(range(3, 103))


def test_experience_buys_ratings(table):
    table.run(GM, "xp all +20 the docks job")
    assert table.run(ALICE, "advance").data["costs"]["REF"] == 15
    run(table, ALICE, "advance firearms", "advance Physique", "advance Stealth")
    assert (vex(table).skills, vex(table).attributes["PHY"]) == ({"Firearms": 3, "Stealth": 1}, 3)
    assert [one.experience for one in table.store.state.characters] == [20 - 6 - 9 - 2, 20]


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("buy Coil Rifle", "only ¢500"),
        ("funds -501", "never go below 0"),
        ("funds +1,20", "not an amount"),
        ("funds +1.5k", "not an amount"),
        ("funds +999999999", "limit"),
        ("sell Smart pistol 2", "1 to 1"),
        ("advance REF", "costs 15 experience"),
        ("xp Vex +1", "Only the GM"),
        ("set experience 5", "Only the GM"),
        ("set REF 7", "from 1 to 6"),
        ("set firearm 3", "Did you mean Firearms"),
        ("set name MARA", "already a character"),
        ("implant add Eye noise 0", "1 to 99"),
        ("implant add Eye 2", "room for one"),
        ("gear add Hat noise 1", "Only implants"),
        ("as Mara funds +1", "not yours"),
        ("retire Mara", "not yours"),
        ("play Mara", "not yours"),
        ("give Vex bob", "Only the GM"),
        ("rest all", "Only the GM"),
    ],
)
def test_what_cannot_be_is_refused_with_its_reason(table, command, why):
    with pytest.raises(Refusal, match=why):
        table.run(ALICE, command)
    assert table.store.entries == []


def test_sheet_edits(table):
    run(table, ALICE, "set reflexes +1", "set Firearms 0", "set skill Card Tricks 2", "set standing = -2")
    run(table, ALICE, "set event Fell Off a Roof # It was a tall one.", "implant add skull jack")
    run(
        table,
        ALICE,
        "gear add Lucky Coin 2 price 5 dice +1 card tricks # Two heads.",
        "gear remove Smart pistol",
    )
    run(table, ALICE, "gear edit lucky coin name Bent Coin dice -1")
    runner = vex(table)
    assert (runner.attributes["REF"], runner.skills, runner.standing) == (5, {"Card Tricks": 2}, -2)
    assert (runner.event.name, runner.event.text) == ("Fell Off a Roof", "It was a tall one.")
    assert runner.gear == (Item("Bent Coin", "Two heads.", 5, "Card Tricks", -1, quantity=2),)
    assert (runner.implants[0].name, runner.noise, runner.funds) == ("Skull Jack", 1, 500)
    assert "REF 4 → 5" in log(table, BOB)


def test_notes_and_hooks_reach_no_other_player(table):
    run(
        table,
        ALICE,
        "notes I am the mole",
        r'notes add "Tell\nnobody #1"',
        "hook add enemy Big Sal # He knows.",
    )
    assert table.run(ALICE, "notes").text == "I am the mole\nTell\nnobody #1"
    run(table, ALICE, "hook remove the tallyman", 'notes ""', "undo")
    assert [(hook.kind, hook.name, hook.text) for hook in vex(table).hooks] == [
        ("enemy", "Big Sal", "He knows.")
    ]
    assert log(table, BOB) == "" and "mole" not in log(table, GM)


@pytest.fixture
def busy(table):
    run(
        table,
        GM,
        'meter "Harm" +1 on Vex',
        "call Vex pool REF+Firearms vs 4",
        "turn add Vex",
        "tokens positive +1",
    )
    run(table, GM, "as Vex roll tags Quick hands vs 1 faces 2")
    run(table, ALICE, "play Vex", "team start Old rig vs 2")
    state = table.store.state
    assert state.meters and state.calls and state.turns and state.offers and state.teams and state.playing
    return table


def test_a_new_name_is_followed_everywhere_and_can_be_undone(busy):
    before = busy.store.state
    busy.run(ALICE, "set name Kite")
    assert repr(busy.store.state) == repr(before).replace("'Vex'", "'Kite'")
    busy.run(ALICE, "undo")
    assert busy.store.state == before


def test_removing_a_character_leaves_nothing_dangling(busy):
    busy.run(GM, "runner remove Vex")
    assert "Vex" not in repr(busy.store.state) and not list(campaign_mistakes(busy.store.state))


def test_a_retired_runner_keeps_the_sheet_and_leaves_play(busy):
    busy.run(ALICE, "retire # Gone fishing.")
    state = busy.store.state
    assert vex(busy).retired and state.meters and not (state.calls or state.turns or state.teams)
    with pytest.raises(Refusal, match="no character"):
        busy.run(ALICE, "funds")
    assert run(busy, ALICE, "unretire Vex", "funds").data == {"funds": 500}


def test_handing_over_a_runner(table):
    table.run(GM, "give Vex to Bob")
    assert table.run(BOB, "funds").text.startswith("Vex")
    assert run(table, BOB, "play Mara", "funds").text.startswith("Mara")
    with pytest.raises(Refusal, match="not yours"):
        table.run(ALICE, "as Vex funds +1")
