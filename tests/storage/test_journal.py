import tomllib
import unicodedata
from datetime import UTC, datetime
from itertools import islice

import msgspec
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from nullpoint_tui.errors import Refusal
from nullpoint_tui.opening import open_table, read_table
from nullpoint_tui.storage import appender, frames, journal
from nullpoint_tui.storage.checking import check
from nullpoint_tui.table.entry import Change, Entry
from nullpoint_tui.table.ports import GM
from nullpoint_tui.text import clean_prose
from nullpoint_tui.versions import TooNew
from tests.storage.campaigns import contents, crash, edit, ids, play, start, state

AT = datetime(2087, 3, 1, tzinfo=UTC)
GAIN = "tokens positive +1"
FORGERY = '"\n[[entry]]\nid = 9\nkind = "undo"\ncheck = "00000000"\n'


@pytest.fixture
def long(tmp_path, monkeypatch):
    monkeypatch.setattr(appender, "FILE_BYTES", 1000)
    return start(tmp_path, *(f"say é line {number}" if number % 5 else GAIN for number in range(1, 41)))


@given(st.text().map(clean_prose))
@example(FORGERY)
@example("a key with a space at its end, \\ ")
def test_any_text_stays_inside_its_frame(text):
    entry = Entry(1, AT, "say", 1, text=text, changes=(Change(("notes", text), after={text: [text]}),))
    data = frames.frame(entry)
    (piece,) = frames.last_first(data)
    assert frames.parse_entries([frames.unseal(piece)[0]]) == [entry]
    assert tomllib.loads(data.decode())["entry"][0].get("text", "") == text


def test_escape_codes_in_a_strangers_journal_are_removed(tmp_path):
    folder = start(tmp_path, "say hello")
    with (folder / "journal" / "000001.toml").open("ab") as file:
        for number, text in enumerate(["a\x1b[2Jb", "a\x9b[2Jb", "a\u202e[2Jb"], 2):
            file.write(frames.frame(Entry(number, AT, "say", 1, text=text)))
    store = read_table(folder).store
    assert [entry.text for entry in islice(store.backward(), 3)] == ["a[2Jb"] * 3


def test_the_last_entry_cut_at_any_byte_is_whole_or_absent(tmp_path):
    folder = start(tmp_path, GAIN)
    path = folder / "journal" / "000001.toml"
    whole = len(path.read_bytes())
    crash(folder, "tokens positive +12 für Ümit")
    files, data, parsing = contents(folder), path.read_bytes(), 0
    for length in range(whole, len(data) + 1):
        for name in ("campaign.toml", ".last-good.toml"):
            (folder / name).write_bytes(files[name])
        path.write_bytes(data[:length])
        kept = length >= len(data) - 1
        parsing += not kept and data[:length].endswith(b"\n")
        assert state(folder).tokens.positive == (13 if kept else 1)
        play(folder, GAIN)
        assert state(folder).tokens.positive == (14 if kept else 2)
        assert [entry["id"] for entry in tomllib.loads(path.read_text())["entry"]] == [1, 2, 3][: 2 + kept]
    assert parsing > 5


def test_zeros_left_by_a_power_cut_are_set_aside(tmp_path):
    folder = start(tmp_path, GAIN)
    with (folder / "journal" / "000001.toml").open("ab") as file:
        file.write(bytes(300))
    assert "unfinished" in play(folder, GAIN)[0]
    assert (folder / "journal" / "000001.unfinished-1.txt").read_bytes() == bytes(300)
    assert ids(folder) == [1, 2]


def test_files_roll_over_and_read_as_one_log(long):
    files = sorted((long / "journal").iterdir())
    assert len(files) > 3 and all(tomllib.loads(file.read_text())["version"] == 1 for file in files)
    assert ids(long) == list(range(1, 41))
    assert [entry.id for entry in read_table(long).store.forward(["tokens"])] == list(range(5, 41, 5))


def test_opening_and_a_glance_read_only_the_newest_file(long, monkeypatch):
    play(long, "say one", "say two")
    read, real = set(), journal.read_file
    monkeypatch.setattr(journal, "read_file", lambda path: read.add(path) or real(path))
    with open_table(long) as table:
        assert next(table.store.backward()).id == 42
    assert read == {max((long / "journal").iterdir())}


def test_the_cache_and_the_files_join_up_while_play_goes_on(long, monkeypatch):
    monkeypatch.setattr("nullpoint_tui.storage.store._CACHED", 8)
    with open_table(long) as table:
        for last in range(40, 55):
            reading = table.store.backward()
            first = [entry.id for entry in islice(reading, last % 12 + 1)]
            table.run(GM, GAIN)
            assert first + [entry.id for entry in reading] == list(range(last, 0, -1))
    assert table.notices == []


