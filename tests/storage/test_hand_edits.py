import os
import shutil
import tomllib
import unicodedata

import pytest

from nullpoint_tui.errors import Refusal
from nullpoint_tui.opening import open_table, read_table
from nullpoint_tui.storage.journal import Journal
from nullpoint_tui.storage.library import Library
from nullpoint_tui.storage.loading import Broken
from nullpoint_tui.table.ports import GM
from nullpoint_tui.versions import TooNew
from tests.storage.campaigns import contents, crash, edit, files_kept, ids, play, start, state


@pytest.fixture
def folder(tmp_path):
    return start(tmp_path, "runner random", "scene Café", "tokens positive +2", "meter Heat +1")


@pytest.fixture
def file(folder):
    return folder / "campaign.toml"


def test_the_file_is_fit_to_edit(file):
    text = file.read_text()
    assert text.startswith("# ") and next(iter(tomllib.loads(text))) == "version"
    assert "\n[[characters]]\nname = " in text and "\n[[meters]]\n" in text and "npcs" not in text


def test_an_edit_while_closed_is_honoured_and_backed_up(folder, file):
    edit(file, "positive = 2", "positive = 7  # a gift")
    assert "hand edit" in play(folder)[0]
    assert "# a gift" in file.read_text()
    assert play(folder, "tokens positive +1") == []
    assert state(folder).tokens.positive == 8
    (backup,) = (one for one in Library(folder.parent).backups(folder) if one.reason == "edit")
    assert "positive = 2" in backup.path.read_text()


def test_an_edit_while_open_is_kept_and_can_be_taken_up(folder, file):
    with open_table(folder) as table:
        edit(file, "Café", "Docks")
        edited = file.read_bytes()
        table.run(GM, "tokens positive +1")
    kept = folder / "campaign.edited-1.toml"
    assert kept.read_bytes() == edited and kept.name in table.notices[0]
    assert state(folder).scene == "Café"
    shutil.copy(kept, file)
    assert (state(folder).scene, state(folder).tokens.positive) == ("Docks", 3)


def test_an_edit_while_open_but_idle_is_left_for_next_time(folder, file):
    with open_table(folder):
        edit(file, "Café", "Docks")
    assert state(folder).scene == "Docks"


def test_an_edit_after_a_crash_wins_where_it_clashes_and_the_rest_is_replayed(folder, file):
    crash(folder, "meter Heat +2", "tokens negative +3")
    edit(file, "\nvalue = 1", "\nvalue = 9")
    news = play(folder)
    assert "heat › value" in news[0] and "Backup" in news[1]
    assert (state(folder).meters[0].value, state(folder).tokens.negative) == (9, 3)
    assert play(folder) == []


def test_an_edit_that_later_actions_make_unsound_is_refused(folder, file):
    crash(folder, "meter Alarm +1")
    edit(file, "[[meters]]", '[[meters]]\nname = "Own"\nvalue = 1\nowner = "nobody"\n\n[[meters]]')
    with pytest.raises(Broken, match="nobody"):
        play(folder)
    Library(folder.parent).recover(folder)
    assert [meter.name for meter in state(folder).meters] == ["Heat", "Alarm"]


def test_an_older_file_put_back_by_a_sync_loses_nothing_not_even_a_restore(folder, file):
    with files_kept(file):
        play(folder, "tokens positive +5")
        Library(folder.parent).restore(folder, 1)
        play(folder, "scene Roof")
        expected = state(folder)
    os.utime(folder / ".last-good.toml", (0, 0))
    [news] = play(folder)
    assert "older copy, so the 3 actions" in news and "nullpoint backups" in news
    assert state(folder) == expected
    assert play(folder) == []


def test_a_reader_that_overtakes_a_save_sees_no_edit(folder, file, monkeypatch):
    with files_kept(file):
        play(folder, "tokens positive +1")
    os.utime(file, (0, 0))
    backward = Journal.backward

    def then_another_action(journal, before=None):
        entries = list(backward(journal, before))
        monkeypatch.undo()
        play(folder, "tokens positive +1")
        return iter(entries)

    monkeypatch.setattr(Journal, "backward", then_another_action)
    table = read_table(folder)
    assert (table.store.state.tokens.positive, table.notices) == (3, [])


