"""A search skips entries without parsing them, and must find just what reading them all would."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from nullpoint_tui.opening import open_table
from nullpoint_tui.storage import frames
from nullpoint_tui.storage.library import Library
from nullpoint_tui.table import history
from nullpoint_tui.table.reports import entry_line
from nullpoint_tui.table.state import new_campaign
from tests.support import ALICE, GM, MARA
from tests.table.game import VETERAN, Game, moves, script

EVERY_TELLING = script("""
    roll pool 2 vs 4 faces 1 1; roll pool 1 vs 4 faces 2; roll pool 1 vs 4 faces 5
    roll pool 2 vs 4 faces 5 5; roll pool 5 vs 4 faces 5 5 5 5 5; roll 4d6kh3; roll tags 0 vs 1
    tokens positive +9; roll tags 3 vs 1 faces 8 8 8; as Vex roll tags Old rig, Owes the guild vs 2
    as Vex roll tags Bites, Tiny vs 2 dare faces 7 7; as Vex roll tags Bites vs 2 dare faces 2
    roll tags 1 vs 1 overpowered; as Vex roll tags Tiny, Vault vs 1 overclock faces 1 1
    as Vex team start Bites vs 2; as Mara team join Big; team roll
    call Vex pool REF vs 4 hidden; as Vex answer; secret roll d6; note Straße; whisper alice "ＮÉON’s" \\ ﬁre
    say ΟΔΟΣ 影の中; undo; say gone; undo; redo; meter Doom +1 hidden
""")


@pytest.fixture
def table(tmp_path):
    folder = Library(tmp_path).create(replace(new_campaign("Search"), characters=(VETERAN, MARA)))
    with open_table(folder, dice=Random(1)) as table:
        table.run(GM, "invite alice")
        yield table


@pytest.mark.parametrize("seat", [GM, ALICE], ids=["gm", "alice"])
def test_every_word_of_the_log_is_found_wherever_it_stands(table, seat):
    game = Game(table=table)
    game.gm(*EVERY_TELLING)
    for move in moves(1, 60):
        game.attempt(*move)
    log = list(history.newest_first(table.store, seat))
    words = {word for seen in log for word in entry_line(seen).split()}
    for word in words | {"STRASSE", "néon's", "fire", "οδοσ", "NE\u0301ON", "gone undone", "rig success"}:
        wanted = history.Search(word)
        assert list(history.search(table.store, seat, wanted)) == list(filter(wanted.matches, log)), word
    assert len({re.sub(r"\W|\d", "", word) for word in words}) > 100
    assert table.notices == []


def test_entries_that_cannot_match_are_not_parsed(table, monkeypatch):
    Game(table=table).gm("say the Zeppelin docks", *["roll 2d6"] * 30)
    parsed = []
    parse = frames.parse_entries
    monkeypatch.setattr(frames, "parse_entries", lambda bodies: parsed.extend(bodies) or parse(bodies))
    [found] = history.search(table.store, GM, history.Search("zeppelin"))
    assert (found.text, len(parsed)) == ("the Zeppelin docks", 1)
