"""Tells what kind of file or folder a path is, and finds all that is wrong with it. It writes nothing."""

import os
from contextlib import closing
from pathlib import Path
from typing import Literal

from nullpoint_tui.documents import Mistakes, parse_toml
from nullpoint_tui.errors import Refusal
from nullpoint_tui.packs import check_pack, load_content
from nullpoint_tui.runner_file import read_runner
from nullpoint_tui.storage.bundle import Bundle, runs_of_entries
from nullpoint_tui.storage.files import shown
from nullpoint_tui.storage.journal import JOURNAL, Journal
from nullpoint_tui.storage.library import Library, is_campaign
from nullpoint_tui.storage.seats import SeatFile
from nullpoint_tui.storage.snapshot import CAMPAIGN
from nullpoint_tui.storage.store import ReadingStore
from nullpoint_tui.table.state import Campaign
from nullpoint_tui.text import count, fold

_ONLY_IN_CAMPAIGNS = {"last_entry", "exported", "scene", "settings", "tokens", "session", "characters"}


def kind_of_file(path: Path) -> Literal["runner", "campaign", "pack"]:
    with closing(runs_of_entries(path)) as runs:
        keys = set(map(fold, parse_toml(next(runs), shown(path))))
    if keys & _ONLY_IN_CAMPAIGNS or path.name == CAMPAIGN:
        return "campaign"
    return "runner" if "character" in keys else "campaign" if "meters" in keys else "pack"


def check(path: Path) -> list[str]:
    """Sentences on what was found to be sound. Raises `Refusal` with every mistake."""
    if is_campaign(folder := _folder_of(path)):
        return _check_folder(folder)
    is_folder = os.path.isdir(path)  # noqa: PTH112 - Path's can raise
    if is_folder and (campaigns := Library(path).listing()):
        raise Refusal(
            f"{shown(path)} is a saves folder. Check one campaign, such as {shown(campaigns[0].folder)}."
        )
    kind = "pack" if is_folder else kind_of_file(path)
    if kind == "campaign":
        bundle = Bundle(path)
        return [_sound(path, bundle.state, sum(1 for _ in bundle.entries()))]
    if kind == "runner":
        character = read_runner(path).character
        return [f"{shown(path)} is a sound runner file: {character.name}."]
    # A pack's mistakes are told under its name, and "." has none.
    check_pack(path if path.name else path.absolute())
    return [f"{shown(path)} is a sound content pack."]


def _folder_of(path: Path) -> Path:
    """A campaign's own files make sense only with the rest of it."""
    if path.parent.name == JOURNAL:
        return path.parent.parent
    return path.parent if path.name in (CAMPAIGN, JOURNAL, SeatFile(path).path.name) else path


def _check_folder(folder: Path) -> list[str]:
    notes: list[str] = []
    store = ReadingStore(folder, notes.append)
    mistakes = list(load_content(store.state.settings.packs, folder).problems)
    entries = sum(1 for _ in Journal(folder, mistakes.append).forward(store.last_id))
    try:
        SeatFile(folder).accounts()
    except Refusal as refusal:
        mistakes.append(str(refusal))
    if mistakes:
        raise Mistakes(mistakes)
    return [*notes, _sound(folder, store.state, entries)]


def _sound(path: Path, state: Campaign, entries: int) -> str:
    contents = f"{count(len(state.characters), 'character')} and {count(entries, 'log entry', 'log entries')}"
    return f"{shown(path)} is a sound campaign: {state.name}, with {contents}."
