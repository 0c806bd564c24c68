"""Changes to a whole campaign: going back to a backup, recovering it, and giving it another name."""

from pathlib import Path

from msgspec.structs import replace

from nullpoint_tui.documents import read_bytes
from nullpoint_tui.errors import Refusal
from nullpoint_tui.storage import backups
from nullpoint_tui.storage.files import (
    PRIVATE,
    move,
    refusing,
    replacing,
    shown,
    spare_name,
    sync_file,
    write_atomically,
)
from nullpoint_tui.storage.journal import Journal
from nullpoint_tui.storage.loading import Broken, last_good_state, load
from nullpoint_tui.storage.lock import locked
from nullpoint_tui.storage.snapshot import CAMPAIGN, LAST_GOOD, SnapshotWriter, parse_snapshot
from nullpoint_tui.storage.store import WritingStore, writing
from nullpoint_tui.table.changes import difference
from nullpoint_tui.table.entry import Entry
from nullpoint_tui.table.ports import GM
from nullpoint_tui.table.state import Campaign


def log_change(store: WritingStore, state: Campaign, text: str) -> None:
    """Makes it one log entry, so that it is whole or absent after a crash, and can be undone."""
    changes = difference(store.state, state)
    entry = Entry(store.last_id + 1, backups.now(), "setting", store.state.session.number, GM.name, GM.title)
    store.commit(replace(entry, text=text, scene=store.state.scene, changes=changes), state)


def restore(folder: Path, number: int) -> list[str]:
    """Puts the state back as a backup has it, and says what was done. The log and the seats stay."""
    news: list[str] = []
    backup = next((one for one in backups.list_backups(folder) if one.number == number), None)
    if not backup:
        raise Refusal(f"There is no backup {number}. `nullpoint backups` lists them.")
    wanted = parse_snapshot(read_bytes(backup.path), shown(backup.path)).state
    try:
        load(folder, Journal(folder, lambda text: None), lambda text: None)
    except Broken:
        news += recover(folder)
    with writing(folder, "restore", news.append) as store:
        with refusing("back up the present state, so nothing was restored"):
            present = SnapshotWriter().text(store.state, store.last_id)
            replaced = backups.back_up(folder, present, store.state.session.number, "restore")
        text = f"{backups.RESTORED} {number} ({backup.why})."
        log_change(store, replace(wanted, name=store.state.name), text)
    return [*news, f"Restored backup {number}: {backup.title}. What it replaced is backup {replaced.number}."]


def recover(folder: Path) -> list[str]:
    """Sets a broken campaign.toml aside for the last good state, and says what was done."""
    news: list[str] = []
    path, journal = folder / CAMPAIGN, Journal(folder, news.append)
    with locked(folder, "recover"):
        try:
            load(folder, journal, lambda text: None)
        except Broken:
            good = last_good_state(folder, journal)
        else:
            raise Refusal(f"{shown(path)} is sound. To go back in time, see `nullpoint backups`.")
        data = SnapshotWriter().text(good.state, good.last_id)
        with refusing(f"recover {shown(folder)}"):
            write_atomically(folder / LAST_GOOD, data, PRIVATE)
            with replacing(path, PRIVATE) as file:
                file.write(data)
                sync_file(file)
                if path.exists():
                    move(path, kept := spare_name(path, "broken"))
                    news.append(f"The broken file is kept as {shown(kept)}.")
    if good.clashes:
        news.append(f"Some later actions did not fit that state. Look over: {', '.join(good.clashes[:8])}.")
    return [*news, f'"{good.state.name}" is back at its last good state, as of log entry {good.last_id}.']
