"""A seat's view of the table in plain text and JSON."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.opposition import Npc
from nullpoint_tui.table.state import SCENE, Call, Campaign, Meter, Offer, Settings, Team
from nullpoint_tui.text import listing

_LIFEPATH = ("origin", "background", "event", "archetype")
_AS_THEY_ARE = (
    "name", "scene", "paused", "tokens", "session", "meters", "npcs", "turns", "handouts", "boundaries",
    "teams",
)  # fmt: skip


def meter_label(meter: Meter) -> str:
    return meter.name if meter.owner == SCENE and not meter.npc else f"{meter.name} ({meter.owner})"


def meter_reading(meter: Meter) -> str:
    return f"{meter.value}/{meter.maximum}" if meter.maximum else str(meter.value)


def role(character: Character) -> str:
    """Who a character is, in a word or two."""
    if character.kind == "tamer":
        partner = next((card.name for card in character.cards if card.kind == "netghost"), "")
        return f"Tamer of {partner}" if partner else "Tamer"
    return f"{character.origin.name} {character.archetype.name}".strip() or "runner"


def call_text(call: Call) -> str:
    what = call.formula or ("pool" if call.kind == "pool" else "Tags")
    marks = [call.secrecy] * (call.secrecy != "open") + ["hidden"] * (call.hidden and call.difficulty > 0)
    text = f"{what} vs {call.difficulty or '?'}{f' ({listing(marks)})' if marks else ''}"
    return f"{text}: {call.attempt}" if call.attempt else text


def team_text(team: Team) -> str:
    members = listing(part.character for part in team.parts)
    return f"Team Attack vs {team.difficulty} by {members}{f': {team.attempt}' if team.attempt else ''}"


def offer_text(offer: Offer) -> str:
    if offer.kind == "excess":
        attempt = f", {offer.attempt}" if offer.attempt else ""
        return f"{offer.character or 'A roll'}: {offer.amount} excess Power{attempt}"
    choice = listing((ref.tag for ref in offer.tags), "or")
    return f"{offer.character}: Potential on {'any of ' if offer.amount > 1 else ''}{choice}"


def _npc_text(npc: Npc, settings: Settings) -> str:
    tags = listing(npc.tags) if settings.has_cards else ""
    pools = listing(f"{pool.name} {pool.dice}" for pool in npc.pools) if settings.has_runners else ""
    parts = [npc.text, *npc.gimmicks, tags and f"Tags: {tags}.", pools and f"Pools: {pools}."]
    about = " ".join(filter(None, parts))
    return f"{npc.name}{'' if npc.revealed else ' (hidden)'}{about and f': {about}'}"


def overview_text(view: Campaign) -> str:
    return "\n".join(_overview_lines(view))


def _overview_lines(view: Campaign) -> Iterator[str]:
    session = view.session
    when = (
        f"game session {session.number}, {session.phase}"
        if session.running
        else f"before game session {session.number}"
    )
    yield f"{view.name}: {when}{f', scene {view.scene}' if view.scene else ''}{'. PAUSED' * view.paused}"
    yield f"Tokens: Positive {view.tokens.positive}, Negative {view.tokens.negative}"
    sections = {
        "Party": [
            f"{one.name}, {role(one)}{f', seat {one.seat}' if one.seat else ''}{', retired' * one.retired}"
            for one in view.characters
        ],
        "Meters": [
            f"{meter_label(m)} {meter_reading(m)}, for the {m.lifetime}{', hidden' * m.hidden}"
            for m in view.meters
        ],
        "Opposition": [_npc_text(npc, view.settings) for npc in view.npcs],
        "Turns": [f"{turn.name}{' (now)' * turn.current}" for turn in view.turns],
        "Handouts": [handout.name for handout in view.handouts],
        "Lines and veils": [f"{one.kind}: {one.text}" for one in view.boundaries],
        "Waiting": [
            *(f"{call.name} to `answer`: {call_text(call)}" for call in view.calls),
            *(team_text(team) for team in view.teams),
            *(
                f"{offer_text(offer)} (`{'mark' if offer.kind == 'potential' else 'excess'}`)"
                for offer in view.offers
            ),
        ],
    }
    for title, lines in sections.items():
        if lines:
            yield f"{title}:"
            yield from (f"  {line}" for line in lines)
    if not view.characters:
        yield "No characters yet. Make one with `lifepath` or `runner random`."


def _in_full(value: Any) -> Any:
    """Plain data with every field, where a save file leaves out those at their default."""
    if isinstance(value, Struct):
        return {field: _in_full(getattr(value, field)) for field in value.__struct_fields__}
    return [_in_full(item) for item in value] if isinstance(value, tuple) else value


def _character_json(character: Character) -> dict[str, Any]:
    data: dict[str, Any] = _in_full(character)
    data["lifepath"] = {step: data[step] for step in _LIFEPATH}
    return data | {step: data[step]["name"] or None for step in _LIFEPATH} | {"noise": character.noise}


def overview_json(view: Campaign) -> dict[str, Any]:
    data = {field: _in_full(getattr(view, field)) for field in _AS_THEY_ARE}
    data.update(_in_full(view.settings))
    data["runners"] = [_character_json(character) for character in view.characters]
    data["calls"] = [_in_full(call) | {"difficulty": call.difficulty or None} for call in view.calls]
    # An offer's entry number would tell a player how much was done out of their sight.
    data["offers"] = [
        {k: v for k, v in _in_full(o).items() if k != "entry" or o.kind == "excess"} for o in view.offers
    ]
    return data
