"""Campaigns on disk for the storage tests, played through real commands."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from nullpoint_tui.opening import open_table, read_table
from nullpoint_tui.storage.library import Library
from nullpoint_tui.table.ports import GM
from nullpoint_tui.table.state import Campaign, new_campaign


def start(tmp_path: Path, *commands: str, name: str = "Night Market") -> Path:
    folder = Library(tmp_path / "saves").create(new_campaign(name))
    play(folder, *commands)
    return folder


def play(folder: Path, *commands: str) -> list[str]:
    """Opens, plays and closes, and gives the news for the GM."""
    with open_table(folder, dice=Random(7)) as table:
        for command in commands:
            table.run(GM, command)
    return table.notices


def crash(folder: Path, *commands: str) -> None:
    """Plays, and leaves the files as a kill straight after the last command would."""
    with files_kept(folder / "campaign.toml", folder / ".last-good.toml"):
        play(folder, *commands)


@contextmanager
def files_kept(*paths: Path) -> Iterator[None]:
    kept = {path: path.read_bytes() for path in paths}
    yield
    for path, data in kept.items():
        path.write_bytes(data)


def state(folder: Path) -> Campaign:
    return read_table(folder).store.state


def ids(folder: Path) -> list[int]:
    """The log's ids, which must be the same read from either end."""
    store = read_table(folder).store
    forward = list(store.forward())
    assert list(store.backward()) == forward[::-1]
    return [entry.id for entry in forward]


def edit(path: Path, old: str, new: str) -> None:
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def contents(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def copy(folder: Path, target: Path) -> Path:
    shutil.rmtree(target, ignore_errors=True)
    return Path(shutil.copytree(folder, target))
