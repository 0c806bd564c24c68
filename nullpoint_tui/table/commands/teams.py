"""Team Attacks, which each player joins from their own seat."""

from collections.abc import Iterable

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.notation import Request
from nullpoint_tui.rules.record import drop, find, put
from nullpoint_tui.rules.roll import Part
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.commands.rolls import tell_odds
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.rolling import RollReader, part_of, throw
from nullpoint_tui.table.settling import record_roll
from nullpoint_tui.table.state import Team
from nullpoint_tui.table.views import controls
from nullpoint_tui.text import because, listing
from nullpoint_tui.words import Words


def _gathering(act: Action) -> Team:
    if not act.state.teams:
        raise Refusal("No Team Attack is gathering. Start one with `team start TAG, TAG vs N`.")
    return act.state.teams[0]


def _leader(act: Action, team: Team) -> Character | None:
    leader = find(act.state.characters, team.name)
    if not act.seat.gm and not (leader and controls(act.seat, leader)):
        raise Refusal(f"That is for {team.name}, who leads the Team Attack, or the GM.")
    return leader


def _read_part(act: Action, words: Words, *, leading: bool) -> tuple[Part, Request]:
    character = act.character()
    reader = RollReader(act, character, "tags").read(words)
    request = reader.request
    if reader.has_extras or (request.difficulty and not leading):
        raise Refusal("Name only your Tags here. Modifiers and spends go with `team roll`.")
    return part_of(character, reader.tags), request


def _as_they_stand(act: Action, parts: Iterable[Part]) -> list[Part]:
    """Checked again, as a Tag may have Broken or left play since it was put in."""
    return [
        part_of(member, part.tags + part.invoked)
        for part in parts
        if (member := find(act.state.characters, part.character))
    ]


def _brings(part: Part) -> str:
    return listing(ref.tag for ref in part.tags + part.invoked) or "no Tags"


@command("team start", "TAG, TAG... vs N [# what]", "Rolls", needs="cards")
def start(act: Action, words: Words) -> None:
    """Open a Team Attack for others to join. Rolling it costs a Positive Token."""
    if act.state.teams:
        raise Refusal(
            f"{act.state.teams[0].name}'s Team Attack is still gathering. Join it, or have it cancelled."
        )
    part, request = _read_part(act, words, leading=True)
    if request.difficulty is None:
        raise Refusal("Give the Difficulty, as in `vs 4`.")
    if not act.state.tokens.positive:
        raise Refusal("A Team Attack costs a Positive Token, and the party has none.")
    act.update(teams=(Team(part.character, request.difficulty, request.attempt, (part,)),))
    goal = because(request.attempt)
    act.record(
        "team", f"opens a Team Attack vs {request.difficulty} with {_brings(part)}{goal}", who=part.character
    )


@command("team join", "TAG, TAG...", "Rolls", needs="cards")
def join(act: Action, words: Words) -> None:
    """Add your Tags to the Team Attack, or change them."""
    team = _gathering(act)
    part, _ = _read_part(act, words, leading=False)
    act.update(teams=(replace(team, parts=put(team.parts, part)),))
    act.record("team", f"joins the Team Attack with {_brings(part)}.", who=part.character)


@command("team leave", "", "Rolls", needs="cards")
def leave(act: Action, words: Words) -> None:
    """Step out of the Team Attack."""
    team, character = _gathering(act), act.character()
    if character.name == team.name or all(part.character != character.name for part in team.parts):
        raise Refusal(f"{character.name} has not joined it. Its leader ends it with `team cancel`.")
    act.update(teams=(replace(team, parts=drop(team.parts, Part(character.name))),))
    act.record("team", "leaves the Team Attack.", who=character.name)


@command("team cancel", "", "Rolls", needs="cards")
def cancel(act: Action, words: Words) -> None:
    """Call the Team Attack off."""
    _leader(act, _gathering(act))
    act.update(teams=())
    act.record("team", "calls the Team Attack off.")


@command("team odds", "[TAG, TAG...] [dare] [overclock] [overpowered] [+N]", "Rolls", needs="cards")
def odds(act: Action, words: Words) -> None:
    """The odds of the whole Team Attack: as it stands, or if you brought these Tags."""
    team = _gathering(act)
    reader = RollReader(act, act.own_character(), "tags").read(words)
    parts = put(team.parts, part_of(act.character(), reader.tags)) if reader.tags else team.parts
    reader.request.difficulty = reader.request.difficulty or team.difficulty
    tell_odds(act, reader, _as_they_stand(act, parts))


@command("team roll", "[dare] [overclock] [overpowered] [+N] [faces N...]", "Rolls", needs="cards")
def roll(act: Action, words: Words) -> None:
    """Roll everyone's Tags together, as the leader or the GM."""
    team = _gathering(act)
    act.named = _leader(act, team)
    parts = _as_they_stand(act, team.parts)
    if len(parts) < 2:
        raise Refusal("A Team Attack needs two characters or more. Others join with `team join TAG, TAG`.")
    reader = RollReader(act, act.named, "tags").read(words)
    request = reader.request
    if reader.tags:
        raise Refusal("The Tags are those that each member brought. Change yours with `team join`.")
    request.difficulty = request.difficulty or team.difficulty
    request.attempt = request.attempt or team.attempt
    thrown = throw(act, reader.paid_for(reader.plan(parts)), request.faces)
    act.update(teams=())
    record_roll(act, thrown)
