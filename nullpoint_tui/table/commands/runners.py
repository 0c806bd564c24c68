"""Whole characters: who plays them, what they are called, and when they leave."""

from typing import Any

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.record import drop, put
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.commands.pacing import pass_turn_from
from nullpoint_tui.table.guards import name_bar, refuse
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.state import Playing, Turn
from nullpoint_tui.text import fold_name
from nullpoint_tui.words import Words

_MENTIONS = {
    "meters": "owner",
    "calls": "name",
    "turns": "name",
    "offers": "character",
    "teams": "name",
    "playing": "character",
}
"""Each list of the campaign that names characters, and the field that does."""


def _repoint(items: tuple[Any, ...], field: str, old: Character, name: str | None) -> tuple[Any, ...]:
    """The list with its mentions of `old` changed to `name` or, given none, left out."""

    def mentions(item: Any) -> bool:
        return fold_name(getattr(item, field)) == old.key and not getattr(item, "npc", False)

    if name is None:
        return tuple(item for item in items if not mentions(item))
    return tuple(replace(item, **{field: name}) if mentions(item) else item for item in items)


def _follow(act: Action, old: Character, name: str | None, *, keep_meters: bool = False) -> None:
    if name is None:
        pass_turn_from(act, Turn(old.name))
    for listed, field in _MENTIONS.items():
        if not (keep_meters and listed == "meters"):
            act.update(**{listed: _repoint(getattr(act.state, listed), field, old, name)})
    act.update(
        teams=tuple(replace(t, parts=_repoint(t.parts, "character", old, name)) for t in act.state.teams)
    )


def rename(act: Action, character: Character, name: str) -> None:
    if name == character.name:
        raise Refusal(f"The name is already {name}.")
    if fold_name(name) != character.key:
        refuse(name_bar(act.view, name))
    act.update(characters=put(act.state.characters, replace(character, name=name), character))
    _follow(act, character, name)
    act.record("sheet", f"is now called {name}.", who=character.name)


def _named(act: Action, words: Words) -> Character:
    """The character that comes next, or the one given with `as`, if the seat may act for it."""
    act.named = act.named or act.pick_character(words)
    return act.character()


@command("play", "CHARACTER", "Runners")
def play(act: Action, words: Words) -> None:
    """Choose which of your characters your commands mean."""
    character = _named(act, words)
    if character.retired:
        raise Refusal(f"{character.name} is retired. `unretire` brings them back.")
    act.update(playing=put(act.state.playing, Playing(act.seat.name, character.name)))
    act.record("runner", f"plays {character.name}.", audience=(act.seat.name,), quiet=True)


@command("give", "CHARACTER SEAT", "Seats", gm=True)
def give(act: Action, words: Words) -> None:
    """Hand a character to another seat."""
    character = _named(act, words)
    words.take("to")
    words.offer(act.table.seats())
    seat = act.table.seat(words.word("a seat"))
    if seat.name == character.seat.casefold():
        raise Refusal(f"{character.name} is already {seat.title}'s.")
    act.save(replace(character, seat=seat.name))
    playing = _repoint(act.state.playing, "character", character, None)
    act.update(playing=playing if character.retired else put(playing, Playing(seat.name, character.name)))
    act.record("runner", f"hands {character.name} to {seat.title}.")


@command("retire", "[CHARACTER] [# last words]", "Runners")
def retire(act: Action, words: Words) -> None:
    """Take a character out of play. The sheet is kept."""
    character = act.character() if words.done else _named(act, words)
    if character.retired:
        raise Refusal(f"{character.name} is already retired.")
    act.save(replace(character, retired=True))
    _follow(act, character, None, keep_meters=True)
    act.record("runner", f"retires. {words.comment}".strip(), who=character.name)


@command("unretire", "CHARACTER", "Runners")
def unretire(act: Action, words: Words) -> None:
    """Bring a retired character back for one more job."""
    character = _named(act, words)
    if not character.retired:
        raise Refusal(f"{character.name} is not retired.")
    act.save(replace(character, retired=False))
    act.record("runner", "comes out of retirement.", who=character.name)


@command("runner remove", "CHARACTER", "Runners", gm=True)
def remove(act: Action, words: Words) -> None:
    """Delete a character and its Meters. `retire` keeps the sheet instead."""
    character = _named(act, words)
    act.update(characters=drop(act.state.characters, character))
    _follow(act, character, None)
    act.record("runner", f"removes {character.name} from the campaign.")
