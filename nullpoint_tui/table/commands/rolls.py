"""Rolling, odds and saved rolls."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import SavedRoll
from nullpoint_tui.rules.forecast import odds_json, odds_text
from nullpoint_tui.rules.notation import require_unrolled
from nullpoint_tui.rules.record import by_name, drop, put
from nullpoint_tui.rules.roll import Part
from nullpoint_tui.table.action import Action, Reply
from nullpoint_tui.table.registry import command, dispatch
from nullpoint_tui.table.rolling import RollReader, throw
from nullpoint_tui.table.settling import record_roll
from nullpoint_tui.table.state import Secrecy
from nullpoint_tui.words import Words

_STARTS_A_ROLL = re.compile(r"(pool|tags?)( |$)|[0-9]|d[0-9%]")


def _roll(act: Action, words: Words, secrecy: Secrecy) -> None:
    reader = RollReader(act, act.own_character()).read(words)
    record_roll(act, throw(act, reader.paid_for(reader.plan()), reader.request.faces), secrecy)


@command("roll", "ROLL [faces N...] [# what is attempted]", "Rolls")
def roll(act: Action, words: Words) -> None:
    """Roll for all to see. A ROLL is `pool 5 vs 4`, `pool REF+Firearms vs 4 [with GEAR]`, `tags 4 vs 2`,
    `tags TAG, TAG vs 2 [dare] [overclock] [overpowered]`, free dice such as `2d6+1`, or a saved roll's name.
    Add `+1`, `-1`, `helps METER` or `hinders METER` for more or fewer dice."""
    _roll(act, words, "open")


@command("secret roll", "ROLL", "Rolls")
def secret_roll(act: Action, words: Words) -> None:
    """A roll that only you and the GM see. Its tokens and marks wait until the GM reveals it."""
    _roll(act, words, "secret")


@command("blind roll", "ROLL", "Rolls")
def blind_roll(act: Action, words: Words) -> None:
    """A roll that only the GM sees."""
    _roll(act, words, "blind")


@command("odds", "ROLL", "Rolls")
def odds(act: Action, words: Words) -> None:
    """A roll's odds, and what a Dare or a spend would buy."""
    reader = RollReader(act, act.own_character()).read(words)
    tell_odds(act, reader)


def tell_odds(act: Action, reader: RollReader, team: Sequence[Part] = ()) -> None:
    require_unrolled(reader.request)
    planned = act.planned = reader.plan(team)
    act.reply.job = lambda: Reply(odds_text(planned), odds_json(planned))


@command("save", "NAME ROLL", "Rolls")
def save(act: Action, words: Words) -> None:
    """Keep a roll on your sheet, to make it again with `roll NAME`."""
    character = act.character()
    dice = [word for word in words.remainder.casefold().split() if _STARTS_A_ROLL.match(word)]
    name = words.name("a name for the roll", *dice[:1])
    if _STARTS_A_ROLL.match(name.casefold()):
        raise Refusal(f'"{name}" would read as a roll. Choose another name.')
    text = words.rest("the roll to save")
    reader = RollReader(act, replace(character, saved_rolls=())).read(Words(text))
    if reader.request.faces is not None:
        raise Refusal("A saved roll cannot hold faces. Give them when you roll it.")
    # The Difficulty may be left for the moment of the roll.
    reader.request.difficulty = reader.request.difficulty or 2
    reader.plan()
    act.save(replace(character, saved_rolls=put(character.saved_rolls, SavedRoll(name, text))))
    act.record("sheet", f"saved the roll {name}.", who=character.name, audience=act.between(character))


@command("unsave", "NAME", "Rolls")
def unsave(act: Action, words: Words) -> None:
    """Forget a saved roll."""
    character = act.character()
    saved = words.pick(by_name(character.saved_rolls), f"one of {character.name}'s saved rolls")
    act.save(replace(character, saved_rolls=drop(character.saved_rolls, saved)))
    act.record("sheet", f"forgot the roll {saved.name}.", who=character.name, audience=act.between(character))


@command("as", "CHARACTER COMMAND", "Runners")
def as_character(act: Action, words: Words) -> None:
    """Give a command for one character: any for the GM, one of their own for a player."""
    if act.named:
        raise Refusal("One `as` is enough.")
    act.named = act.pick_character(words)
    dispatch(act, words)
