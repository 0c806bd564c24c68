"""Lays one pack over the content so far: its removals first, then its entries and House numbers."""

from pathlib import Path
from typing import Any

import msgspec

from nullpoint_tui import limits
from nullpoint_tui.documents import Mistakes, parse_toml, read_bytes, to_record
from nullpoint_tui.packs.format import EVERYTHING, SECTIONS, VERSION, PackFile, Table, overlay, table_in
from nullpoint_tui.packs.references import References
from nullpoint_tui.packs.shelf import is_toml, visible
from nullpoint_tui.rules.content import Content
from nullpoint_tui.rules.house import House, house_mistakes
from nullpoint_tui.text import clean, fold


def lay_over(under: Content, path: Path) -> Content:
    """Raises `Mistakes` with everything that is wrong with the pack, a file or a folder of files."""
    pack = clean(path.name)
    documents, mistakes = _parse(path)
    # A file that cannot be parsed may hold the very names that the others use.
    loose_ends = [] if mistakes else References(under, documents).mistakes(pack)
    house, files = under.house, []
    for source, data in documents.items():
        complete = overlay({"house": msgspec.to_builtins(house)}, data)
        try:
            files.append(to_record(complete, PackFile, source))
        except Mistakes as found:
            mistakes += found.lines
        house = _house_in(complete) or house
    mistakes += [f"{pack}: house, {mistake}" for mistake in house_mistakes(house)] + loose_ends
    if mistakes:
        raise Mistakes(mistakes)
    return Content(house=house, **{section: _merged(under, files, section) for section in SECTIONS})


def _parse(path: Path) -> tuple[dict[str, Table], list[str]]:
    paths = [one for one in visible(path) if is_toml(one)] if path.is_dir() else [path]
    if not 1 <= len(paths) <= limits.ITEMS:
        raise Mistakes([f"{clean(path.name)}: a pack's folder holds 1 to {limits.ITEMS} .toml files."])
    documents, mistakes = {}, []
    for one in paths:
        source = clean(one.name if one == path else f"{path.name}/{one.name}")
        try:
            documents[source] = parse_toml(read_bytes(one), source)
        except Mistakes as found:
            mistakes += found.lines
    for source, data in documents.items():
        version = str(table_in(data).get("version")).strip()
        if version.isdecimal() and len(version) < 10 and int(version) > VERSION:
            raise Mistakes(
                [f"{source}: version {version} is newer than this nullpoint reads. Upgrade nullpoint."]
            )
    return documents, mistakes


def _house_in(data: Table) -> House | None:
    """A file's House numbers, even if its entries have mistakes. Their own are reported with the file's."""
    try:
        return to_record(table_in(data)["house"], House, "")
    except Mistakes:
        return None


def _merged(under: Content, files: list[PackFile], section: Any) -> Any:
    removed = {fold(name) for file in files for name in file.remove.get(section, ())}
    kept = () if EVERYTHING in removed else (one for one in getattr(under, section) if one.key not in removed)
    added = (one for file in files for one in getattr(file, section))
    return tuple({one.key: one for one in (*kept, *added)}.values())
