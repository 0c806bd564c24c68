"""The one way in for a new character: finished, random or imported."""

from collections.abc import Iterable

from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Character
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.guards import name_bar
from nullpoint_tui.table.soundness import character_mistakes
from nullpoint_tui.table.state import Meter
from nullpoint_tui.text import listing


def admit(
    act: Action,
    character: Character,
    meters: Iterable[Meter] = (),
    seat: str = "",
    *,
    made_here: bool = False,
) -> None:
    """Seats a character and its Meters with `seat`, or else the acting seat, and records the entry.

    Only the lifepath sets `made_here`: it alone may bring a player Resonance without the GM.
    """
    owner = act.table.seat(seat) if seat else act.seat
    if owner.name != act.seat.name:
        act.require_gm("bring in a character for another seat")
    if character.resonance and not made_here:
        act.require_gm("bring in a runner who has Resonance")
    if bar := name_bar(act.view, character.name):
        raise Refusal(bar)
    if len(act.state.characters) >= limits.CHARACTERS:
        raise Refusal(f"This campaign has {limits.CHARACTERS:,} characters, which is the limit.")
    if mistakes := list(character_mistakes(character)):
        raise Refusal(f"{character.name} cannot join: {listing(mistakes)}.")
    settings = act.state.settings
    if not (settings.has_runners if character.kind == "runner" else settings.has_cards):
        raise Refusal(
            f"{character.name} is a {character.kind}, and this campaign's rules ({settings.rules}) have none."
        )
    act.save(replace(character, seat=owner.name))
    act.update(
        meters=(*act.state.meters, *(replace(meter, owner=character.name, npc=False) for meter in meters)),
        # A seat with no stated choice plays its newest character.
        playing=tuple(choice for choice in act.state.playing if choice.name != owner.name),
    )
    act.record("runner", f"joins the table{_introduction(character)}.", who=character.name)
    act.reply.data["name"] = character.name


def _introduction(character: Character) -> str:
    if character.kind == "tamer":
        return "".join([f", with {card.name}" for card in character.cards if card.kind == "netghost"][:1])
    steps = (character.origin, character.background, character.event, character.archetype)
    story = ", ".join(step.name for step in steps if step.name)
    return f": {story}" if story else ""
