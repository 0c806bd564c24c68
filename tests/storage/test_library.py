import stat
import unicodedata
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nullpoint_tui import shipped
from nullpoint_tui.errors import Refusal
from nullpoint_tui.opening import open_table, read_table
from nullpoint_tui.storage import backups, lock
from nullpoint_tui.storage.library import Library, saves_folder
from nullpoint_tui.storage.naming import slug
from nullpoint_tui.storage.seats import SeatFile
from nullpoint_tui.table.state import new_campaign
from tests.storage.campaigns import contents, edit, ids, play, start, state


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "saves")


@pytest.fixture
def folder(tmp_path):
    return start(tmp_path, "runner random", "scene Docks", "tokens positive +2")


def test_the_saves_folder_is_the_option_then_the_variable_then_here_then_the_users(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / name)
    monkeypatch.delenv("NULLPOINT_SAVES", raising=False)
    assert saves_folder(None) == tmp_path / "nullpoint" / "saves"
    (tmp_path / "saves").mkdir()
    assert saves_folder(None) == Path("saves")
    monkeypatch.setenv("NULLPOINT_SAVES", "elsewhere")
    assert (saves_folder(None), saves_folder(Path("given"))) == (Path("elsewhere"), Path("given"))


@given(st.text(max_size=80))
def test_a_folder_name_is_one_short_visible_step(name):
    made = slug(name)
    assert 0 < len(made.encode()) <= 120 and not set(made) & set("./\\_\0 ") and made[0] != "-"


@pytest.mark.parametrize(
    "name", ["../../out", "/etc/passwd", "..", "packs", "_archive", "夜の街", "🎲", "A" * 80]
)
def test_any_name_stays_inside_and_is_found_again(library, name):
    folder = library.create(new_campaign(name))
    assert folder.parent == library.folder and folder.name not in ("packs", "_archive")
    assert (library.find(name), state(folder).name) == (folder, name)


def test_case_and_accents_name_the_same_campaign(library):
    folder = library.create(new_campaign("Café Noir"))
    for spelling in ("CAFÉ NOIR", unicodedata.normalize("NFD", "café  noir "), "Café-Noir"):
        assert library.find(spelling) == folder
        with pytest.raises(Refusal, match="already"):
            library.create(new_campaign(spelling))


def test_different_names_with_one_folder_name_both_live(library):
    folders = [library.create(new_campaign(name)) for name in ("Run!", "Run?")]
    assert [library.find("run!"), library.find("run?")] == folders and len(set(folders)) == 2


def test_a_path_finds_only_what_is_in_the_library(library, folder, tmp_path):
    assert library.find(f"{folder}/") == library.find(str(folder / "campaign.toml")) == folder
    with pytest.raises(Refusal, match="--saves"):
        Library(tmp_path / "other").find(str(folder))
    for name in ("", ".", "../saves/night-market", "x" * 5000, "a\0b"):
        with pytest.raises(Refusal, match="no campaign"):
            library.find(name)
    with pytest.raises(Refusal, match="Did you mean Night Market"):
        library.find("nite market")


def test_a_broken_campaign_is_listed_beside_the_others(library, folder):
    broken = library.create(new_campaign("Other"))
    edit(broken / "campaign.toml", "[tokens]", "[tokens")
    (library.folder / "packs").mkdir()
    (library.folder / "notes.txt").touch()
    bad, good = sorted(library.listing(), key=lambda summary: not summary.problem)
    assert (good.name, good.scene, good.characters, good.session) == ("Night Market", "Docks", 1, 1)
    assert "line" in bad.problem and bad.recoverable and library.find("Other") == broken


def test_everything_is_private(library, folder):
    for path in [folder, *folder.rglob("*")]:
        assert not stat.S_IMODE(path.stat().st_mode) & 0o077, path


