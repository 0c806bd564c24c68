"""Fills a new campaign folder out of sight, so that it appears whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nullpoint_tui import limits
from nullpoint_tui.documents import Mistakes, read_bytes
from nullpoint_tui.errors import Refusal
from nullpoint_tui.packs.shelf import is_toml, locate, visible
from nullpoint_tui.storage.files import PRIVATE, make_folder, staging_path, write_atomically
from nullpoint_tui.storage.journal import JOURNAL, journal_files, read_file
from nullpoint_tui.storage.snapshot import CAMPAIGN, LAST_GOOD, SnapshotWriter
from nullpoint_tui.table.state import Campaign

PACKS = "packs"


@contextmanager
def building_site(saves: Path) -> Iterator[Path]:
    """A hidden folder, which is removed unless it has been moved by the end of the block."""
    saves.mkdir(parents=True, exist_ok=True)
    site = staging_path(saves)
    try:
        make_folder(site)
        make_folder(site / JOURNAL)
        yield site
    finally:
        shutil.rmtree(site, ignore_errors=True)


def write_state(site: Path, state: Campaign, last_entry: int) -> None:
    data = SnapshotWriter().text(state, last_entry)
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"The campaign is past the limit of {limits.FILE_BYTES >> 20} MB, apart from its log.")
    for name in (LAST_GOOD, CAMPAIGN):
        write_atomically(site / name, data, PRIVATE)


def copy_journal(source: Path, site: Path) -> None:
    for name in journal_files(source / JOURNAL):
        write_atomically(site / JOURNAL / name, read_file(source / JOURNAL / name), PRIVATE)


def named_packs(folder: Path, state: Campaign) -> tuple[list[Path], list[str]]:
    """The packs that a campaign names, and a sentence on each that cannot be found."""
    found, missing = [], []
    for name in state.settings.packs:
        try:
            found.append(locate(name, folder))
        except Mistakes:
            missing.append(f'The pack "{name}" was not found, and is left out.')
    return found, missing


def pack_files(packs: list[Path]) -> dict[str, Path]:
    """The files of some packs, by where they go in a campaign's packs folder."""
    files = (file for pack in packs for file in (visible(pack) or [pack]) if is_toml(file))
    return {file.name if file in packs else f"{file.parent.name}/{file.name}": file for file in files}


def write_pack_file(site: Path, name: str, data: bytes) -> None:
    path = site / PACKS / name
    make_folder(site / PACKS)
    make_folder(path.parent)
    write_atomically(path, data, PRIVATE)


def copy_packs(source: Path, state: Campaign, site: Path) -> None:
    """The campaign's own packs, in use or not. Shared ones stay shared."""
    loose = [pack for pack in named_packs(source, state)[0] if pack.parent == source]
    for name, file in pack_files([*visible(source / PACKS), *loose]).items():
        write_pack_file(site, name, read_bytes(file))
