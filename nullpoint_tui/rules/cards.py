"""Tag cards: which are in play, what they allow, and how they grow."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from nullpoint_tui.rules.character import RANKS, Card, CardKind, Character, Tag, TagKind
from nullpoint_tui.rules.record import find, put
from nullpoint_tui.rules.roll import TagRef

IN_PLAY = 4
INVENTORY_CARDS = 2
EXPERIENCE_TRACK = 6
MOST_TAGS: dict[TagKind, int] = {"main": 1, "positive": 7, "negative": 2, "upgrade": 5, "item": 12}
BASE_CAP = 6
MOST_TEAM_BONUS = 3
SWITCH_COST, EVOLVE_COST, NUDGE_COST = 1, 2, 1
CLOSURE_FROM = 5
"""The lowest d8 face that turns Potential into experience."""


def nascent_card(
    name: str, kind: CardKind, positive: Iterable[str], negative: Iterable[str], **fields: Any
) -> Card:
    tags = (Tag(name, "main"), *(Tag(tag) for tag in positive), *(Tag(tag, "negative") for tag in negative))
    return Card(name, kind, tags, **fields)


def takes_a_slot(card: Card) -> bool:
    """Whether it counts among the four in play. The other kinds lie beside or over them."""
    return card.kind not in ("inventory", "ally", "evolution")


def covered_by(character: Character, card: Card) -> Card | None:
    """The evolution that lies over a card now."""
    return find_evolution(character.cards, card, in_play=True)


def find_evolution(cards: Iterable[Card], base: Card, *, in_play: bool) -> Card | None:
    return next((c for c in cards if c.evolves and c.in_play == in_play and find([base], c.evolves)), None)


def active_cards(character: Character) -> list[Card]:
    """The cards whose Tags apply. An evolution stands in for the card that it covers."""
    at_hand = [card for card in character.cards if card.in_play or card.kind == "inventory"]
    return [card for card in at_hand if not covered_by(character, card)]


def inherits(character: Character, card: Card) -> list[str]:
    """A card's Inherit, stacked on those of the cards beneath it."""
    beneath = find(character.cards, card.evolves) if card.evolves else None
    return (inherits(character, beneath) if beneath else []) + ([card.inherit] if card.inherit else [])


def dice_cap(characters: Sequence[Character]) -> int:
    rank = max((RANKS.index(card.rank) for one in characters for card in active_cards(one)), default=0)
    return BASE_CAP + rank + min(MOST_TEAM_BONUS, max(0, len(characters) - 1))


def tag_names(cards: Iterable[Card]) -> dict[str, TagRef]:
    """Every way to name a Tag: plainly, or as `Card/Tag` where two cards share one."""
    refs = [TagRef(card.name, tag.name) for card in cards for tag in card.tags]
    return {ref.tag: ref for ref in reversed(refs)} | {f"{ref.card}/{ref.tag}": ref for ref in refs}


def find_tag(character: Character, ref: TagRef) -> Tag | None:
    card = find(character.cards, ref.card)
    return find(card.tags, ref.tag) if card else None


def with_card(character: Character, card: Card, old: Card | None = None) -> Character:
    return replace(character, cards=put(character.cards, card, old))


def with_boxes(character: Character, refs: Iterable[TagRef], **boxes: bool) -> Character:
    """Ticks or clears Potential and Broken. A Tag that is no longer there is passed over."""
    for ref in refs:
        card = find(character.cards, ref.card)
        if card and (tag := find(card.tags, ref.tag)):
            character = with_card(character, replace(card, tags=put(card.tags, replace(tag, **boxes))))
    return character


def with_potential(character: Character) -> list[TagRef]:
    return [TagRef(card.name, tag.name) for card in character.cards for tag in card.tags if tag.potential]


def close_potential(character: Character, faces: Sequence[int]) -> Character:
    """The Closure Round, given a face for each Tag that has Potential."""
    for ref, face in zip(with_potential(character), faces, strict=True):
        if face >= CLOSURE_FROM:
            character = with_boxes(character, [ref], potential=False)
            if card := find(character.cards, ref.card):
                character = with_card(character, replace(card, experience=min(99, card.experience + 1)))
    return character


def after_scene(character: Character) -> Character:
    """Evolutions fade and Allies leave."""
    for card in character.cards:
        if card.in_play and card.kind in ("evolution", "ally"):
            character = with_card(character, replace(card, in_play=False))
    return character


def level_name(card: Card) -> str:
    level = f"level {card.level}" if card.level else "Nascent"
    return level if card.rank == "Base" else f"{card.rank}, {level}"


def card_mistakes(cards: Sequence[Card]) -> Iterator[str]:
    if sum(card.in_play and takes_a_slot(card) for card in cards) > IN_PLAY:
        yield f"only {IN_PLAY} cards can be in play"
    if sum(card.kind == "inventory" for card in cards) > INVENTORY_CARDS:
        yield f"a deck has {INVENTORY_CARDS} Inventory cards at most"
    for card in cards:
        for kind, held in Counter(tag.kind for tag in card.tags).items():
            if held > MOST_TAGS[kind]:
                things = "Upgrades" if kind == "upgrade" else f"{kind} Tags"
                yield f'card "{card.name}" can hold {MOST_TAGS[kind]} {things} at most'
        beneath = find(cards, card.evolves) if card.evolves else None
        if card.evolves and not (beneath and RANKS.index(beneath.rank) < RANKS.index(card.rank)):
            yield f'card "{card.name}" must evolve from a card of lower rank in the deck'