def test_rename_moves_the_folder_and_keeps_the_log(library, folder):
    renamed = library.rename(folder, "Dawn Raid")
    assert renamed == library.find("dawn raid") == library.folder / "dawn-raid" and not folder.exists()
    assert ids(renamed) == [1, 2, 3, 4]
    assert state(library.rename(renamed, "DAWN RAID")).name == "DAWN RAID"


def test_a_duplicate_has_the_log_and_packs_but_no_seats(library, folder):
    SeatFile(folder).invite("alice")
    (folder / "packs").mkdir()
    (folder / "packs" / "docks.toml").write_text("version = 1\n")
    with open_table(folder):
        copy = library.duplicate(folder, "Copy")
    assert set(contents(copy)) == {
        "campaign.toml",
        ".last-good.toml",
        "journal/000001.toml",
        "packs/docks.toml",
    }
    play(copy, "undo")
    assert (state(copy).tokens.positive, state(folder).tokens.positive) == (0, 2)


def test_archive_and_back(library, folder):
    before = contents(folder)
    library.archive(folder)
    assert library.listing() == []
    with pytest.raises(Refusal, match="unarchive"):
        library.find("Night Market")
    newer = library.create(new_campaign("Night Market"))
    back = library.unarchive(library.archived.find("night market"))
    assert back != newer and contents(back) == before and library.find(back.name) == back


def test_the_demo_is_a_copy_that_is_kept(library, tmp_path, monkeypatch):
    example = start(tmp_path / "shipped", "tokens positive +2")
    monkeypatch.setattr(shipped, "EXAMPLE_CAMPAIGN", example)
    before = contents(example)
    assert play(library.demo(), "tokens positive +1") == []
    assert state(library.demo()).tokens.positive == 3 and contents(example) == before


def test_a_second_writer_is_told_who_and_how_while_readers_read(library, folder, monkeypatch):
    monkeypatch.setattr(lock, "PATIENCE", 0)
    with open_table(folder, purpose="serve") as table:
        table.store.advertise("Join with `ssh -p 2222 gm@localhost`.")
        for attempt in (
            play,
            library.archive,
            lambda f: library.rename(f, "X"),
            lambda f: library.restore(f, 1),
        ):
            with pytest.raises(lock.InUse, match=r"`nullpoint serve` \(process \d+.*ssh -p 2222"):
                attempt(folder)
        assert read_table(folder).store.state.scene == "Docks"
    assert play(folder, "say free again") == []


def test_a_restore_backs_up_first_and_leaves_the_seats_and_the_log(library, folder):
    play(folder, "session end")
    wanted, number = state(folder), library.backups(folder)[0].number
    play(folder, "runner random", "tokens negative +4")
    SeatFile(folder).invite("alice")
    replaced, seats, log = state(folder), (folder / "seats.toml").read_bytes(), ids(folder)
    library.restore(folder, number)
    assert state(folder) == wanted and ids(folder)[:-1] == log
    assert (folder / "seats.toml").read_bytes() == seats
    library.restore(folder, library.backups(folder)[0].number)
    assert state(folder) == replaced
    play(folder, "undo")
    assert state(folder) == wanted


def test_a_restore_over_a_broken_file_keeps_it(library, folder):
    (folder / "campaign.toml").write_text("oops")
    library.restore(folder, 1)
    assert state(folder).characters == () and (folder / "campaign.broken-1.toml").read_text() == "oops"


def test_backups_come_hourly_and_never_push_out_a_sessions(library, folder, monkeypatch):
    play(folder, "session end")
    monkeypatch.setitem(backups.KEPT, "hourly", 3)
    began = backups.now()
    for half_hours in range(1, 13):
        monkeypatch.setattr(backups, "now", lambda n=half_hours: began + timedelta(minutes=30 * n + 1))
        play(folder, "tokens positive +1")
    kept = library.backups(folder)
    assert [backup.reason for backup in kept] == ["hourly"] * 3 + ["ended"]
    assert kept[0].at - kept[1].at == timedelta(hours=1) and kept[-1].why == "end of session 1"