def test_a_reader_keeps_to_the_moment_it_opened(long):
    reader = read_table(long)
    play(long, GAIN)
    assert next(reader.store.backward()).id == [*reader.store.forward()][-1].id == 40
    with pytest.raises(Refusal, match="reading only"):
        reader.run(GM, GAIN)


@pytest.mark.parametrize(
    "save",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: unicodedata.normalize("NFD", data.decode()).encode(),
        lambda data: data.rstrip(),
        lambda data: data.replace(b"\n\n", b"\n"),
        lambda data: data.replace(b"\n\n", b"\n\n# a remark\n\n") + b"\n\n",
    ],
    ids=["crlf", "bom", "decomposed", "no last newline", "no blank lines", "comments"],
)
def test_files_that_went_through_an_editor_read_whole(long, save):
    crash(long, GAIN)
    before = list(read_table(long).store.forward())
    for path in (long / "journal").iterdir():
        path.write_bytes(save(path.read_bytes()))
    assert play(long, GAIN) == []
    table = read_table(long)
    assert list(table.store.forward())[:-1] == before and ids(long) == list(range(1, 43))
    assert (table.store.state.tokens.positive, table.notices) == (10, [])


@pytest.mark.parametrize(
    ("old", "new"), [("line 7", "line 8"), ("[[entry]]\nid = 7\n", "[[entyr]]\nid = 7\n")]
)
def test_damage_in_the_middle_is_reported_and_kept(long, old, new):
    (path,) = (path for path in (long / "journal").iterdir() if old in path.read_text())
    edit(path, old, new)
    damaged = path.read_bytes()
    play(long, GAIN)
    assert ids(long) == [number for number in range(1, 42) if number != 7]
    assert path.read_bytes() == damaged
    with pytest.raises(Refusal, match=rf"(?s){path.name} is damaged.*lacks entry 7\."):
        check(long)


def test_damage_to_the_newest_entry_is_not_taken_for_a_cut(tmp_path):
    folder = start(tmp_path, "say one", "say two")
    edit(folder / "journal" / "000001.toml", "two", "too")
    assert "damaged" in play(folder, "say three")[0]
    assert "too" in (folder / "journal" / "000001.toml").read_text()
    assert ids(folder) == [1, 3]


def test_a_newest_file_that_cannot_be_read_is_left_alone(tmp_path):
    folder = start(tmp_path, GAIN, GAIN)
    path = folder / "journal" / "000001.toml"
    path.write_bytes(mangled := path.read_bytes().replace(b"\n", b"\r"))
    assert "damaged" in play(folder, GAIN)[0]
    assert (path.read_bytes(), ids(folder), state(folder).tokens.positive) == (mangled, [3], 3)


def test_a_missing_file_is_reported(long):
    (long / "journal" / "000002.toml").unlink()
    table = read_table(long)
    assert len(list(table.store.forward())) < 40
    assert "lacks entries" in table.notices[0]


def test_a_file_replaced_under_an_open_table_still_gets_the_entries(tmp_path):
    folder = start(tmp_path, GAIN)
    path = folder / "journal" / "000001.toml"
    with open_table(folder) as table:
        data = path.read_bytes()
        path.unlink()
        path.write_bytes(data.replace(b"\n", b"\r\n"))
        table.run(GM, GAIN)
    assert ids(folder) == [1, 2]


def test_links_in_a_campaign_never_lead_the_writer_to_other_files(tmp_path):
    folder, other = start(tmp_path, GAIN), tmp_path / "diary.txt"
    other.write_text("mine")
    for name in (".holder", ".last-good.toml"):
        (folder / name).unlink(missing_ok=True)
        (folder / name).symlink_to(other)
    play(folder, GAIN)
    (folder / "journal" / "000002.toml").symlink_to(other)
    with pytest.raises(Refusal, match="a link"):
        play(folder, GAIN)
    assert other.read_text() == "mine"


def test_a_newer_journal_is_refused_untouched(tmp_path):
    folder = start(tmp_path, GAIN)
    edit(folder / "journal" / "000001.toml", "version = 1", "version = 2")
    before = contents(folder)
    with pytest.raises(TooNew, match="version 2"):
        play(folder, GAIN)
    assert contents(folder) == before


def test_what_is_written_is_what_is_read(tmp_path):
    folder = start(tmp_path)
    with open_table(folder) as table:
        for command in ("runner random", "roll tags 4 vs 2 # 跳", "secret roll 3d6!", "note hm", "undo"):
            table.run(GM, command)
        written = list(table.store.backward())
    assert msgspec.to_builtins(list(read_table(folder).store.backward())) == msgspec.to_builtins(written)
