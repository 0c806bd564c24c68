"""Checks how a pack's entries fit together and with the content under them.

It reads parsed TOML, not records, so that an entry's wrong shape hides none of its wrong names.
"""

from collections.abc import Iterator
from typing import NamedTuple, get_args

import msgspec

from nullpoint_tui.packs.format import EVERYTHING, SECTIONS, Table, entries_in, names_in, table_in
from nullpoint_tui.rules.content import Content, DeckKind
from nullpoint_tui.text import fold, listing, shorten, suggestion

_LIFEPATH = ("origins", "backgrounds", "events", "archetypes")
_POINTS_TO = {
    "skills": "skills",
    "skill": "skills",
    "gear": "gear",
    "implants": "implants",
    "origins": "origins",
}
_MOST_ENTRIES = 2_000
_MOST_HINTS = 100
"""Each nearest name costs a pass over a whole section."""


class _Entry(NamedTuple):
    section: str
    fields: Table
    source: str = ""
    """Its file, or nothing if it was there before this pack."""

    @property
    def title(self) -> str:
        return f'{self.section} "{shorten(self.fields["name"])}"'


class References:
    def __init__(self, under: Content, files: dict[str, Table]) -> None:
        self._files = {source: table_in(data) for source, data in files.items()}
        self._removed_by: dict[tuple[str, str], str] = {}
        self._hints = 0
        self._entries = {
            section: {one.key: _Entry(section, msgspec.to_builtins(one)) for one in getattr(under, section)}
            for section in SECTIONS
        }

    def mistakes(self, pack: str) -> list[str]:
        found = [*self._remove(), *self._add()]
        if full := [section for section in SECTIONS if len(self._entries[section]) > _MOST_ENTRIES]:
            return [f"{pack}: {listing(full)}: more than the limit of {_MOST_ENTRIES:,} entries."]
        return [*found, *self._dangling(), *self._repeated_tags(), *self._misfits(), *self._dead_ends(pack)]

    def _unknown(self, name: str, section: str) -> str:
        self._hints += 1
        known = (entry.fields["name"] for entry in self._entries[section].values())
        hint = suggestion(shorten(name, 80), known) if self._hints <= _MOST_HINTS else ""
        return f'"{shorten(name)}" is not among the {section}.{hint}'

    def _remove(self) -> Iterator[str]:
        for source, data in self._files.items():
            for section, names in table_in(data.get("remove")).items():
                for name in names_in(names) if section in SECTIONS else ():
                    if name == EVERYTHING or fold(name) in self._entries[section]:
                        keys = self._entries[section] if name == EVERYTHING else [fold(name)]
                        self._removed_by |= {(section, key): source for key in keys}
                    else:
                        yield f"{source}: remove, {section}: {self._unknown(name, section)}"
        for section, key in self._removed_by:
            del self._entries[section][key]

    def _add(self) -> Iterator[str]:
        for source, data in self._files.items():
            for section in SECTIONS:
                for fields in entries_in(data.get(section)):
                    entry, key = _Entry(section, fields, source), fold(fields["name"])
                    if (earlier := self._entries[section].get(key)) and earlier.source:
                        yield f"{source}: {entry.title}, name: {earlier.source} already has one of this name."
                    self._entries[section][key] = entry

    def _dangling(self) -> Iterator[str]:
        for entry in (entry for entries in self._entries.values() for entry in entries.values()):
            for field, section in _POINTS_TO.items():
                for name in names_in(entry.fields.get(field)):
                    if fold(name) in self._entries[section]:
                        continue
                    if entry.source:
                        yield f"{entry.source}: {entry.title}, {field}: {self._unknown(name, section)}"
                    else:
                        yield (
                            f"{self._removed_by[section, fold(name)]}: remove, {section}: {entry.title} "
                            f'still has "{name}" in its {field}. Replace or remove that entry too.'
                        )

    def _repeated_tags(self) -> Iterator[str]:
        """A Tag is picked by its name, so no runner may be dealt two of one name."""
        dealt: dict[str, _Entry] = {}
        entries = [entry for section in (*_LIFEPATH, "cards") for entry in self._entries[section].values()]
        for entry in sorted(entries, key=lambda one: bool(one.source)):
            lifepath = entry.section in _LIFEPATH
            card = table_in(entry.fields.get("card")) if lifepath else entry.fields
            place, on_card = f"{entry.source}: {entry.title}{', card' * lifepath}", set()
            for tag in (
                tag for field in ("name", "positive", "negative") for tag in names_in(card.get(field))
            ):
                other = dealt.setdefault(fold(tag), entry) if lifepath else entry
                if fold(tag) in on_card:
                    yield f'{place}: the Tag "{shorten(tag)}" is on the card twice.'
                elif other.section != entry.section:
                    yield f'{place}: the Tag "{shorten(tag)}" is also dealt by {other.title}. Reword one.'
                on_card.add(fold(tag))

    def _misfits(self) -> Iterator[str]:
        for entry in self._entries["gear"].values():
            if entry.fields.get("noise"):
                yield f"{entry.source}: {entry.title}, noise: only implants add Noise."
        kinds = get_args(DeckKind)
        for key, entry in self._entries["prompts"].items():
            if key not in kinds:
                hint = suggestion(shorten(key), kinds)
                yield f"{entry.source}: {entry.title}, name: expected {listing(kinds, 'or')}.{hint}"

    def _dead_ends(self, pack: str) -> Iterator[str]:
        for section in _LIFEPATH:
            if not self._entries[section]:
                yield f"{pack}: remove, {section}: none are left, and the lifepath needs at least one."
        ties = [names_in(entry.fields.get("origins")) for entry in self._entries["backgrounds"].values()]
        if ties and all(ties):
            served = {fold(origin) for origins in ties for origin in origins}
            for key, origin in self._entries["origins"].items():
                if key not in served:
                    yield f"{origin.source or pack}: {origin.title}: no Background is open to it."
