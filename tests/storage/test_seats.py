import re
import stat
from concurrent.futures import ThreadPoolExecutor

import asyncssh
import pytest

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.storage.credentials import code_matches, hash_code
from nullpoint_tui.storage.seats import SeatFile
from nullpoint_tui.table.ports import Doorway, Seat


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "table").mkdir()
    return tmp_path / "table"


@pytest.fixture
def roster(folder):
    return SeatFile(folder)


def new_key(comment="me@laptop"):
    key = asyncssh.generate_private_key("ssh-ed25519", comment)
    return key, key.export_public_key().decode()


def test_a_code_is_kept_only_as_a_salted_hash_in_a_private_file(roster):
    code = roster.invite("alice").code
    assert re.fullmatch(r"([2-9a-hjkmnp-tv-z]{4}-){2}[2-9a-hjkmnp-tv-z]{4}", code)
    assert code.replace("-", "") not in roster.path.read_text().replace("-", "")
    assert stat.S_IMODE(roster.path.stat().st_mode) == 0o600
    assert hash_code(code) != hash_code(code)


@pytest.mark.parametrize("typed", ["k7mq-x4tw-9hdn", "K7MQ X4TW 9HDN", " k7mqx4tw9hdn\n", "ｋ7mq–x4tw–9hdn"])
def test_a_code_is_accepted_however_it_is_typed(typed):
    assert code_matches(typed, hash_code("k7mq-x4tw-9hdn"))


@pytest.mark.parametrize("typed", ["", "k7mq-x4tw-9hd", "k7mq-x4tw-9hdm", "é"])
def test_another_code_is_not(typed):
    assert not code_matches(typed, hash_code("k7mq-x4tw-9hdn"))


def test_names_are_folded_and_never_doubled(roster):
    assert roster.invite(" Alice ").seat == Seat("alice")
    with pytest.raises(Refusal, match="already has a seat"):
        roster.invite("ALICE")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("Zoë", "zoe"), ("Mary Ann", "mary-ann"), ("-v", "v"), ("a;b", "a-b"), ("@gm", "gm"), ("", "alice")],
)
def test_a_name_that_ssh_or_a_shell_would_misread_is_refused(roster, typed, offered):
    with pytest.raises(Refusal, match=f"Try {offered}\\."):
        roster.invite(typed)
    assert roster.seats() == []


def test_the_seat_gm_is_always_a_gms(roster):
    with pytest.raises(Refusal, match="always a GM's"):
        roster.invite("GM")
    assert roster.invite("gm", gm=True).seat == Seat("gm", gm=True)


def test_a_reissue_ends_the_old_code_and_keys(roster):
    old = roster.invite("alice", gm=True, keys=new_key()[1]).code
    new = roster.reissue("Alice")
    hashed = roster.accounts()["alice"].code_hash
    assert (code_matches(old, hashed), code_matches(new.code, hashed)) == (False, True)
    assert (roster.keys("alice"), new.seat.gm) == ([], True)


def test_changes_by_another_process_are_seen(roster, folder):
    assert roster.seats() == []
    SeatFile(folder).invite("alice")
    assert roster.seats() == [Seat("alice")]
    assert roster.accounts() is roster.accounts()
    SeatFile(folder).revoke("alice")
    assert roster.seats() == []


def test_invites_made_at_once_are_all_kept(roster, folder):
    names = [f"seat{number}" for number in range(6)]
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda name: SeatFile(folder).invite(name), names))
    assert sorted(roster.accounts()) == names


def test_keys_are_read_as_people_save_them(roster):
    key, line = new_key("my\x1b[31m laptop")
    roster.invite("alice", keys=f"\ufeff# mine\r\n\r\n  {line.strip()}  \r\n{line}")
    [kept] = roster.keys("alice")
    assert (kept.fingerprint, kept.comment) == (key.get_fingerprint(), "my[31m laptop")


def test_a_keys_comment_may_be_in_any_script(roster):
    key, line = new_key("laptop")
    roster.invite("alice", keys=line.replace("laptop", "zoë@ноутбук"))
    [kept] = roster.keys("alice")
    assert (kept.fingerprint, kept.comment) == (key.get_fingerprint(), "zoë@ноутбук")


def test_a_key_saved_by_puttygen_is_read(roster):
    key, _ = new_key("laptop")
    roster.invite("alice", keys=key.export_public_key("rfc4716").decode().replace("\n", "\r\n"))
    [kept] = roster.keys("alice")
    assert (kept.fingerprint, kept.comment) == (key.get_fingerprint(), "laptop")


@pytest.mark.parametrize("text", ["hello", "ssh-ed25519 AAAA", "ssh-ed25519 é", "ssh-rsa AAAAB3NzaC1yc2E="])
def test_what_is_not_a_key_is_refused(roster, text):
    with pytest.raises(Refusal, match="not a public key"):
        roster.invite("alice", keys=text)
    assert roster.seats() == []


def test_a_private_key_is_refused(roster):
    with pytest.raises(Refusal, match="That is a private key"):
        roster.invite("alice", keys=new_key()[0].export_private_key().decode())


def test_the_number_of_keys_is_limited(roster):
    roster.invite("alice", keys="".join(new_key()[1] for _ in range(limits.SEAT_KEYS)))
    with pytest.raises(Refusal, match="up to 20 keys"):
        roster.add_keys("alice", new_key()[1])


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[[seats", "not valid TOML"),
        ("version = 2\nfuture = 1", "newer"),
        ('version = 1\n[[seats]]\nname = "a"', "code_hash is missing"),
        ('version = 1\n[[seats]]\nname = "a b"\ncode_hash = ""', "cannot name a seat"),
    ],
)
def test_a_damaged_file_is_named_and_never_overwritten(roster, text, problem):
    roster.invite("alice")
    assert roster.seats() == [Seat("alice")]
    roster.path.write_text(text)
    with pytest.raises(Refusal, match=f"seats.toml.*{problem}"):
        roster.invite("bob")
    assert (roster.seats(), roster.path.read_text()) == ([Seat("alice")], text)


def test_campaigns_in_one_folder_share_a_private_host_key(roster, tmp_path):
    (tmp_path / "other").mkdir()
    assert roster.doorway() == SeatFile(tmp_path / "other").doorway()
    assert stat.S_IMODE((tmp_path / ".ssh_host_key").stat().st_mode) == 0o600


def test_a_damaged_host_key_is_not_replaced(roster, tmp_path):
    (tmp_path / ".ssh_host_key").write_text("oops")
    with pytest.raises(Refusal, match="not a usable host key"):
        roster.doorway()


def test_where_a_server_listens_is_believed_only_while_it_runs(roster, folder):
    published = Doorway("SHA256:x", "127.0.0.1", 4000, "machine")
    with roster.door.hosted():
        roster.door.publish(published)
        assert SeatFile(folder).doorway() == published
    assert SeatFile(folder).doorway()[2:] == (2222, "nobody")
