"""Undo and redo. Both are log entries of their own, so they last through a restart."""

from collections.abc import Callable, Iterable

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import find
from nullpoint_tui.table import changes
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.entry import Change, Entry
from nullpoint_tui.table.history import with_standing
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.soundness import campaign_mistakes
from nullpoint_tui.table.views import controls, may_see
from nullpoint_tui.text import shorten
from nullpoint_tui.words import Words

_DICE = ("roll", "nudge", "reveal", "draw")
_TALK = ("say", "whisper")
_PASSING = ("offers", "calls", "drafts", "playing")
"""Prompts and bookmarks: where one has since been replaced, an undo leaves the newer one alone."""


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


@command("undo", "[ENTRY | edit]", "Table")
def undo(act: Action, words: Words) -> None:
    """Take back an action with all that followed from it. The GM undoes the table's latest, or any by its
    number; a player their own latest, never a roll. `undo edit` passes over rolls."""
    seat = act.seat
    edits_only = bool(words.take("edit"))
    number = 0 if words.done else words.number("a log entry's number", 1)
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
    root = target.follows or target.id
    group = [entry for entry in later if entry.follows == root and target.kind in _DICE] + [target]
    if target.follows and any(
        entry.follows == root and entry.kind == "nudge" for entry in later if entry not in group
    ):
        raise Refusal("The roll has been nudged since, and settled afresh.")
    _revert(act, "undo", [change for entry in group for change in changes.inverse(entry.changes)], later)
    told = any(not entry.audience for entry in group)
    act.record(
        "undo",
        f"undid {_summary(target)}",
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
            _revert(act, "redo", changes.inverse(entry.changes), later)
            text = "redid" + entry.text.removeprefix("undid")
            act.record("redo", text, targets=entry.targets, audience=entry.audience, quiet=entry.quiet)
            return
        elif (own and entry.changes) or len(later) > limits.LOOK_BACK:
            break
        else:
            later.append(entry)
    raise Refusal("There is nothing to redo.")


def _summary(entry: Entry) -> str:
    """An entry in a few words, none of which its audience has not seen."""
    if entry.roll:
        what = entry.roll.attempt or entry.roll.formula
        return f"{entry.who}'s {entry.kind}{f' ({shorten(what)})' if what else ''}."
    return f"“{shorten(f'{entry.who}: {entry.text}' if entry.who else entry.text, 70)}”"


def _revert(act: Action, verb: str, steps: Iterable[Change], later: list[Entry]) -> None:
    before = act.state
    for change in steps:
        if not act.seat.gm and change.path[0] == "characters":
            character = find(act.state.characters, change.path[1]) if len(change.path) > 1 else None
            if character and not controls(act.seat, character):
                raise Refusal(f"Cannot {verb} that: {character.name} is no longer yours.")
        try:
            act.state = changes.apply(act.state, [change])
        except changes.Conflict as conflict:
            if change.path[0] not in _PASSING:
                raise Refusal(f"Cannot {verb} that: {_trampled(act, change, later)}") from conflict
    if mistake := next(campaign_mistakes(act.state, since=before), None):
        # The detail may name a hidden Meter.
        detail = f" ({mistake})" if act.seat.gm else ""
        raise Refusal(f"Cannot {verb} that: something done since depends on it{detail}.")


def _trampled(act: Action, change: Change, later: list[Entry]) -> str:
    for entry in later:
        overlaps = any(all(a == b for a, b in zip(c.path, change.path, strict=False)) for c in entry.changes)
        if overlaps and may_see(entry, act.seat):
            number = f"#{entry.id}, " if act.seat.gm else ""
            return (
                f"it would trample a later change ({number}{_summary(entry).rstrip('.')}). Undo that first."
            )
    return f"{changes.describe_path(change.path)} has changed since."
