import pytest
from msgspec.structs import replace

from nullpoint_tui.rules.cards import active_cards, inherits
from tests.support import ALICE, GM
from tests.table.game import VETERAN, Game


@pytest.fixture
def game():
    return Game(vex=VETERAN)


def in_play(game):
    return {card.name for card in active_cards(game.vex)}


def test_a_switch_is_free_between_scenes_and_costs_energy_in_one(game):
    assert "Four cards are in play" in game.refused(ALICE, "switch Lockwork")
    game.alice("switch Lockwork for Parkour")
    assert (game.vex.energy, in_play(game)) == (6, {"Duct rat", "Courier", "Pixel", "Lockwork"})
    game.gm("scene Docks")
    game.alice("switch Lockwork for Parkour")
    assert game.vex.energy == 5 and "Parkour" in in_play(game)
    game.alice("points energy =0")
    assert "costs 1 Energy" in game.refused(ALICE, "switch Lockwork for Parkour")
    assert "Only the GM" in game.refused(ALICE, "card remove Parkour")


def test_an_evolution_covers_its_card_until_the_scene_ends(game):
    game.gm("scene Docks")
    game.alice("card inherit Voxel Towers", "evolve Pixel")
    assert (game.vex.energy, inherits(game.vex, game.card("Voxel"))) == (4, ["Glows", "Towers"])
    assert game.alice("roll tags Huge, Fangs vs 1").data["tags"] == ["Huge", "Fangs"]
    assert "not on a card" in game.refused(ALICE, "roll tags Bites vs 1")
    game.gm("scene end")
    assert {"Pixel", "Voxel"} & in_play(game) == {"Pixel"}


def test_an_evolution_leaves_play_with_its_card(game):
    game.alice("evolve Voxel", "switch Lockwork for Pixel")
    assert not {"Pixel", "Voxel"} & in_play(game)
    assert "must be in play" in game.refused(ALICE, "evolve Voxel")
    assert "no evolution" in game.refused(ALICE, "evolve Courier")
    assert "must evolve from" in game.refused(ALICE, "card remove Pixel")


def test_an_ally_costs_a_positive_token_and_lies_beside_the_four(game):
    assert "the party has none" in game.refused(ALICE, "ally Old Sam")
    game.gm("tokens positive +1")
    game.alice("ally Old Sam")
    assert (game.tokens, len(in_play(game))) == ((0, 0), 5)
    game.alice("dismiss Old Sam")
    assert "Old Sam" not in in_play(game)


def test_two_inventory_cards_hold_twelve_items_each(game):
    game.alice(*(f"item Trinket {number}" for number in range(24)))
    assert [len(card.tags) for card in game.vex.cards if card.kind == "inventory"] == [12, 12]
    assert "full" in game.refused(ALICE, "item One more")
    assert game.alice("roll tags Trinket 3, Trinket 20 vs 1").data["tags"] == ["Trinket 3", "Trinket 20"]


@pytest.mark.parametrize(("kind", "room"), [("positive", 5), ("negative", 1), ("upgrade", 5)])
def test_a_card_holds_only_so_many_of_each_kind(game, kind, room):
    game.alice(*(f"tag add Courier {kind} Trick {number}" for number in range(room)))
    assert "at most" in game.refused(ALICE, f"tag add Courier {kind} One more")


def test_a_new_card_is_nascent_and_named_for_its_main_tag(game):
    game.alice("card add power Ghost step, Silent, Quick, negative Fades # Leaves no prints")
    card = game.card("Ghost step")
    assert [tag.kind for tag in card.tags] == ["main", "positive", "positive", "negative"]
    assert (card.kind, card.level, card.inherit, card.in_play) == ("power", 0, "Leaves no prints", False)
    assert "to clear it" in game.refused(ALICE, "card inherit Ghost step")
    game.alice('card inherit Ghost step ""', "tag reword Pixel to Sprite")
    assert (game.card("Ghost step").inherit, game.card("Voxel").evolves) == ("", "Sprite")


def test_the_closure_round_turns_potential_into_experience_on_five_or_more(game):
    game.gm("as Vex potential on Shortcuts", "as Vex potential on Never late", "as Mara potential on Big")
    game.gm("as Vex card experience Courier 5")
    assert "2 faces for 3 dice" in game.refused(GM, "session end faces 5 4")
    assert game.gm("session end faces 5 4 8").seen.text == (
        "ends game session 1. Closure Round. Vex: Shortcuts 5 (+1 experience), Never late 4 (stays marked). "
        "Ready to advance: Duct rat and Courier. Mara: Big 8 (+1 experience)."
    )
    assert (game.tags("potential"), game.card("Courier").experience) == ({"Never late"}, 6)


@pytest.mark.parametrize(
    ("gain", "card", "tag", "kind"),
    [
        ("upgrade Grease # Slip any grip", "Duct rat", "Grease", "upgrade"),
        ("tag Thin as wire", "Duct rat", "Thin as wire", "positive"),
        ("reword Old rig to New rig", "Duct rat", "New rig", "positive"),
        ("evolution Duct king, Everywhere, negative Vain", "Duct king", "Vain", "negative"),
    ],
)
def test_six_experience_advance_a_card_once(game, gain, card, tag, kind):
    game.alice(f"card advance Duct rat {gain}")
    assert (game.card("Duct rat").level, game.card("Duct rat").experience) == (1, 0)
    assert (tag, kind) in [(one.name, one.kind) for one in game.card(card).tags]
    assert "advances at 6" in game.refused(ALICE, "card advance Duct rat tag More")


def test_evolutions_stack_up_to_ascended_with_a_cap_of_nine():
    game = Game("netghosts", vex=replace(VETERAN, energy=6))
    for card, next_one in (("Voxel", "Titan"), ("Titan", "Godhead")):
        game.gm(f"as Vex card experience {card} 6", f"as Vex card advance {card} evolution {next_one}")
    game.gm("as Vex card experience Godhead 6")
    assert "nothing higher" in game.refused(ALICE, "card advance Godhead evolution More")
    game.alice("evolve Pixel", "evolve Voxel", "evolve Titan")
    assert (game.card("Godhead").rank, len(game.alice("roll tags 12 vs 1").data["faces"])) == ("Ascended", 9)


def test_an_upgrade_adds_no_die_but_counts_as_used(game):
    game.alice("tag add Courier upgrade Turbo", "roll tags Courier, Turbo vs 1 faces 4", "mark Turbo")
    assert game.tags("potential") == {"Turbo"}


def test_a_player_spends_points_and_only_the_gm_gives_them(game):
    game.alice("points cool -2")
    assert "below 0" in game.refused(ALICE, "points cool -1")
    assert "Only the GM" in game.refused(ALICE, "points cool +1")
    assert game.gm("as Vex points trouble +1 # bad luck").seen.text == "Vex +1 Trouble, now 1: bad luck"
