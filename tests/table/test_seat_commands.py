import pytest

from nullpoint_tui.errors import Refusal
from nullpoint_tui.storage.credentials import code_matches
from nullpoint_tui.storage.seats import SeatFile
from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.table import Presence
from nullpoint_tui.words import Words
from tests.support import ALICE, BOB, GM, VEX, make_table


@pytest.fixture
def table(tmp_path):
    (tmp_path / "table").mkdir()
    table = make_table(characters=[VEX])
    table.roster = SeatFile(tmp_path / "table")
    table.roster.invite("alice")
    return table


def test_an_invite_shows_the_way_in_and_stays_out_of_the_log(table):
    reply = table.run(GM, "INVITE Cleo GM")
    assert table.seat("cleo") == Seat("cleo", gm=True)
    assert code_matches(reply.data["code"], table.roster.accounts()["cleo"].code_hash)
    assert all(reply.data[part] in reply.text for part in ("ssh", "code", "fingerprint"))
    assert table.store.entries == []


@pytest.mark.parametrize("line", ["invite cleo", "reissue alice", "revoke alice", "key add ssh-ed25519 x"])
def test_completion_and_a_typo_change_no_seat(table, line):
    before = table.roster.path.read_bytes()
    table.rehearse(GM, Words(line))
    with pytest.raises(Refusal):
        table.run(GM, f"{line} gm now")
    assert table.roster.path.read_bytes() == before


@pytest.mark.parametrize("line", ["invite cleo gm", "reissue alice", "revoke alice", "listen network"])
def test_seats_are_the_gms_to_manage(table, line):
    with pytest.raises(Refusal, match="Only the GM"):
        table.run(ALICE, line)


def test_seats_says_who_is_connected(table):
    table.run(GM, "invite bob")
    table.join(Presence(BOB, lambda seen: None))
    table.join(Presence(ALICE._replace(borrowed=True), lambda seen: None))
    assert table.run(BOB, "seats").text.splitlines() == [
        "gm: GM, away",
        "alice: player, away, plays Vex",
        "bob: player, connected",
    ]


def test_a_revoke_keeps_the_seats_characters(table):
    table.run(GM, "revoke Alice")
    assert (list(table.seats()), table.store.state.characters) == (["gm"], (VEX,))


def test_listen_needs_a_server_and_key_remove_a_key(table):
    with pytest.raises(Refusal, match="not being hosted"):
        table.run(GM, "listen network")
    with pytest.raises(Refusal, match="has 0 keys"):
        table.run(ALICE, "key remove 1")
