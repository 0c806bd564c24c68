"""Words at the table: chat, whispers, notes, handouts and random tables."""

from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import by_name, drop, find, put
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.entry import GMS
from nullpoint_tui.table.ports import seat_title
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.state import Handout
from nullpoint_tui.text import listing
from nullpoint_tui.words import Words


def _pick_seat(act: Action, words: Words) -> str:
    """A seat, by its own name or its character's."""
    seats = {name: name for name in act.table.seats()}
    played = {one.name: one.seat.casefold() for one in act.view.characters if one.seat.casefold() in seats}
    # A seat's own name wins, or naming a runner after someone would divert their whispers.
    first = words.peek()
    seat = words.pick(played | seats, "a seat, or a character that one plays")
    if first in seats and first != seat:
        raise Refusal(f"That could be the seat {first}, or a character of {seat}'s. Put the name in quotes.")
    return seat


@command("say", "TEXT", "Words")
def say(act: Action, words: Words) -> None:
    """Say something to the whole table."""
    speaker = act.character().name if act.named else act.seat.title
    act.record("say", words.rest("something to say"), who=speaker)


@command("whisper", "WHO TEXT", "Words")
def whisper(act: Action, words: Words) -> None:
    """Say something to one seat. Nobody else sees it, not even the GM."""
    listener = _pick_seat(act, words)
    words.take(",")
    seats = act.table.seats()
    audience = [GMS if seats[name].gm else name for name in (act.seat.name, listener) if name in seats]
    text = f"to {seat_title(listener)}: {words.rest('something to whisper')}"
    act.record("whisper", text, audience=tuple(dict.fromkeys([*audience, act.seat.name])))


@command("note", "TEXT", "Words")
def note(act: Action, words: Words) -> None:
    """Put a note in the log, for your eyes only."""
    act.record("note", words.rest("the note"), audience=(act.seat.name,))


def _pick_handout(act: Action, words: Words) -> Handout:
    return words.pick(by_name(act.view.handouts), "a handout that you can see")


@command("handout", "NAME", "Words")
def read_handout(act: Action, words: Words) -> None:
    """Read a handout."""
    handout = _pick_handout(act, words)
    act.reply.text = f"{handout.name}\n\n{handout.text}"
    act.reply.data = {"name": handout.name, "text": handout.text}


@command("handout write", '"NAME" TEXT', "Words", gm=True)
def write_handout(act: Action, words: Words) -> None:
    """Write or rewrite a handout. A new one is hidden. In quoted text, `\\n` breaks the line."""
    name = words.word("the handout's name")
    text = words.rest("the handout's text", limit=limits.PROSE, prose=True)
    old = find(act.state.handouts, name)
    act.update(handouts=put(act.state.handouts, replace(old, text=text) if old else Handout(name, text)))
    act.record("handout", f"{'rewrites' if old else 'writes'} the handout {name}.", audience=(GMS,))


@command("handout show", "NAME [to WHO, WHO...]", "Words", gm=True)
def show_handout(act: Action, words: Words) -> None:
    """Reveal a handout to everyone, or to some."""
    handout = _pick_handout(act, words)
    seats: list[str] = []
    # A `to` with nobody after it must not mean everybody.
    if (words.take("to") or not words.done) and not words.take_last("all"):
        while not seats or not words.done:
            seats.append(_pick_seat(act, words))
            words.take(",", "and")
    shown = (
        replace(handout, seats=tuple(dict.fromkeys((*handout.seats, *seats))))
        if seats
        else replace(handout, public=True)
    )
    act.update(handouts=put(act.state.handouts, shown))
    aside = f"Shown to {listing(seats)}." if seats else ""
    act.record("handout", f"hands out {handout.name}.", audience=(GMS, *seats) if seats else (), aside=aside)


@command("handout hide", "NAME", "Words", gm=True)
def hide_handout(act: Action, words: Words) -> None:
    """Take a handout back from everyone."""
    handout = _pick_handout(act, words)
    act.update(handouts=put(act.state.handouts, replace(handout, public=False, seats=())))
    act.record("handout", f"takes back {handout.name}.", audience=(GMS,))


@command("handout remove", "NAME", "Words", gm=True)
def remove_handout(act: Action, words: Words) -> None:
    """Delete a handout."""
    handout = _pick_handout(act, words)
    act.update(handouts=drop(act.state.handouts, handout))
    act.record("handout", f"removes the handout {handout.name}.", audience=(GMS,))


def _draw(act: Action, words: Words, audience: tuple[str, ...]) -> None:
    table = words.pick(by_name(act.content.tables), "a random table")
    act.record("draw", f"draws from {table.name}: {act.dice.choice(table.rows)}", audience=audience)


@command("draw", "TABLE", "Words", gm=True)
def draw(act: Action, words: Words) -> None:
    """Draw from a random table, for all to see."""
    _draw(act, words, ())


@command("secret draw", "TABLE", "Words", gm=True)
def secret_draw(act: Action, words: Words) -> None:
    """Draw from a random table for the GM alone. `secret draw Negative Token` gives a way to spend one."""
    _draw(act, words, (GMS,))