def test_owners_and_seats_may_be_typed_in_any_case(folder, file):
    play(folder, "invite alice")
    name = state(folder).characters[0].name
    edit(file, 'seat = "gm"', 'seat = "Alice"')
    with file.open("a") as text:
        text.write('[[handouts]]\nname = "Map"\ntext = "X marks it."\nseats = ["ALICE"]\n')
        for owner in ("Scene", "PARTY", name.upper()):
            text.write(f'[[meters]]\nname = "Mood"\nvalue = 1\nowner = "{owner}"\n')
    table = read_table(folder)
    view = table.view(table.seat("alice"))
    assert [meter.owner for meter in view.meters[1:]] == ["scene", "party", name]
    assert (view.handouts[0].name, view.characters[0].seat) == ("Map", "alice")


def test_a_file_without_last_entry_does_not_replay_the_log_twice(folder, file):
    crash(folder, "tokens positive +1")
    edit(file, "last_entry = 4\n", "")
    assert state(folder).tokens.positive == 3


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[tokens]", "[tokens", r"campaign\.toml: not valid TOML.*line \d+"),
        ("positive = 2", "postive = 2", 'tokens: unknown key "postive". Did you mean positive'),
        ("positive = 2", "positive = -2", "tokens, positive: expected a number from 0"),
        ("version = 1\n", "", "no format version"),
        ("last_entry = 4", 'last_entry = "four"', "last_entry: expected a whole number"),
    ],
)
def test_a_broken_file_is_explained_kept_and_recovered_from(folder, file, old, new, message):
    crash(folder, "tokens negative +1")
    good = state(folder)
    edit(file, old, new)
    before = contents(folder)
    with pytest.raises(Broken, match=message) as refusal:
        play(folder, "say hello")
    assert refusal.value.recoverable and "nullpoint recover night-market" in str(refusal.value)
    assert contents(folder) == before
    Library(folder.parent).recover(folder)
    assert state(folder) == good
    assert (folder / "campaign.broken-1.toml").read_bytes() == before["campaign.toml"]


@pytest.mark.parametrize("lost", [["campaign.toml"], ["campaign.toml", ".last-good.toml"]])
def test_emptied_files_come_back_from_a_backup_and_the_journal(folder, lost):
    good = state(folder)
    for name in lost:
        (folder / name).write_bytes(b"")
    Library(folder.parent).recover(folder)
    assert state(folder) == good


def test_a_deleted_file_is_listed_as_recoverable(folder, file):
    good, library = state(folder), Library(folder.parent)
    file.unlink()
    assert library.listing()[0].recoverable
    library.recover(library.find("Night Market"))
    assert state(folder) == good


def test_a_sound_campaign_is_not_recovered(folder):
    with pytest.raises(Refusal, match="is sound"):
        Library(folder.parent).recover(folder)


def test_a_newer_version_is_refused_untouched(folder, file):
    edit(file, "version = 1", "version = 2\nnovelty = true")
    library, before = Library(folder.parent), contents(folder)
    for attempt in (play, library.recover, lambda folder: library.restore(folder, 1)):
        with pytest.raises(TooNew):
            attempt(folder)
    assert contents(folder) == before and not library.listing()[0].recoverable


def test_the_file_copied_alone_opens_and_says_it_has_no_history(folder, file, tmp_path):
    alone = tmp_path / "alone"
    alone.mkdir()
    shutil.copy(file, alone)
    assert state(alone) == state(folder)
    assert "no history" in play(alone, "tokens positive +1")[0]
    assert (state(alone).tokens.positive, ids(alone), play(alone)) == (3, [5], [])


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("positive = 2", 'Positive = "2"').replace('"both"', '"Both"'),
        lambda text: text.replace("version = 1", 'VERSION = "1"').replace(
            "last_entry = 4", 'Last-Entry = "4"'
        ),
    ],
    ids=["crlf", "bom", "decomposed", "case and quotes", "header"],
)
def test_files_as_people_save_them_read_the_same(folder, file, save):
    good = state(folder)
    file.write_bytes(save(file.read_text()).encode())
    assert (state(folder), play(folder)) == (good, [])
