"""Applies the changes of an undo or a redo, unless that would trample something done since."""

from collections.abc import Iterable, Iterator
from typing import Literal

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import find
from nullpoint_tui.table import changes
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.entry import Change, Entry
from nullpoint_tui.table.soundness import campaign_mistakes
from nullpoint_tui.table.state import Campaign
from nullpoint_tui.table.views import controls, may_see
from nullpoint_tui.text import fold_name, shorten

_PASSING = {"undo": ("offers", "calls", "drafts", "playing"), "redo": ("calls", "drafts", "playing")}
"""Prompts and bookmarks: where one has since been replaced, the newer one is left alone.

Not so an offer on a redo, which would mark Potential for a roll that no longer stands.
"""


def summary(entry: Entry) -> str:
    """An entry in a few words, none of which its audience has not seen."""
    if entry.roll:
        what = entry.roll.attempt or entry.roll.formula
        return f"{entry.who}'s {entry.kind}{f' ({shorten(what)})' if what else ''}."
    return f"“{shorten(f'{entry.who}: {entry.text}' if entry.who else entry.text, 70)}”"


def revert(act: Action, verb: Literal["undo", "redo"], steps: Iterable[Change], later: list[Entry]) -> None:
    """`later` is what was done since, newest first. Only a GM is told details, as they may be secrets."""
    before = act.state
    for change in steps:
        try:
            act.state = changes.apply(act.state, [change])
        except Refusal as refusal:
            if change.path[0] not in _PASSING[verb]:
                raise Refusal(f"Cannot {verb} that: {_trampled(act, change, later, refusal)}") from refusal
    if not act.seat.gm and (name := next(_others_touched(act, before), None)):
        raise Refusal(f"Cannot {verb} that: {name} is no longer yours.")
    mistakes = [*campaign_mistakes(act.state, since=before), *sorted(_strays(act.state) - _strays(before))]
    if mistakes:
        detail = f" ({mistakes[0]})" if act.seat.gm else ". Ask the GM"
        raise Refusal(f"Cannot {verb} that: something done since depends on it{detail}.")


def _others_touched(act: Action, before: Campaign) -> Iterator[str]:
    """Other seats' characters whose sheets or Meters have changed."""
    owners = {fold_name(meter.owner) for meter in {*before.meters} ^ {*act.state.meters} if not meter.npc}
    after = {character.key: character for character in act.state.characters}
    for old in before.characters:
        if not controls(act.seat, old) and (old.key in owners or after.get(old.key) != old):
            yield old.name


def _strays(state: Campaign) -> set[str]:
    """What waits on someone who is not at the table."""
    waiting = {
        "the turn list has": [turn.name for turn in state.turns if not turn.npc],
        "a call waits for": [call.name for call in state.calls],
        "the Team Attack has": [part.character for team in state.teams for part in team.parts],
        "Potential waits for": [offer.character for offer in state.offers if offer.kind == "potential"],
    }
    present = {character.key for character in state.characters}
    gone = {
        f"{what} {name}"
        for what, names in waiting.items()
        for name in names
        if fold_name(name) not in present
    }
    npcs = [turn.name for turn in state.turns if turn.npc and not find(state.npcs, turn.name)]
    return gone | {f"the turn list has {name}" for name in npcs}


def _trampled(act: Action, change: Change, later: list[Entry], refusal: Refusal) -> str:
    for entry in later:
        overlaps = any(all(a == b for a, b in zip(c.path, change.path, strict=False)) for c in entry.changes)
        if overlaps and may_see(entry, act.seat):
            number = f"#{entry.id}, " if act.seat.gm else ""
            way_out = "Undo that first" if act.seat.gm else "Ask the GM"
            return f"it would trample a later change ({number}{summary(entry).rstrip('.')}). {way_out}."
    return str(refusal) if act.seat.gm else "something done since depends on it. Ask the GM."
