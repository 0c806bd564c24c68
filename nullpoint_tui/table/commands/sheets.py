"""Sheet edits for ratings, facts and notes. All but notes show in everyone's log."""

from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Character, Step
from nullpoint_tui.rules.lifepath.build import DECISIONS, Decision
from nullpoint_tui.rules.ratings import Trait, traits
from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.static import birth_bar, burn_track
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.commands.funds import funds
from nullpoint_tui.table.commands.growth import NO_RESONANCE
from nullpoint_tui.table.commands.runners import rename
from nullpoint_tui.table.commands.static import take_path
from nullpoint_tui.table.guards import read_name, refuse
from nullpoint_tui.table.registry import command
from nullpoint_tui.text import fold
from nullpoint_tui.words import Words, quote

_NUMBERS = ("standing", "born", "burn", "experience")
_ELSEWHERE = {"funds": funds, "path": take_path, "registration": take_path}
_MOST_STANDING = 99


@command("set", "ATTRIBUTE|SKILL|standing|born|burn|name|origin|... VALUE", "Runners")
def set_field(act: Action, words: Words) -> None:
    """Edit your sheet. A number can be `+N` or `-N`; `set skill NAME N` writes in a Skill of your own."""
    if words.take("name"):
        return rename(act, act.character(), read_name(words, "the new name"))
    runner = act.runner()
    if words.peek() == "resonance":
        raise Refusal(NO_RESONANCE)
    known = traits(act.content, runner.skills)
    others = {name: name for name in (*_NUMBERS, *DECISIONS, *_ELSEWHERE, "skill")}
    fields: dict[str, Trait | str] = {**known, **others}
    field = words.pick(fields, "on the sheet")
    if field == "skill":
        name = words.name("the Skill's name", numbers=False)
        field = Words(quote(name)).maybe(known) or Trait(name)
        if fold(name) == "resonance":
            raise Refusal(NO_RESONANCE)
    words.take("to")
    if isinstance(field, Trait):
        rating = _read_new(words, field.name, field.rating(runner), *field.bounds(act.content.house))
        return _save(act, field.set(runner, rating), f"{field.name} {field.rating(runner)} → {rating}")
    if field in _ELSEWHERE:
        return _ELSEWHERE[field](act, words)
    for decision in DECISIONS:
        if field == decision:
            return _set_step(act, words, runner, decision)
    return _set_number(act, words, runner, field)


def _read_new(words: Words, what: str, current: int, low: int, high: int) -> int:
    value = words.amount(what, current)
    if not low <= value <= high:
        raise Refusal(f"{what} runs from {low} to {high}, so it cannot be {value}.")
    if value == current:
        raise Refusal(f"{what} is already {value}.")
    return value


def _save(act: Action, runner: Character, told: str) -> None:
    act.save(runner)
    act.record("sheet", f"sets {told}.", who=runner.name)


def _set_number(act: Action, words: Words, runner: Character, field: str) -> None:
    house = act.content.house
    if field == "experience":
        act.require_gm("award experience")
    low, high = {
        "standing": (-_MOST_STANDING, _MOST_STANDING),
        "born": (house.year - 150, house.year),
        "burn": (0, burn_track(house, runner)),
        "experience": (0, limits.NUMBER),
    }[field]
    value = _read_new(words, field.title(), getattr(runner, field), low, high)
    if field == "born":
        refuse(birth_bar(value, runner.resonance))
    _save(act, replace(runner, **{field: value}), f"{field} {getattr(runner, field)} → {value}")


def _set_step(act: Action, words: Words, runner: Character, decision: Decision) -> None:
    """Only the story changes. What the step gave is on the sheet by now, and is edited there."""
    old: Step = getattr(runner, decision)
    name = words.name(f"the {DECISIONS[decision]}")
    listed = find(getattr(act.content, f"{decision}s"), name)
    step = replace(old, name=listed.name if listed else name)
    step = replace(
        step, text=words.comment or (listed.text if listed and step.name != old.name else old.text)
    )
    _save(act, replace(runner, **{decision: step}), f"the {DECISIONS[decision]} to {step.name}")


@command("notes", "[TEXT | add TEXT]", "Runners")
def notes(act: Action, words: Words) -> None:
    """Read, replace or add to the notes on your sheet, which only you and the GM see."""
    character = act.character()
    if not words.remainder:
        act.reply.text, act.reply.data = character.notes or "No notes yet.", {"notes": character.notes}
        return
    adding = words.take("add")
    text = words.rest("the notes", limit=limits.PROSE, prose=True, optional=not adding)
    text = f"{character.notes}\n{text}".strip() if adding else text
    if len(text) > limits.PROSE:
        raise Refusal(f"The notes would pass the limit of {limits.PROSE:,} characters. Trim them first.")
    act.save(replace(character, notes=text))
    act.record("sheet", "edits the notes.", who=character.name, audience=act.between(character))
