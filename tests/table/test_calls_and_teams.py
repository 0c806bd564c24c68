import pytest
from msgspec.structs import replace

from tests.support import ALICE, BOB, GM, MARA, VEX, make_table
from tests.table.game import VETERAN, Game


def test_the_gm_calls_on_everyone_and_each_answers_from_their_own_sheet():
    game = Game()
    game.gm("call all pool REF + Firearms vs. 5 # take cover")
    assert "Vex to `answer`: REF+Firearms vs 5: take cover" in game.alice("show").text
    rolled = game.alice("answer with Smart pistol").data
    assert (len(rolled["faces"]), rolled["difficulty"], rolled["attempt"]) == (7, 5, "take cover")
    assert "has not called on Vex" in game.refused(ALICE, "answer")
    assert "called for REF+Firearms" in game.refused(BOB, "answer LOG")
    assert "sets the Difficulty" in game.refused(BOB, "answer vs 2")
    assert len(game.bob("answer REF+Firearms").data["faces"]) == 6 and game.state.calls == ()


def test_a_call_can_leave_the_pool_to_the_player_and_be_withdrawn():
    game = Game()
    game.gm("call alice, Mara pool vs 4")
    assert "left the pool to you" in game.refused(ALICE, "answer")
    assert game.alice("answer LOG+Firearms").data["formula"] == "LOG+Firearms"
    game.gm("call cancel Mara")
    assert "No call is waiting" in game.refused(GM, "call cancel")


def test_a_skill_that_only_one_runner_has_can_be_called_from_all():
    game = Game(vex=replace(VEX, skills={"Juggling": 3}))
    game.gm("call all pool REF+Juggling vs 4")
    assert [len(answer("answer").data["faces"]) for answer in (game.alice, game.bob)] == [7, 4]


@pytest.mark.parametrize(
    "call", ["pool 5 vs 4", "pool REF+Firearms+1 vs 4", "tags Old rig vs 2", "tags vs 2 dare"]
)
def test_nothing_in_a_call_is_silently_dropped(call):
    assert "A call sets no dice" in Game().refused(GM, f"call Vex {call}")


def test_the_gm_goes_over_the_tags_before_they_are_rolled():
    game = Game()
    game.gm("call Vex tags vs 2 review")
    assert "Name only those" in game.refused(ALICE, "answer Old rig dare")
    game.alice("answer Quick hands, Old rig, Shortcuts")
    assert "still going over" in game.refused(ALICE, "answer")
    game.gm("call strike Vex Old rig", "call add Vex Reckless", "call approve Vex")
    assert "The GM approved" in game.refused(ALICE, "answer Quick hands, Old rig")
    rolled = game.alice("answer dare").data
    assert (rolled["tags"], len(rolled["faces"]), game.vex.energy) == (["Quick hands", "Shortcuts"], 1, 1)
    assert len(game.log(BOB)) == 2


def test_a_secret_call_and_its_answer_are_not_seen_by_others():
    game = Game()
    game.gm("call Vex tags vs 1 secret")
    game.alice("answer Old rig faces 1")
    assert game.log(BOB) == [] and game.tokens == (0, 0)
    game.gm("reveal")
    assert game.tokens == (1, 2)


def test_a_team_attack_is_joined_from_each_seat_and_rolled_as_one():
    game = Game()
    assert "costs a Positive Token" in game.refused(ALICE, "team start Old rig vs 3")
    game.gm("tokens positive +1")
    game.alice("team start Quick hands, Old rig vs 3 # bring the gate down")
    assert "two characters or more" in game.refused(ALICE, "team roll")
    assert "still gathering" in game.refused(BOB, "team start Big vs 1")
    assert "only your Tags" in game.refused(BOB, "team join Big +2")
    game.bob("team join Steady aim, Big, Bad knee")
    assert all("who leads" in game.refused(BOB, line) for line in ("team roll", "team cancel"))
    rolled = game.alice("team roll dare faces 8 8 6")
    assert (rolled.seen.who, rolled.data["success"], game.tokens) == ("Vex and Mara", True, (1, 0))
    assert (game.vex.cool, game.mara.cool, game.mara.energy, game.state.teams) == (1, 1, 1, ())
    game.alice("mark all")
    game.bob("mark Big")
    assert game.tags("potential") == {"Quick hands", "Old rig", "Big"}
    assert "Team Attack" in game.bob("log by Mara kind roll").text


@pytest.mark.parametrize(("members", "cap"), [(2, 7), (3, 8), (4, 9), (5, 9)])
def test_each_member_after_the_first_raises_the_cap_up_to_three(members, cap):
    crew = [replace(MARA, name=f"Twin{number}") for number in range(1, members)]
    game = Game(table=make_table("netghosts", characters=[VETERAN, *crew]))
    game.gm("tokens positive +1", "as Vex team start Bites, Tiny, Vault, Courier, Old rig vs 2")
    game.gm(*(f"as {one.name} team join Bodyguard, Steady aim, Big" for one in crew))
    assert len(game.gm("team roll").data["faces"]) == cap


def test_anyone_can_ask_the_odds_of_the_whole_team_attack():
    game = Game()
    game.gm("tokens positive +1", "as Vex team start Old rig vs 2")
    assert game.bob("team odds Steady aim, Big").data == game.bob("odds tags 3 vs 2").data
    assert game.gm("team odds").data == game.gm("odds tags 1 vs 2").data
    game.bob("team join Big")
    assert game.alice("team odds dare").data == game.alice("odds tags 2 vs 2 dare").data
    assert game.bob("team odds Steady aim").data == game.bob("odds tags 2 vs 2").data


def test_a_team_attack_checks_its_tags_and_its_cost_again_when_rolled():
    game = Game()
    game.gm("tokens positive +1", "as Vex team start Old rig vs 1", "as Mara team join Big")
    assert "costs 2 Positive Tokens" in game.refused(ALICE, "team roll overpowered")
    game.gm("as Mara break Big")
    assert "Big is Broken" in game.refused(ALICE, "team roll")
    game.bob("team leave")
    game.alice("team cancel")
    assert (game.state.teams, game.tokens) == ((), (1, 0))
