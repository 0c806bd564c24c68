from nullpoint_tui.ui.lobby import LobbyApp
from tests.support import ALICE, GM


def test_picker(snap_compare, library, size):
    assert snap_compare(LobbyApp(library), terminal_size=size)
    assert [one.characters for one in library.listing()] == [4]


def test_wizard(looks_right, table):
    assert looks_right("1", "down", "down", "enter", "down")
    assert table.view(GM).drafts[0].choices.origin == "Heap"


def test_sheet(looks_right, table):
    assert looks_right("2", *["down"] * 6, "+")
    assert table.view(GM).characters[0].standing == 3


def test_tray(looks_right, table):
    assert looks_right("3", "k", "space", "down", "space", "down", "space", "f", *"8 8 1", "enter")
    assert table.view(GM).tokens.positive == 2


def test_facilitator_panel(looks_right, table):
    assert looks_right("down", "+")
    assert table.view(GM).tokens.negative == 4


def test_a_players_table(looks_right, table):
    for line in ("invite alice", "give Mara alice", "call Mara tags vs 3 hidden # hold the stairwell"):
        table.run(GM, line)
    assert looks_right("4", seat=ALICE)
    assert [npc.name for npc in table.view(ALICE).npcs] == ["Hound Drone"]


def test_log(looks_right, table):
    assert looks_right("5", "u")
    assert not any(tag.potential for card in table.view(GM).characters[0].cards for tag in card.tags)
