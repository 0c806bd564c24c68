"""A player answers the GM's call, with Tags to go over first or with the roll."""

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import ATTRIBUTES, Character
from nullpoint_tui.rules.record import drop, find, put
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.commands.calls import tag_list
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.rolling import RollReader, part_of, throw
from nullpoint_tui.table.settling import record_roll
from nullpoint_tui.table.state import Call
from nullpoint_tui.text import fold
from nullpoint_tui.words import Words


def _hold_to(waiting: Call, reader: RollReader) -> None:
    """Fills in the Attribute and the Skill that the call names. The answer may only repeat them."""
    attribute = next((one for one in ATTRIBUTES if one == waiting.formula.partition("+")[0]), None)
    skill = waiting.formula.partition("+")[2] if attribute else waiting.formula
    other_attribute = attribute and reader.attribute not in (None, attribute)
    if other_attribute or (skill and fold(reader.skill) not in ("", fold(skill))):
        raise Refusal(f"The GM called for {waiting.formula}. A plain `answer` rolls that.")
    reader.attribute, reader.skill = attribute or reader.attribute, skill or reader.skill
    if waiting.kind == "pool" and not reader.formula and reader.request.count is None:
        raise Refusal("The GM left the pool to you. Name it, as in `answer REF+Firearms`.")


def _propose(act: Action, waiting: Call, character: Character, reader: RollReader) -> None:
    if waiting.review == "proposed" and not reader.tags:
        raise Refusal("The GM is still going over your Tags.")
    if reader.has_extras:
        raise Refusal("The GM wants to see your Tags first. Name only those, and add the rest once approved.")
    part_of(character, reader.tags)
    proposal = replace(waiting, tags=tuple(reader.tags), review="proposed")
    act.update(calls=put(act.state.calls, proposal))
    text = f"proposes {tag_list(proposal.tags)}."
    act.record("call", text, who=character.name, audience=act.between(character))


@command("answer", "[ATTR+Skill | TAG, TAG...] [dare] [faces N...]", "Rolls")
def answer(act: Action, words: Words) -> None:
    """Make the roll that the GM called for. Where the GM wants to see the Tags first, this proposes them."""
    act.named = character = act.character()
    waiting = find(act.state.calls, character.name)
    if not waiting:
        raise Refusal(f"The GM has not called on {character.name} for a roll.")
    reader = RollReader(act, character, waiting.kind).read(words)
    request = reader.request
    _hold_to(waiting, reader)
    if request.difficulty is not None:
        raise Refusal("The call sets the Difficulty. Leave out `vs`.")
    if request.dare and waiting.hidden:
        raise Refusal("A Dare needs a Difficulty that you can see.")
    if waiting.review != "none" and request.count is not None:
        raise Refusal("The GM wants to see your Tags. Name them in place of a number.")
    if waiting.review in ("wanted", "proposed"):
        return _propose(act, waiting, character, reader)
    if waiting.review == "approved":
        if reader.tags and set(reader.tags) != set(waiting.tags):
            raise Refusal(f"The GM approved {tag_list(waiting.tags)}. A plain `answer` rolls those.")
        reader.tags = list(waiting.tags)
    request.difficulty, request.attempt = waiting.difficulty, request.attempt or waiting.attempt
    roll = throw(act, reader.paid_for(reader.plan()), request.faces)
    act.update(calls=drop(act.state.calls, waiting))
    return record_roll(act, roll, waiting.secrecy, hides_difficulty=waiting.hidden)
