"""The cards that a new character starts with."""

from collections.abc import Sequence

from nullpoint_tui.rules.cards import nascent_card
from nullpoint_tui.rules.character import Card, CardKind, TagKind
from nullpoint_tui.rules.choices import Choices, Slot, Writing
from nullpoint_tui.rules.content import DeckKind, ExampleCard
from nullpoint_tui.text import fold_name

SLOTS: dict[Slot, tuple[DeckKind, ...]] = {
    "netghost": ("netghost",),
    "tamer": ("tamer",),
    "first": ("skill", "power"),
    "second": ("power", "skill"),
    "third": ("skill", "power"),
    "fourth": ("power", "skill"),
}
"""A Tamer's six cards, and the kinds that each may be. A blank one is of the first kind."""
INVENTORY = (Card("Inventory 1", "inventory"), Card("Inventory 2", "inventory"))
NASCENT: tuple[TagKind, ...] = ("main", "positive", "positive", "negative")


def card_of(kind: CardKind, tags: Sequence[str], inherit: str = "", *, in_play: bool = True) -> Card:
    """A Nascent card, from Tags in the order of `NASCENT`. Those not yet written are left off."""
    positive, negative = filter(None, tags[1:3]), filter(None, tags[3:])
    return nascent_card(tags[0], kind, positive, negative, inherit=inherit, in_play=in_play)


def writing_in(choices: Choices, slot: Slot) -> Writing:
    return choices.deck.get(slot) or Writing(SLOTS[slot][0])


def copied(example: ExampleCard) -> Writing:
    first, second = example.positive
    return Writing(example.kind, example.name, first, second, example.negative, example.inherit)


def writing_bar(choices: Choices, slot: Slot, writing: Writing) -> str:
    """Why a card cannot go in the deck as written, or nothing. A Tag is picked by name, so each is unique."""
    taken = {card.key: card.name for card in INVENTORY}
    for other, card in choices.deck.items():
        if other != slot:
            taken |= {fold_name(tag): card.main or "another card" for tag in card.tags}
    for tag in filter(None, writing.tags):
        if fold_name(tag) in taken:
            return f'"{tag}" is already in the deck, on {taken[fold_name(tag)]}.'
        taken[fold_name(tag)] = "this card"
    return ""


def tamer_cards(choices: Choices) -> tuple[Card, ...]:
    written = ((slot, writing_in(choices, slot)) for slot in SLOTS)
    cards = (
        card_of(card.kind, card.tags, card.inherit, in_play=slot not in choices.reserve)
        for slot, card in written
        if card.main
    )
    return (*cards, *INVENTORY)
