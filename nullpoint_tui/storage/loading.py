"""Works out a campaign's present state from campaign.toml and the journal. It writes nothing."""

import os
import shlex
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from nullpoint_tui.documents import Mistakes, read_bytes
from nullpoint_tui.errors import Refusal
from nullpoint_tui.storage.backups import list_backups
from nullpoint_tui.storage.files import shown
from nullpoint_tui.storage.journal import Journal, entry_span
from nullpoint_tui.storage.snapshot import CAMPAIGN, LAST_GOOD, Snapshot, parse_own_snapshot, parse_snapshot
from nullpoint_tui.table import changes
from nullpoint_tui.table.entry import Entry
from nullpoint_tui.table.soundness import campaign_mistakes
from nullpoint_tui.table.state import Campaign
from nullpoint_tui.text import clean, count, listing


class Broken(Refusal):
    """campaign.toml cannot be used as it is. If `recoverable`, `Library.recover` gets the campaign back."""

    def __init__(self, folder: Path, mistakes: Mistakes) -> None:
        self.folder = folder
        self.problem = str(mistakes)
        self.recoverable = os.path.lexists(folder / LAST_GOOD) or bool(list_backups(folder))
        recover = f"`nullpoint recover {shlex.quote(clean(folder.name))}`"
        offer = f", or go back to the last good state with {recover}, which keeps this file too"
        super().__init__(
            f"{mistakes}\nThe file was left as it is. Mend it{offer if self.recoverable else ''}."
        )


class Loaded(NamedTuple):
    state: Campaign
    last_id: int
    on_disk: bytes
    """campaign.toml as it was found."""
    stale: bool
    """The journal has entries that campaign.toml lacks."""
    vouched: bool
    """The last good copy is the same as campaign.toml."""
    unedited: Campaign | None
    """After a hand edit, what the state would be without it."""


class Replayed(NamedTuple):
    state: Campaign
    last_id: int
    entries: int
    clashes: list[str]
    """The values that the entries changed from something other than what the snapshot holds."""


def load(folder: Path, journal: Journal, tell: Callable[[str], None]) -> Loaded:
    """Raises `Broken`, or another `Refusal` for files that are too new or cannot be read."""
    source = shown(folder / CAMPAIGN)
    try:
        written = _written(folder / CAMPAIGN)
        data = read_bytes(folder / CAMPAIGN)
        vouched = is_last_good(folder, data)
        snapshot = (parse_own_snapshot if vouched else parse_snapshot)(data, source)
        good = None if vouched else next(_readable([folder / LAST_GOOD]), None)
        if snapshot.last_entry is None and good:
            snapshot = Snapshot(snapshot.state, good.last_entry)
        # Read once, so that a writer's next action cannot make the two copies seem to differ.
        recent = _recent(journal, *filter(None, (snapshot, good)))
        now = _replay(snapshot, recent)
        unedited = _replay(good, recent).state if good else now.state
        edited = unedited is not now.state and unedited != now.state
        if now.entries and (edited or now.clashes) and (unsound := list(campaign_mistakes(now.state))):
            raise Mistakes(
                [f"{source}: with the actions taken since it was saved, {why}." for why in unsound]
            )
    except Mistakes as mistakes:
        raise Broken(folder, mistakes) from mistakes
    _report_history(journal, recent[0].id if recent else 0, now.last_id, tell)
    # A save writes the last good copy first, so after one that was cut short, that is the newer file.
    put_back = bool(
        good and good.last_entry != snapshot.last_entry and written > _written(folder / LAST_GOOD)
    )
    if news := _replay_news(source, now, edited=edited, put_back=put_back):
        tell(news)
    return Loaded(now.state, now.last_id, data, now.entries > 0, vouched, unedited if edited else None)


def _replay_news(source: str, now: Replayed, *, edited: bool, put_back: bool) -> str:
    actions = count(now.entries, "action")
    if now.clashes:
        return (
            f"{source} disagrees with actions taken since it was saved, and its own values were kept for: "
            f"{listing(now.clashes[:8])}{' among others' * (len(now.clashes) > 8)}."
        )
    if now.entries and edited:
        return f"{actions} newer than {source} went on top of the edit made to it."
    if now.entries and put_back:
        return (
            f"{source} was replaced by an older copy, so the {actions} taken since went on top of it. "
            "To go back in time, see `nullpoint backups`."
        )
    return ""


def _written(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def is_last_good(folder: Path, data: bytes) -> bool:
    try:
        return read_bytes(folder / LAST_GOOD) == data
    except Mistakes:
        return False


def last_good_state(folder: Path, journal: Journal) -> Replayed:
    """The newest readable copy of campaign.toml, with every later action."""
    copies = [folder / LAST_GOOD, *(backup.path for backup in list_backups(folder))]
    for snapshot in _readable(copies):
        return _replay(snapshot, _recent(journal, snapshot))
    raise Refusal(f"{shown(folder)} has no earlier state to go back to. Mend {CAMPAIGN} by hand.")


def _readable(paths: list[Path]) -> Iterator[Snapshot]:
    for path in paths:
        try:
            yield parse_own_snapshot(read_bytes(path), shown(path))
        except Mistakes:
            continue


def _recent(journal: Journal, *snapshots: Snapshot) -> list[Entry]:
    """The log from its end, as far back as the first entry that all the snapshots include."""
    marks = [snapshot.last_entry for snapshot in snapshots if snapshot.last_entry is not None]
    recent = []
    for entry in journal.backward():
        recent.append(entry)
        if all(entry.id <= mark for mark in marks):
            break
    return recent


def _replay(snapshot: Snapshot, recent: list[Entry]) -> Replayed:
    """Where a hand edit and an entry changed the same value, the edit is the later word and stands."""
    state, included = snapshot
    if included is None:
        return Replayed(state, recent[0].id if recent else 0, 0, [])
    newer = [entry for entry in recent if entry.id > included]
    clashes: dict[str, None] = {}
    for entry in reversed(newer):
        for change in entry.changes:
            try:
                state = changes.apply(state, [change])
            except Refusal:
                clashes[changes.describe_path(change.path)] = None
    return Replayed(state, newer[0].id if newer else included, len(newer), list(clashes))


def _report_history(journal: Journal, newest: int, last_id: int, tell: Callable[[str], None]) -> None:
    if not newest and (last_id or not journal.folder.is_dir()):
        tell(
            "This campaign has no history: its journal is missing or holds no readable entry. "
            "The present state is whole, and the log starts afresh."
        )
    elif newest < last_id:
        tell(f"{shown(journal.folder)} lacks {entry_span(newest + 1, last_id)}. The present state is whole.")
