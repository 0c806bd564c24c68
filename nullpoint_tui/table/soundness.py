"""What must hold across a campaign's records, whether they came from a file, an import or an undo."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from nullpoint_tui.rules.cards import card_mistakes
from nullpoint_tui.rules.character import ATTRIBUTES, Character
from nullpoint_tui.rules.house import FIRST_RESONANT_YEAR
from nullpoint_tui.rules.record import Keyed
from nullpoint_tui.table.state import PARTY, SCENE, Campaign
from nullpoint_tui.text import fold_name, listing


def character_mistakes(character: Character) -> Iterator[str]:
    if character.key in (SCENE, PARTY):
        yield f'"{character.name}" is kept for Meters that belong to the {character.key}'
    if character.path and not character.resonance:
        yield f"Resonance 0 bars the {character.path} path"
    if character.resonance and 0 < character.born < FIRST_RESONANT_YEAR:
        yield f"nobody born before {FIRST_RESONANT_YEAR} has Resonance"
    lacking = [attribute for attribute in ATTRIBUTES if attribute not in character.attributes]
    if lacking and character.kind == "runner":
        yield f"attributes lacks {listing(lacking)}"
    yield from _repeats(character)
    for card in character.cards:
        yield from _repeats(card)
    yield from card_mistakes(character.cards)


def campaign_mistakes(state: Campaign, since: Campaign | None = None) -> Iterator[str]:
    """Each mistake with its place. Characters that are unchanged `since` a sound state are passed over."""
    yield from _repeats(state)
    sound = {id(character) for character in since.characters} if since else set()
    for character in state.characters:
        if id(character) not in sound:
            yield from (f'characters "{character.name}": {wrong}' for wrong in character_mistakes(character))
    characters = {character.key for character in state.characters}
    owners = {False: characters | {SCENE, PARTY}, True: {npc.key for npc in state.npcs}}
    for meter in state.meters:
        if fold_name(meter.owner) not in owners[meter.npc]:
            kind = "NPC" if meter.npc else "character"
            yield f'meters "{meter.name}", owner: there is no {kind} "{meter.owner}"'
        if 0 < meter.maximum < meter.value:
            yield f'meters "{meter.name}": its value is past its maximum'


def _repeats(record: Struct) -> Iterator[str]:
    for field in record.__struct_fields__:
        items = getattr(record, field)
        if isinstance(items, tuple) and items and isinstance(items[0], Keyed):
            counts = Counter(item.key for item in items)
            yield from (f'{field}: "{key}" is there twice' for key, times in counts.items() if times > 1)
