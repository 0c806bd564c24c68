import pytest
from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.packs import load_content
from nullpoint_tui.rules import static
from nullpoint_tui.rules.character import Item
from nullpoint_tui.table.commands.arrivals import admit
from tests.support import ALICE, GM, VEX, make_table

HOUSE = load_content().house
MAGE = replace(VEX, resonance=2, path="TechMage", registration="Brand", skills={"Hardware": 2}, funds=9000)
SHAMAN = replace(MAGE, path="Technoshaman")


def vex(table):
    return table.store.state.characters[0]


@pytest.mark.parametrize(
    ("runner", "noise", "ceiling", "cost"),
    [
        (MAGE, 0, 3, 3),
        (MAGE, 1, 3, 4),
        (MAGE, 2, 2, 4),
        (MAGE, 40, 1, 23),
        (SHAMAN, 0, 2, 2),
        (SHAMAN, 3, 1, 4),
    ],
)
def test_noise_lowers_the_ceiling_never_under_one_and_raises_the_cost(runner, noise, ceiling, cost):
    runner = replace(runner, implants=(Item("Chrome", noise=noise),))
    assert (static.ceiling(HOUSE, runner), static.cost(HOUSE, runner, level=2)) == (ceiling, cost)


def test_burn_fills_the_track_then_backlash_harms_and_rest_clears_it():
    table = make_table(characters=[MAGE])
    first = table.run(GM, "as Vex static use Overvolt faces 5 9 1 # the turret")
    assert (first.seen.kind, first.seen.roll.formula, first.data["hits"]) == ("roll", "SEN+Hardware", 2)
    assert (first.data["attempt"], first.data["difficulty"], vex(table).burn) == (
        "Overvolt: the turret",
        5,
        4,
    )
    assert table.run(ALICE, "static use overvolt vs 3").data["overrun"] == 0
    assert "backlash, and 4 Harm" in table.run(ALICE, "static odds Overvolt").finished().text

    assert "Backlash, for 4 Harm." in table.run(ALICE, "static use Overvolt").text
    table.run(ALICE, "static use Handshake")
    (harm,) = table.store.state.meters
    assert (harm.name, harm.value, harm.owner, harm.lifetime) == ("Harm", 6, "Vex", "campaign")
    assert (vex(table).burn, vex(table).resonance) == (8, 2)
    table.run(GM, "undo")
    assert table.store.state.meters[0].value == 4
    table.run(ALICE, "rest")
    assert (vex(table).burn, table.store.state.meters[0].value) == (0, 4)


@pytest.mark.parametrize(
    ("runner", "effect", "low", "high"), [(MAGE, "Handshake", 0, 0), (SHAMAN, "Snowfall", 18, 42)]
)
def test_only_a_technoshaman_surges(runner, effect, low, high):
    table = make_table(characters=[runner])
    replies = [table.run(ALICE, f"static use {effect}") for _ in range(100)]
    assert low <= sum(reply.data["surge"] for reply in replies) <= high
    assert all(reply.data["surge"] == ("Surge!" in reply.text) for reply in replies)


def test_an_implant_changes_the_static_at_once():
    table = make_table(characters=[MAGE])
    assert "Ceiling 3 → 2" in table.run(ALICE, "shop plate skin").text
    assert "Ceiling 3 → 2" in table.run(ALICE, "buy Plate Skin").text
    with pytest.raises(Refusal, match="ceiling is 2 at Noise 3"):
        table.run(ALICE, "static use Overvolt")
    assert "Overvolt" not in table.run(ALICE, "static").data["effects"]
    table.run(ALICE, "implant remove Plate Skin")
    assert table.run(ALICE, "static use Overvolt").data["cost"] == 4


@pytest.mark.parametrize(
    "command",
    [
        "awaken Vex because", "set resonance 1", "set skill Resonance 1", "advance resonance",
        "path TechMage", "path Specter", "set path Technoshaman",
        "static use Handshake", "as Vex awaken 1 please",
    ],
)  # fmt: skip
def test_no_command_gives_a_player_resonance_or_a_path(command):
    table = make_table(characters=[replace(VEX, experience=99)])
    with pytest.raises(Refusal, match=r"Resonance|Only the GM"):
        table.run(ALICE, command)
    assert table.store.entries == []


def test_only_the_gm_imports_resonance():
    table = make_table()
    with pytest.raises(Refusal, match="Only the GM"):
        table.perform(ALICE, lambda act, _: admit(act, MAGE))
    with pytest.raises(Refusal, match="Resonance 0 bars"):
        table.perform(GM, lambda act, _: admit(act, replace(MAGE, resonance=0)))
    table.perform(GM, lambda act, _: admit(act, MAGE, seat="Bob"))
    assert (vex(table).seat, vex(table).resonance) == ("bob", 2)


def test_awakening_needs_a_reason_and_a_late_enough_birth():
    table = make_table(characters=[replace(VEX, born=2078)])
    with pytest.raises(Refusal, match="reason"):
        table.run(GM, "awaken Vex")
    with pytest.raises(Refusal, match="before 2079"):
        table.run(GM, "awaken Vex the relay")
    table.run(ALICE, "set born 2079")
    assert table.run(GM, "awaken Vex the relay").text == "GM: awakens Vex, Resonance 0 → 1: the relay"
    table.run(ALICE, "path technoshaman")
    for command, why in (("set born 2078", "before 2079"), ("path TechMage", "Only the GM")):
        with pytest.raises(Refusal, match=why):
            table.run(ALICE, command)
    table.run(GM, "awaken Vex 0 burned out")
    assert (vex(table).path, vex(table).registration) == (None, None)
