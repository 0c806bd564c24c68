import pytest
from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.rules.cards import nascent_card
from tests.support import ALICE, BOB, GM, VEX
from tests.table.game import VETERAN, Game

EIGHT_TAGS = "Duct rat, Quick hands, Old rig, Courier, Shortcuts, Never late, Vault, Wall run"


@pytest.mark.parametrize(
    ("roll", "dice"),
    [
        ("REF+Firearms", 6), ("firearms + reflexes", 6), ("Firearms", 6), ("LOG+Firearms", 5), ("REF", 4),
        ("REF+Stealth", 4), ("REF+Firearms with smart pistol", 7), ("REF+Firearms+2", 8), ("REF -9", 1),
        ("REF helps Cover", 6), ("REF hinders Cover", 2), ("3 helps Cover", 5),
    ],
)  # fmt: skip
def test_a_pool_is_built_from_the_sheet(roll, dice):
    game = Game()
    game.gm("meter Cover +2")
    assert len(game.alice(f"roll pool {roll} vs 4").data["faces"]) == dice


@pytest.mark.parametrize(
    ("roll", "why"),
    [
        ("pool REF+LOG vs 4", "one Attribute"),
        ("pool REF+Firarms vs 4", "Did you mean Firearms?"),
        ("pool REF 5 vs 4", "not both"),
        ("pool REF+Stealth with Smart pistol vs 4", "helps with Firearms"),
        ("pool with Smart pistol 3 vs 4", "Gear adds to a pool from the sheet"),
        ("tags Old rig, Old rig vs 1", "named twice"),
        ("tags Picks vs 1", "not on a card that Vex has in play"),
        ("tags Steady aim vs 1", "not understood"),
        ("tags Old rig vs 1 overpowered", "the party has 0"),
        ("tags Old rig vs 1 overclock trouble", "a Trouble Point, and Vex has none"),
    ],
)
def test_a_roll_that_the_sheet_does_not_allow_is_refused(roll, why):
    assert why in Game(vex=VETERAN).refused(ALICE, f"roll {roll}")


def test_each_roll_keeps_the_die_that_it_used():
    game = Game()
    game.gm("roll pool 1 vs 4 faces 10", "setting die 6", "roll pool 1 vs 4 faces 6")
    assert "d6 has no 10" in game.refused(GM, "roll pool 1 vs 4 faces 10")
    assert "1d10 vs 4" in game.log(BOB)[0] and "1d6 vs 4" in game.log(BOB)[2]


def test_real_dice_need_the_gms_leave_and_the_log_says_so():
    game = Game()
    assert "real dice, typed in" in game.alice("roll 2d6 faces 6 6").text
    game.gm("setting faces off")
    assert "only if the GM allows it" in game.refused(ALICE, "roll 2d6 faces 6 6")


def test_each_game_has_only_its_own_roll():
    assert "no Tag rolls" in Game("nullpoint").refused(GM, "roll tags 3 vs 2")
    assert "no pool rolls" in Game("netghosts").refused(GM, "roll pool 3 vs 2")
    assert "needs cards" in Game("nullpoint").refused(ALICE, "nudge 4")
    assert "Cards" not in Game("nullpoint").alice("help").text


def test_only_tag_rolls_earn_tokens_and_a_bare_count_marks_no_potential():
    game = Game()
    game.alice("roll pool 2 vs 4 faces 1 1", "roll 2d8 faces 8 8")
    assert game.tokens == (0, 0)
    game.alice("roll tags 5 vs 1 faces 8 8 1 1 1")
    assert game.tokens == (2, 2) and "no Potential to mark" in game.refused(ALICE, "mark all")


def test_no_tags_is_no_dice_and_a_negative_token():
    game = Game()
    assert game.alice("roll tags vs 1").data["faces"] == [] and game.tokens == (0, 1)


def test_a_double_infinite_marks_any_tags_used_and_no_power_marks_one():
    game = Game()
    game.alice("roll tags Quick hands, Old rig, Courier vs 3 faces 8 8 2")
    assert "is not one of" in game.refused(ALICE, "mark Shortcuts")
    game.alice("mark Quick hands, Courier", "roll tags Old rig, Shortcuts vs 1 faces 5 1")
    assert "one Tag only" in game.refused(ALICE, "mark all")
    game.alice("mark shortcuts")
    assert game.tags("potential") == {"Quick hands", "Courier", "Shortcuts"} and game.tokens == (1, 1)


def test_a_tag_reworded_since_the_roll_is_not_said_to_be_marked():
    game = Game()
    game.alice("roll tags Old rig vs 1 faces 4", "tag reword Old rig to New rig")
    assert "has left the card" in game.refused(ALICE, "mark all")


def test_a_tag_may_start_like_a_number_or_a_keyword():
    card = nascent_card("All eyes", "skill", ["9 lives", "Overclock"], [], in_play=True)
    game = Game(vex=replace(VEX, cards=(card,), cool=1))
    assert game.alice('roll tags 9 lives, "Overclock", All eyes vs 1 faces 8 8 2').data["overclock"] is False
    game.alice("mark All eyes")
    assert game.tags("potential") == {"All eyes"}
    rolled = game.alice("roll tags Overclock, All eyes vs 1 overclock").data
    assert (rolled["tags"], rolled["overclock"]) == (["Overclock", "All eyes"], True)


def test_invoking_a_negative_tag_trades_a_die_for_energy():
    game = Game()
    assert len(game.alice("roll tags Quick hands, Old rig, Reckless vs 1").data["faces"]) == 1
    assert game.vex.energy == 1


