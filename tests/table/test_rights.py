import pytest

from nullpoint_tui.table.registry import COMMANDS
from tests.support import ALICE, BOB
from tests.table.game import ALL_MOVES, GM_MOVES, VETERAN, Game, moves


@pytest.mark.parametrize("name", [name for name, one in COMMANDS.items() if one.gm])
def test_a_gms_command_is_refused_to_a_player(name):
    game = Game()
    assert (
        game.refused(ALICE, name) == game.refused(ALICE, f"as Vex {name}") == f"Only the GM can use `{name}`."
    )


def test_a_player_cannot_make_the_moves_of_a_gm():
    game = Game(vex=VETERAN)
    game.gm("meter Alarm +1", "meter Dawn +1")
    for line in GM_MOVES:
        assert line.startswith("roll") or "Only the GM" in game.refused(ALICE, line)


@pytest.mark.parametrize(
    "line", ["Alarm -1", "Alarm remove", "Luck +1 on party", "Harm +1 on Mara", "X hidden"]
)
def test_a_player_changes_only_the_open_meters_on_their_own_character(line):
    game = Game()
    game.gm("meter Alarm +1")
    assert "Only the GM" in game.refused(ALICE, f"meter {line}")


@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_a_player_types_changes_another_players_character(seed):
    game = Game(vex=VETERAN)
    game.gm(
        "tokens positive +9",
        "meter Heat +2 on Vex",
        "call Vex tags vs 2",
        "as Vex roll tags Bites vs 1 faces 4",
    )

    def alices():
        meters = [meter for meter in game.state.meters if meter.owner == "Vex"]
        return (
            game.vex,
            meters,
            game.state.calls,
            [one for one in game.state.offers if one.character == "Vex"],
        )

    before = alices()
    for _, line in moves(seed, 200, [*ALL_MOVES, *[(BOB, "undo"), (BOB, "redo")] * 5]):
        game.attempt(BOB, f"as Vex {line}")
        game.attempt(BOB, line)
        assert alices() == before, line
    assert game.table.store.last_id > 20
