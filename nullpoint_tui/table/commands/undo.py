"""Undo and redo. Both are log entries of their own, so they last through a restart."""

from collections.abc import Callable

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.table import changes
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.entry import Entry
from nullpoint_tui.table.history import with_standing
from nullpoint_tui.table.lookup import read_entry_number
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.reverting import revert, summary
from nullpoint_tui.table.views import may_see
from nullpoint_tui.words import Words

_DICE = ("roll", "nudge", "reveal", "draw")
_TALK = ("say", "whisper")


def _find_standing(
    act: Action, wanted: Callable[[Entry], bool], oldest: int = 0
) -> tuple[Entry, list[Entry]] | None:
    """The newest standing action that is wanted, and the standing actions after it, newest first."""
    later: list[Entry] = []
    for entry, undone in with_standing(act.table.store.backward()):
        if entry.id < oldest or len(later) > limits.LOOK_BACK:
            break
        if undone or entry.targets:
            continue
        if wanted(entry):
            return entry, later
        later.append(entry)
    return None


def _feeds_rolls(entry: Entry) -> bool:
    """Whether it brought in a character, or paid for cards, that later rolls may have used."""
    paid = any(change.path[0] == "tokens" or change.path[2:] == ("energy",) for change in entry.changes)
    return paid or (entry.kind == "runner" and not entry.quiet)


@command("undo", "[ENTRY | edit]", "Table")
def undo(act: Action, words: Words) -> None:
    """Take back an action with all that followed from it. The GM undoes the table's latest, or any by its
    number; a player their own latest, never a roll. `undo edit` passes over rolls."""
    seat = act.seat
    edits_only = bool(words.take("edit"))
    number = read_entry_number(words)
    if number:
        act.require_gm("undo by number")

    def wanted(entry: Entry) -> bool:
        if number:
            return entry.id == number and may_see(entry, seat)
        if edits_only and (entry.kind in _DICE or entry.follows):
            return False
        return entry.seat == seat.name or (seat.gm and may_see(entry, seat) and entry.kind not in _TALK)

    if not (found := _find_standing(act, wanted, oldest=number)):
        what = f"Entry {number} is not an action that stands" if number else "There is nothing to undo"
        raise Refusal(f"{what} in the last {limits.LOOK_BACK:,} entries.")
    target, later = found
    if target.kind in _DICE and not seat.gm:
        raise Refusal("Only the GM can undo a roll. `undo edit` takes back your last edit before it.")
    if not seat.gm and _feeds_rolls(target) and any(one.roll and one.seat == seat.name for one in later):
        raise Refusal(f"You have rolled since {summary(target)}, so only the GM can undo that.")
    root = target.follows or target.id
    group = [entry for entry in later if entry.follows == root and target.kind in _DICE] + [target]
    if target.follows and any(
        entry.follows == root and entry.kind == "nudge" for entry in later if entry not in group
    ):
        raise Refusal("The roll has been nudged since, and settled afresh.")
    revert(act, "undo", [change for entry in group for change in changes.inverse(entry.changes)], later)
    told = any(not entry.audience for entry in group)
    act.record(
        "undo",
        f"undid {summary(target)}",
        targets=tuple(entry.id for entry in reversed(group)),
        audience=() if told else target.audience,
        quiet=target.quiet,
    )


@command("redo", "", "Table")
def redo(act: Action, words: Words) -> None:
    """Put back what you last undid, with the same dice."""
    later: list[Entry] = []
    redone: set[int] = set()
    for entry in act.table.store.backward():
        own = entry.seat == act.seat.name
        if entry.kind == "redo":
            redone.update(entry.targets)
        elif entry.kind == "undo" and redone & set(entry.targets):
            redone.difference_update(entry.targets)
        elif own and entry.kind == "undo":
            revert(act, "redo", changes.inverse(entry.changes), later)
            text = "redid" + entry.text.removeprefix("undid")
            act.record("redo", text, targets=entry.targets, audience=entry.audience, quiet=entry.quiet)
            return
        elif (own and entry.kind not in (*_TALK, "note")) or len(later) > limits.LOOK_BACK:
            break
        else:
            later.append(entry)
    raise Refusal("There is nothing to redo.")
