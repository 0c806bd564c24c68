"""The Netghosts part of a sheet."""

from collections.abc import Iterator

from nullpoint_tui.export.document import Line, Marks, Panel, Section, Tile, Track, joined
from nullpoint_tui.rules import cards
from nullpoint_tui.rules.character import Card, Character, Tag, TagKind
from nullpoint_tui.table.state import Settings

_KINDS: dict[TagKind, tuple[str, str]] = {
    "main": ("Main Tag", ""),
    "positive": ("Positive", "+"),
    "item": ("Item", "•"),
    "negative": ("Negative", "−"),
    "upgrade": ("Upgrade", "↑"),
}
_SPARE_ITEMS = 3


def point_tiles(character: Character) -> tuple[Tile, ...]:
    return (
        Tile("Energy", str(character.energy)),
        Tile("Cool", str(character.cool)),
        Tile("Trouble", str(character.trouble)),
    )


def card_sections(character: Character, settings: Settings) -> Iterator[Section]:
    if character.kind == "tamer":
        cap = [Tile("Dice cap", str(cards.dice_cap([character])))] * settings.dice_cap
        hint = (
            f"A nudge costs {cards.NUDGE_COST} Energy, a card switch {cards.SWITCH_COST}, "
            f"an evolution {cards.EVOLVE_COST}."
        )
        yield Section("Points", hint, tiles=((*point_tiles(character), *cap),))
    deck = [card for card in character.cards if card.kind != "inventory"]
    yield Section(
        "Cards in play",
        "A d8 a Tag: 5 to 8 gives 1 Power, a 1 takes 1. P is Potential, B is Broken.",
        panels=tuple(_panel(character, card) for card in deck if card.in_play),
    )
    yield Section(
        "Cards in reserve", panels=tuple(_panel(character, card) for card in deck if not card.in_play)
    )
    yield Section(
        "Inventory",
        panels=tuple(_panel(character, card) for card in character.cards if card.kind == "inventory"),
    )


def _tag_line(tag: Tag) -> Line:
    label, sign = _KINDS[tag.kind]
    return Line(tag.name, label, sign, text=tag.text, marks=Marks(tag.potential, tag.broken))


def _panel(character: Character, card: Card) -> Panel:
    order = list(_KINDS)
    tags = sorted(card.tags, key=lambda tag: order.index(tag.kind))
    main = tags.pop(0) if tags and tags[0].kind == "main" else None
    head = _tag_line(main) if main else Line(card.name)
    lines = [_tag_line(tag) for tag in tags]
    if card.kind == "inventory":
        free = min(_SPARE_ITEMS, cards.MOST_TAGS["item"] - len(tags))
        lines += [Line(label="Item", sign="•", marks=Marks(), spare=True)] * free
        return Panel(head, f"{len(tags)} of {cards.MOST_TAGS['item']} Items", None, tuple(lines))
    lines.append(Line(label="Room for a Tag", sign="·", marks=Marks(), spare=True))
    lines += [Line(label="Inherit", text=text) for text in cards.inherits(character, card)]
    covering = cards.covered_by(character, card)
    caption = joined(
        card.kind.title(),
        cards.level_name(card),
        card.evolves and f"over {card.evolves}",
        covering and f"under {covering.name}",
        card.experience > cards.EXPERIENCE_TRACK and f"{card.experience} experience in all",
    )
    track = Track(min(card.experience, cards.EXPERIENCE_TRACK), cards.EXPERIENCE_TRACK, boxes=True)
    return Panel(head, caption, track, tuple(lines))
