import pytest

from nullpoint_tui.table.lookup import meter_words
from tests.support import ALICE, BOB, GM
from tests.table.game import Game


@pytest.fixture
def game():
    return Game()


def test_tokens_are_gained_and_spent_with_a_reason_and_never_go_below_zero(game):
    assert game.gm("tokens negative +3, a bad omen").seen.text == "+3 Negative, now 3: a bad omen"
    game.gm("tokens negative -2 # an ambush", "tokens positive =4", "session end")
    assert game.tokens == (4, 1)
    assert "never goes below 0" in game.refused(GM, "tokens negative -2")
    assert "without a comma" in game.refused(GM, "tokens negative +1,000")


def test_a_new_meter_is_open_and_lasts_the_scene(game):
    assert game.gm('meter "Cool As Hell" +1').seen.text == "set Cool As Hell at 1, for the scene."
    assert game.gm("meter cool as hell +2").seen.text == "Cool As Hell +2, now 3."
    assert game.meters(BOB) == {("Cool As Hell", "scene"): 3}
    assert "Expired: Cool As Hell." in game.gm("scene Docks").text and game.meters() == {}


def test_each_meter_ends_with_its_lifetime(game):
    game.gm("scene Docks", "meter A +1", "meter B +1 for session", "meter C +1 on party for campaign")
    game.gm("scene end")
    assert [name for name, _ in game.meters()] == ["B", "C"]
    game.gm("session end")
    assert game.meters() == {("C", "party"): 1}


def test_a_clock_fills_to_its_maximum_and_stops(game):
    game.gm("clock Dawn 4", "meter Dawn +3")
    assert game.gm("meter Dawn +3").seen.text == "Dawn +1, now 4/4, full."
    assert "already so" in game.refused(GM, "meter Dawn +1")
    assert "never goes below 0" in game.refused(GM, "meter Dawn -5")
    game.gm("meter Dawn rename Noon max 2", "session end")
    assert game.meters() == {("Noon", "scene"): 2}
    game.gm("meter Noon remove")
    assert game.meters() == {}


def test_meters_of_one_name_are_told_apart_by_their_owner(game):
    game.alice("meter Harm +1")
    game.bob("meter Harm +2")
    assert "Say whose" in game.refused(GM, "meter Harm +1")
    game.gm("meter Harm +2 on Vex", "as Mara meter Harm -1")
    assert game.meters() == {("Harm", "Vex"): 3, ("Harm", "Mara"): 1}


def test_a_hidden_meter_and_an_open_one_of_its_name_can_each_be_reached(game):
    game.gm("meter Harm +5 on Vex hidden")
    game.alice("meter Harm +1")
    game.gm(*[f"meter {meter_words(meter)} +1" for meter in game.state.meters], "meter Harm +1")
    assert [(meter.hidden, meter.value) for meter in game.state.meters] == [(True, 6), (False, 3)]


def test_a_revealed_meter_tells_nothing_of_its_past(game):
    game.gm("meter Doom +2 hidden # the mole talked", "meter Doom +1", "meter Doom open")
    assert game.log(ALICE) == ["GM: revealed Doom at 3, for the scene."]


def test_a_known_meter_needs_no_quotes_whatever_its_name_holds(game):
    game.gm('meter "Sector 7" +1', 'meter "Eyes on you" +1', "meter Unit-7 +1")
    game.gm("meter sector 7 +1", "meter eyes on you +2", "meter Unit-7, +3")
    assert list(game.meters().values()) == [2, 3, 4]


@pytest.mark.parametrize("rest", ["Heat+1", "Heat-1", "+1", "Heat +1.5", "Heat +one", "Heat =-2", "Bay 7 +1"])
def test_a_mistyped_amount_does_not_become_part_of_a_new_meters_name(game, rest):
    assert game.refused(GM, f"meter {rest}")


def test_excess_power_becomes_a_meter_on_the_roller_or_passes(game):
    game.alice("roll tags 5 vs 2 faces 5 6 7 7 8")
    game.bob("roll tags 2 vs 1 faces 5 6")
    assert "Vex: 3 excess Power" in game.gm("show").text and "excess" not in game.alice("show").text
    game.gm("excess from 1 Cool As Hell", "excess pass")
    assert game.meters() == {("Cool As Hell", "Vex"): 1}
    assert "No excess Power" in game.refused(GM, "excess Style")


def test_an_enemy_is_hidden_until_revealed_and_beaten_by_any_limit(game):
    game.gm("npc add lobby guard", "npc add Lobby Guard", "npc notes Lobby Guard Owes Vex a favour")
    game.gm("npc roll Lobby Guard Notice vs 4")
    assert game.log(ALICE) == [] and game.meters(ALICE) == {}
    game.gm("npc reveal Lobby Guard")
    assert game.meters(ALICE) == {(name, "Lobby Guard"): 0 for name in ("Hurt", "Fooled", "Bribed")}
    assert game.gm("meter Bribed +1 on Lobby Guard").seen.text == "Bribed (Lobby Guard) +1, now 1/1, beaten."
    assert "Shoot 5d10 vs 4" in game.gm("npc roll Lobby Guard Shoot +1 vs 4").text and game.log(BOB)[-1]
    assert game.gm("npc notes Lobby Guard").text == "Owes Vex a favour"
    assert "favour" not in repr(game.alice("show"))
    game.gm("npc remove Lobby Guard")
    assert {owner for _, owner in game.meters()} == {"Lobby Guard 2"}


def test_an_npc_is_written_from_nothing(game):
    game.gm("npc add Mother Wire # Runs the docks", "npc limit Mother Wire Shamed 3", "npc tag Mother Proud")
    game.gm("npc gimmick Mother Wire Never fights alone.", "npc pool Mother Wire Command 6")
    assert "already has" in game.refused(GM, "npc tag Mother Wire PROUD")
    assert (
        "(hidden): Runs the docks Never fights alone. Tags: Proud. Pools: Command 6." in game.gm("show").text
    )
    game.gm("npc drop Mother Wire 1", "npc drop Mother Wire proud", "npc drop Mother Wire Command")
    (npc,) = game.state.npcs
    assert (npc.tags, npc.gimmicks, npc.pools) == ((), (), ())


def test_a_hook_becomes_a_hidden_npc_or_clock(game):
    game.gm("pull npc The Tallyman", "pull clock The Tallyman", "npc reveal The Tallyman")
    assert game.meters() == {("The Tallyman", "Vex"): 0} and game.meters(ALICE) == {}
    assert "paper" in game.state.npcs[0].notes and "paper" not in repr((game.bob("show"), game.log(BOB)))
    game.bob("hook add enemy The Tallyman")
    assert "Vex and Mara each have that hook" in game.refused(GM, "pull clock The Tallyman")
    game.gm("as Mara pull clock The Tallyman")
    assert ("The Tallyman", "Mara") in game.meters()
