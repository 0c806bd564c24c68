"""Finds what a command names among what the seat can see: Meters, their owners, NPCs and log entries."""

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.opposition import Npc
from nullpoint_tui.rules.record import by_name
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.state import PARTY, SCENE, Meter
from nullpoint_tui.text import fold_name, listing
from nullpoint_tui.words import Words, quote

Owner = tuple[str, bool]
"""A name, and whether it is an NPC's."""


def pick_npc(act: Action, words: Words) -> Npc:
    return words.pick(by_name(act.view.npcs), "an NPC in this campaign")


def pick_someone(act: Action, words: Words, *others: str) -> Owner:
    """A character, an NPC or one of `others`. `npc NAME` means the NPC where a character has its name."""
    if words.take("npc"):
        return pick_npc(act, words).name, True
    names = {npc.name: (npc.name, True) for npc in act.view.npcs}
    names |= {name: (name, False) for name in (*(one.name for one in act.view.characters), *others)}
    return words.pick(names, listing(["a character", "an NPC", *others], "or"))


def pick_owner(act: Action, words: Words) -> Owner:
    return pick_someone(act, words, PARTY, SCENE)


def owns(owner: Owner, meter: Meter) -> bool:
    return (fold_name(owner[0]), owner[1]) == (fold_name(meter.owner), meter.npc)


def find_meter(
    act: Action, name: str, owner: Owner | None, nearest: Character | None, *, hidden: bool = False
) -> Meter | None:
    """The one Meter of that name. Of several, it is `nearest`'s own, or else the owner must be given.

    One owner can have an open and a hidden Meter of the same name, and `hidden` chooses between those.
    """
    found = [
        m for m in act.view.meters if fold_name(m.name) == fold_name(name) and (not owner or owns(owner, m))
    ]
    own = [meter for meter in found if nearest and owns((nearest.name, False), meter)]
    found = own or found
    if len(owners := dict.fromkeys(meter.owner for meter in found)) > 1:
        raise Refusal(f"{listing(list(owners)[:5])} each have a Meter {name}. Say whose, with `on NAME`.")
    return min(found, key=lambda meter: meter.hidden != hidden, default=None)


def pick_meter(act: Action, words: Words, nearest: Character | None) -> Meter:
    name = words.pick(by_name(act.view.meters), "a Meter at this table").name
    owner = pick_owner(act, words) if words.take("on") else None
    hidden = bool(act.seat.gm and words.take("hidden"))
    if meter := find_meter(act, name, owner, nearest, hidden=hidden):
        return meter
    raise Refusal(f"There is no Meter {name} on that owner.")


def meter_words(meter: Meter) -> str:
    """How a command names exactly this Meter."""
    return f"{quote(meter.name)} on {'npc ' * meter.npc}{quote(meter.owner)}{' hidden' * meter.hidden}"


def read_entry_number(words: Words) -> int:
    """A log entry's number, or 0 for none. The log prints it as `#12`, which here is not a comment."""
    if words.done and words.remainder[1:2].isdigit():
        words = Words(words.remainder[1:])
    return 0 if words.done else words.number("a log entry's number", 1)
