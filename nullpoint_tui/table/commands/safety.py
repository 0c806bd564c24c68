"""Safety tools. Nobody is named for using them, on screen or on disk."""

from typing import Literal

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import drop, put
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.state import Boundary
from nullpoint_tui.text import fold
from nullpoint_tui.words import Words


@command("pause", "", "Table")
def pause(act: Action, words: Words) -> None:
    """Pause the table, without being named. Players can only talk until the GM resumes."""
    if act.state.paused:
        act.reply.text = "The table is already paused."
        return
    act.update(paused=True)
    act.record("safety", "Someone paused the table.", seat="", who="")


@command("resume", "", "Table", gm=True)
def resume(act: Action, words: Words) -> None:
    """Resume play after a pause."""
    if not act.state.paused:
        raise Refusal("The table is not paused.")
    act.update(paused=False)
    act.record("safety", "resumes play.")


def _add(act: Action, words: Words, kind: Literal["line", "veil"]) -> None:
    boundary = Boundary(kind, words.rest(f"what the {kind} is about"))
    if kind == "veil" and any(old.key == boundary.key and old.kind == "line" for old in act.state.boundaries):
        raise Refusal("That is already a line, which is stricter than a veil. The GM can `lift` it.")
    act.update(boundaries=put(act.state.boundaries, boundary))
    act.record("safety", f"A new {kind}: {boundary.text}", seat="", who="")


@command("line", "TEXT", "Table")
def line(act: Action, words: Words) -> None:
    """Add a line, without being named: something that is never in the story."""
    _add(act, words, "line")


@command("veil", "TEXT", "Table")
def veil(act: Action, words: Words) -> None:
    """Add a veil, without being named: something that happens only off screen."""
    _add(act, words, "veil")


@command("lift", "LINE-OR-VEIL", "Table", gm=True)
def lift(act: Action, words: Words) -> None:
    """Remove a line or a veil."""
    words.offer(one.text for one in act.state.boundaries)
    start = fold(words.rest("a line or a veil, or its first words"))
    begun = [one for one in act.state.boundaries if one.key.startswith(start)]
    found = [one for one in begun if one.key == start] or begun
    if len(found) != 1:
        raise Refusal(
            f"{'More than one' if found else 'No'} line or veil starts that way. `show` lists them."
        )
    boundary = found[0]
    act.update(boundaries=drop(act.state.boundaries, boundary))
    act.record("safety", f"lifts the {boundary.kind}: {boundary.text}")
