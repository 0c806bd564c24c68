"""A table that lives in memory, and the people at it."""

from datetime import UTC, datetime
from random import Random

from msgspec.structs import replace

import nullpoint_tui.export.commands  # noqa: F401 - importing registers the commands
from nullpoint_tui.packs import load_content
from nullpoint_tui.rules.cards import nascent_card
from nullpoint_tui.rules.character import Character, Hook, Item, Step
from nullpoint_tui.table.ports import GM, Seat
from nullpoint_tui.table.state import new_campaign
from nullpoint_tui.table.table import Table

__all__ = ["ALICE", "BOB", "GM", "MARA", "NOON", "VEX", "make_table"]

ALICE, BOB = Seat("alice"), Seat("bob")
NOON = datetime(2027, 1, 9, 12, tzinfo=UTC)

VEX = Character(
    "Vex",
    seat="alice",
    born=2091,
    origin=Step("Heap"),
    archetype=Step("Courier"),
    attributes={"PHY": 2, "REF": 4, "LOG": 3, "INT": 3, "GRT": 2, "SEN": 1},
    skills={"Firearms": 2},
    funds=500,
    gear=(Item("Smart pistol", price=300, skill="Firearms", dice=1),),
    hooks=(Hook("The Tallyman", "debt", "He holds the paper on her legs."),),
    cards=(
        nascent_card("Duct rat", "lifepath", ["Quick hands", "Old rig"], ["Owes the guild"], in_play=True),
        nascent_card("Courier", "lifepath", ["Shortcuts", "Never late"], ["Reckless"], in_play=True),
    ),
)
MARA = replace(
    VEX,
    name="Mara",
    seat="bob",
    hooks=(),
    cards=(nascent_card("Bodyguard", "lifepath", ["Steady aim", "Big"], ["Bad knee"], in_play=True),),
)


class MemoryStore:
    def __init__(self, state):
        self.state = state
        self.entries = []

    @property
    def last_id(self):
        return len(self.entries)

    def commit(self, entry, state):
        self.entries.append(entry)
        self.state = state

    def backward(self, clue=""):
        return reversed(self.entries)

    def forward(self, kinds=()):
        return (entry for entry in self.entries if not kinds or entry.kind in kinds)

    def advertise(self, hint):
        self.hint = hint


class FixedRoster:
    def seats(self):
        return [ALICE, BOB]


def make_table(rules="both", *, characters=(), seed=1, die=10):
    state = replace(new_campaign("Test", rules, die), characters=tuple(characters))
    return Table(MemoryStore(state), FixedRoster(), load_content, Random(seed), lambda: NOON)