def test_the_cap_is_six_dice_and_one_more_for_each_rank_in_play():
    game = Game("netghosts", vex=VETERAN)

    def dice():
        return len(game.alice(f"roll tags {EIGHT_TAGS} vs 1").data["faces"])

    assert dice() == 6 and "cap leaves 6 dice" in game.refused(GM, "roll tags 7 vs 1 faces 2 2 2 2 2 2 2")
    game.alice("evolve Pixel")
    assert dice() == 7
    game.gm("setting cap off")
    assert dice() == 8
    assert len(Game(vex=VETERAN).alice(f"roll tags {EIGHT_TAGS} vs 1").data["faces"]) == 8


def test_a_dare_earns_the_point_that_pays_for_an_overclock():
    game = Game()
    assert "A Dare earns one" in game.refused(ALICE, "roll tags Old rig vs 2 overclock")
    game.alice("roll tags Quick hands, Old rig vs 2 dare faces 6 5")
    game.alice("roll tags Quick hands, Old rig vs 2 dare faces 6 7")
    assert (game.vex.cool, game.vex.trouble) == (1, 1)
    assert game.alice("roll tags Old rig vs 2 overclock trouble faces 5").data["power"] == 2
    assert (game.vex.cool, game.vex.trouble, game.tags("broken")) == (1, 0, set())


def test_an_overclock_breaks_the_tags_until_the_gm_mends_them():
    game = Game(vex=VETERAN)
    assert game.alice("roll tags Quick hands, Old rig vs 2 overclock faces 5 4").data["success"]
    assert game.tags("broken") == {"Quick hands", "Old rig"}
    assert "Broken" in game.refused(ALICE, "roll tags Old rig vs 1")
    assert "Only the GM" in game.refused(ALICE, "tag remove Old rig")
    game.gm("as Vex mend Old rig")
    assert game.tags("broken") == {"Quick hands"}


def test_an_overpowered_roll_costs_a_token_and_its_ones_and_eights_explode():
    game = Game()
    game.gm("tokens positive +1")
    rolled = game.alice("roll tags Quick hands, Old rig vs 2 overpowered faces 8 1 5 6").data
    assert (rolled["power"], game.tokens) == (2, (0, 0))


def test_a_nudge_settles_tokens_and_potential_afresh():
    game = Game(vex=VETERAN)
    game.alice("roll tags Quick hands, Old rig vs 1 faces 4 3", "mark Old rig")
    assert game.tokens == (0, 1)
    assert game.alice("nudge 4").data["success"]
    assert (game.tokens, game.tags("potential"), game.vex.energy) == ((0, 0), set(), 5)
    game.alice("roll tags Quick hands, Old rig vs 2 faces 8 7", "nudge 7 up", "mark all")
    assert (game.tokens, game.tags("potential")) == ((1, 0), {"Quick hands", "Old rig"})


def test_a_nudge_takes_back_a_mark_made_before_the_difficulty_was_revealed():
    game = Game(vex=VETERAN)
    game.gm("call Vex tags vs 1 hidden")
    game.alice("answer Old rig faces 4", "mark all")
    game.gm("reveal")
    game.alice("nudge 4")
    assert game.tags("potential") == set()


def test_a_nudge_turns_trouble_into_cool_and_unbreaks_tags():
    game = Game(vex=VETERAN)
    game.alice("roll tags Old rig vs 2 dare overclock faces 4", "nudge 4", "nudge 5")
    assert (game.vex.cool, game.vex.trouble, game.tags("broken"), game.tokens) == (2, 0, set(), (0, 0))


def test_what_a_nudge_cannot_do():
    game = Game(vex=VETERAN)
    game.alice("roll tags Quick hands, Old rig vs 1 faces 8 1")
    game.bob("roll tags Big vs 1 faces 4")
    assert "has no 5" in game.refused(ALICE, "nudge 5")
    assert "d8 has no 9" in game.refused(ALICE, "nudge 8")
    assert "costs 1 Energy" in game.refused(BOB, "nudge 4")
    game.gm("tokens negative =0")
    assert "already spent" in game.refused(ALICE, "nudge 1")
    game.gm("scene Docks", "scene end")
    assert "no Tag roll in this scene" in game.refused(ALICE, "nudge 1")


def test_a_saved_roll_can_leave_the_difficulty_for_later():
    game = Game()
    game.alice("save Quick draw pool REF+Firearms with Smart pistol # shoot first", "save Knife 2d4")
    rolled = game.alice("roll quick draw vs 5 -1").data
    assert (len(rolled["faces"]), rolled["difficulty"], rolled["attempt"]) == (6, 5, "shoot first")
    assert game.alice("roll knife +1 faces 2 2").data["total"] == 5
    assert "not understood" in game.refused(ALICE, "save Broken pool REF+Nothing")
    game.alice("unsave Knife")
    assert "not understood" in game.refused(ALICE, "roll Knife")


def test_odds_come_from_the_sheet_and_change_nothing():
    game = Game()
    assert game.alice("odds tags Quick hands, Old rig, Courier vs 2").data["success"] == "13/32"
    assert "not yet rolled" in game.refused(ALICE, "odds 2d6 faces 1 1") and game.log(GM) == []


def test_the_oldest_unanswered_offers_lapse():
    game = Game()
    game.alice(*["roll tags Quick hands, Old rig vs 1 faces 8 8"] * 30)
    kept = [offer.kind for offer in game.state.offers]
    assert (kept.count("potential"), kept.count("excess")) == (limits.POTENTIAL_OFFERS, limits.EXCESS_OFFERS)
    assert min(offer.entry for offer in game.state.offers) == 31 - limits.POTENTIAL_OFFERS
