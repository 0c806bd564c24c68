"""A crash, and an error, at each file operation of each thing that writes."""

import errno
import io
import os
import resource
import stat
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest

from nullpoint_tui.errors import Refusal
from nullpoint_tui.opening import open_table
from nullpoint_tui.storage import appender, backups
from nullpoint_tui.storage.checking import check
from nullpoint_tui.storage.library import Library
from nullpoint_tui.storage.loading import Broken
from nullpoint_tui.table.ports import GM
from tests.storage.campaigns import contents, copy, edit, ids, play, start, state

OPERATIONS = [(io, "open")]
OPERATIONS += [(os, name) for name in ("open", "fsync", "replace", "ftruncate", "mkdir", "unlink")]
GAIN = "tokens positive +1"


@contextmanager
def before_each_operation(hook: Callable[[str], None]) -> Iterator[None]:
    inside = threading.local()

    def watched(name, real):
        def call(*arguments, **options):
            if not getattr(inside, "hook", False):
                inside.hook = True
                try:
                    hook(name)
                finally:
                    inside.hook = False
            return real(*arguments, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for module, name in OPERATIONS:
            patch.setattr(module, name, watched(name, getattr(module, name)))
        yield


def failing(numbers: range, code: int = errno.ENOSPC) -> tuple[Callable[[str], None], list[str]]:
    seen: list[str] = []

    def hook(name: str) -> None:
        seen.append(name)
        if len(seen) - 1 in numbers:
            raise OSError(code, os.strerror(code))

    return hook, seen


def an_evening(folder: Path, acknowledged: list[str]) -> None:
    """Appends, rolls the journal over, makes and rotates backups, and saves."""
    with suppress(Refusal), open_table(folder) as table:
        for command in (GAIN, GAIN, GAIN, "session end"):
            with suppress(Refusal):
                table.run(GM, command)
                acknowledged.append(command)
            assert table.store.state.tokens.positive == acknowledged.count(GAIN)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(appender, "FILE_BYTES", 300)
    monkeypatch.setitem(backups.KEPT, "ended", 1)
    monkeypatch.setattr("nullpoint_tui.export.recap.write_recaps", lambda *_: [])
    return start(tmp_path, "session start", "session end", "session start")


def crashes_of(work: Callable[[], object], saves: Path, moment: Callable[[], object] = int) -> list:
    """The saves folder as a kill before each of the work's file operations would leave it."""
    remains, numbers = [], count()
    with before_each_operation(
        lambda _: remains.append((copy(saves, saves.parent / f"crash-{next(numbers)}"), moment()))
    ):
        work()
    assert len(remains) > 10
    return remains


def test_a_crash_in_play_keeps_every_acknowledged_action(folder):
    acknowledged = []
    work = lambda: an_evening(folder, acknowledged)  # noqa: E731
    for saves, shown in crashes_of(work, folder.parent, lambda: len(acknowledged)):
        crashed = saves / folder.name
        kept = len(ids(crashed)) - 3
        assert shown <= kept <= shown + 1
        play(crashed, GAIN)
        assert state(crashed).tokens.positive == min(kept, 3) + 1
        assert state(crashed).session.number == (3 if kept == 4 else 2)
        assert any(backup.reason == "ended" for backup in backups.list_backups(crashed))
        check(crashed)


@pytest.mark.parametrize("length", [1, 2, 1000], ids=["once", "twice", "from then on"])
def test_an_error_in_play_keeps_screen_and_disk_in_agreement(folder, tmp_path, length):
    for number in count():
        trial, acknowledged = copy(folder, tmp_path / "trial"), []
        hook, seen = failing(range(number, number + length))
        with before_each_operation(hook):
            an_evening(trial, acknowledged)
        # Only a disk that takes a frame, fails to sync it and then never lets it be removed can keep it.
        stuck = length == 1000 and seen[number : number + 1] == ["fsync"]
        assert len(ids(trial)) - 3 - len(acknowledged) in ((0, 1) if stuck else (0,))
        assert not any("edit" in news for news in play(trial, "say back again"))
        assert state(trial).tokens.positive - acknowledged.count(GAIN) in ((0, 1) if stuck else (0,))
        if len(seen) <= number:
            assert number > 30
            break


def test_a_crash_in_a_restore_gives_the_old_state_or_the_new(folder):
    play(folder, "tokens positive 5", "scene Docks")
    library, before = Library(folder.parent), state(folder)
    remains = crashes_of(lambda: library.restore(folder, 1), folder.parent)
    after = state(folder)
    found = [state(saves / folder.name) for saves, _ in remains]
    assert before != after and all(one in (before, after) for one in found) and after in found
    for (saves, _), one in zip(remains, found, strict=True):
        assert one == before or library.backups(saves / folder.name)[0].reason == "restore"


def test_an_error_in_a_restore_changes_nothing_or_everything(folder, tmp_path):
    play(folder, "tokens positive 5")
    for number in count():
        trial, refused = copy(folder, tmp_path / "trial"), False
        hook, seen = failing(range(number, number + 1))
        with before_each_operation(hook):
            try:
                Library(tmp_path).restore(trial, 1)
            except Refusal:
                refused = True
        assert state(trial).tokens.positive == (5 if refused else 0)
        if len(seen) <= number:
            break


def test_a_crash_in_a_recovery_can_be_recovered_from(folder):
    play(folder, "tokens positive 5")
    edit(folder / "campaign.toml", "[tokens]", "[tokens")
    broken = (folder / "campaign.toml").read_bytes()
    for saves, _ in crashes_of(lambda: Library(folder.parent).recover(folder), folder.parent):
        crashed = saves / folder.name
        try:
            state(crashed)
        except Broken:
            Library(saves).recover(crashed)
        assert state(crashed).tokens.positive == 5
        assert broken in contents(crashed).values()


@pytest.mark.parametrize("work", ["duplicate", "rename", "archive"])
def test_a_crash_in_the_library_leaves_only_whole_campaigns(folder, work):
    library = Library(folder.parent)
    arguments = (folder,) if work == "archive" else (folder, "Other")
    remains = []
    with before_each_operation(
        lambda _: remains.append(copy(folder.parent, folder.parent.with_name(f"c{len(remains)}")))
    ):
        getattr(library, work)(*arguments)
    for saves in remains:
        listed = Library(saves).listing() + Library(saves).archived.listing()
        assert listed and all(not one.problem and ids(one.folder)[:3] == [1, 2, 3] for one in listed)


def test_a_write_that_the_system_stops_halfway_is_taken_back(tmp_path):
    folder = start(tmp_path, GAIN)
    journal = folder / "journal" / "000001.toml"
    before, usual = journal.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    with open_table(folder) as table:
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 40, usual[1]))
        try:
            with pytest.raises(Refusal, match="did not happen"):
                table.run(GM, GAIN)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        assert journal.read_bytes() == before
        table.run(GM, GAIN)
    assert (state(folder).tokens.positive, ids(folder)) == (2, [1, 2])


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only")])
def test_a_bad_disk_is_named_and_play_goes_on_when_it_is_well(folder, code, cause):
    hook, _ = failing(range(1000), code)
    with open_table(folder) as table:
        with before_each_operation(hook), pytest.raises(Refusal, match=cause):
            table.run(GM, GAIN)
        assert table.view(GM).tokens.positive == 0
        table.run(GM, GAIN)
    assert state(folder).tokens.positive == 1


def test_files_are_synced_before_they_are_named_and_folders_after(tmp_path, monkeypatch):
    folder, events = start(tmp_path), []
    fsync, replace = os.fsync, os.replace

    def syncing(descriptor):
        events.append("folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", syncing)
    monkeypatch.setattr(os, "replace", lambda *paths: (events.append("rename"), replace(*paths)))
    monkeypatch.setattr("nullpoint_tui.storage.scribe.PAUSE", 600)
    with open_table(folder) as table:
        table.run(GM, GAIN)
        assert events == ["file", "rename", "folder", "file"]
        table.run(GM, GAIN)
        assert events[4:] == ["file"]
    assert " ".join(events).count("file rename folder") == events.count("rename") == 4
