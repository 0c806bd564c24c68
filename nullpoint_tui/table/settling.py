"""What a roll does to the table: tokens, points, Energy, Broken Tags, and the offers that it leaves."""

from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules import cards
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.roll import Part, Roll
from nullpoint_tui.rules.tags import score_tags, token_cost
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.entry import GMS
from nullpoint_tui.table.state import Offer, Secrecy, Tokens
from nullpoint_tui.text import listing


def record_roll(
    act: Action, roll: Roll, secrecy: Secrecy = "open", *, hides_difficulty: bool = False
) -> None:
    """Logs a thrown roll. Unless it is open, all that it would change waits for its reveal."""
    roller = find(act.state.characters, roll.character) if roll.character else None
    who = listing(part.character for part in roll.parts) or roll.character or act.seat.title
    audience: tuple[str, ...] = ()
    if secrecy == "open":
        settle(act, roll, act.entry_id)
    else:
        audience = (GMS,) if secrecy == "blind" or act.seat.gm else (GMS, act.seat.name)
    cover = "rolled blind: only the GM sees the dice." if secrecy == "blind" else ""
    text = waiting_text(act, act.entry_id) if roller else ""
    act.record(
        "roll", text, who=who, roll=roll, audience=audience, cover=cover, hides_difficulty=hides_difficulty
    )


def waiting_text(act: Action, entry: int) -> str:
    waiting = [offer for offer in act.state.offers if offer.entry == entry and offer.kind == "potential"]
    return "It earns Potential." if waiting else ""


def settle(act: Action, roll: Roll, entry: int) -> None:
    if roll.kind != "tags":
        return
    _earn(act, roll, +1)
    # A secret roll is paid for at its reveal, by when the token or the point may be gone.
    act.update(
        tokens=replace(act.state.tokens, positive=max(0, act.state.tokens.positive - token_cost(roll)))
    )
    for part, character in _rollers(act, roll):
        if part.invoked:
            character = replace(
                character, energy=character.energy + len(part.invoked) * act.content.house.invoke_energy
            )
        if roll.overclock and character.name == roll.character:
            character = replace(character, **{roll.overclock: max(0, getattr(character, roll.overclock) - 1)})
        act.save(character)
    _offer(act, roll, entry)


def resettle(act: Action, old: Roll, new: Roll, entry: int) -> None:
    """Takes back what `old` earned and gives what `new` does. What the roll cost stays paid."""
    _earn(act, old, -1)
    _earn(act, new, +1)
    counts = [act.state.tokens.positive, act.state.tokens.negative]
    counts += [
        points for _, character in _rollers(act, new) for points in (character.cool, character.trouble)
    ]
    if min(counts) < 0:
        raise Refusal("A token or point that the roll earned is already spent, so the roll stands as it is.")
    act.update(offers=tuple(offer for offer in act.state.offers if offer.entry != entry))
    _offer(act, new, entry)


def _rollers(act: Action, roll: Roll) -> list[tuple[Part, Character]]:
    parts = roll.parts or ((Part(roll.character),) if roll.character else ())
    return [(part, one) for part in parts if (one := find(act.state.characters, part.character))]


def _earn(act: Action, roll: Roll, sign: int) -> None:
    result, tokens = score_tags(roll), act.state.tokens
    positive = tokens.positive + sign * result.positive_tokens
    act.update(tokens=Tokens(positive, tokens.negative + sign * result.negative_tokens))
    for part, character in _rollers(act, roll):
        if roll.dare:
            point = "cool" if result.success else "trouble"
            character = replace(character, **{point: getattr(character, point) + sign})
        if result.breaks:
            character = cards.with_boxes(character, part.tags, broken=sign > 0)
        act.save(character)


def _offer(act: Action, roll: Roll, entry: int) -> None:
    result = score_tags(roll)
    if result.excess:
        _add_offer(act, Offer("excess", entry, roll.character, roll.attempt, result.excess))
    if result.potential == "none":
        return
    for part, character in _rollers(act, roll):
        used = part.tags + part.invoked
        if unmarked := tuple(
            ref for ref in used if (tag := cards.find_tag(character, ref)) and not tag.potential
        ):
            most = len(unmarked) if result.potential == "any" else 1
            _add_offer(act, Offer("potential", entry, character.name, roll.attempt, most, unmarked))


def _add_offer(act: Action, new: Offer) -> None:
    """Old offers that nobody answers lapse, so that the state does not grow with the log."""
    alike = [
        o
        for o in act.state.offers
        if o.kind == new.kind and (o.kind == "excess" or o.character == new.character)
    ]
    lapsed = alike[: 1 - (limits.EXCESS_OFFERS if new.kind == "excess" else limits.POTENTIAL_OFFERS)]
    act.update(offers=(*(offer for offer in act.state.offers if offer not in lapsed), new))
