"""Writing cards: new ones, their Tags, and advancement."""

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules import cards
from nullpoint_tui.rules.character import RANKS, Card, CardKind, Character, Tag, TagKind
from nullpoint_tui.rules.record import drop, find, put
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.commands.deck import pick_card, pick_tag
from nullpoint_tui.table.entry import Kind
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.soundness import character_mistakes
from nullpoint_tui.words import Words

_INVENTORY_NAMES = ("Inventory", "Inventory II")


def _keep(act: Action, character: Character, text: str, kind: Kind = "card") -> None:
    if mistake := next(character_mistakes(character), None):
        raise Refusal(f"That cannot be: {mistake}.")
    act.save(character)
    act.record(kind, text, who=character.name)


def _new_name(words: Words, what: str, taken: tuple[Card, ...] | tuple[Tag, ...], *before: str) -> str:
    name = words.name(what, ",", *before)
    if find(taken, name):
        raise Refusal(f"{name} is already there. Choose another name.")
    return name


def _read_card(words: Words, character: Character) -> tuple[str, list[str], list[str]]:
    """`NAME, TAG, TAG, negative TAG`"""
    name = _new_name(words, "the card's name", character.cards)
    positive: list[str] = []
    negative: list[str] = []
    while words.take(","):
        (negative if words.take("negative") else positive).append(words.name("a Tag", ","))
    return name, positive, negative


def _with_tag(card: Card, words: Words, kind: TagKind) -> tuple[Card, str]:
    name = _new_name(words, "the Upgrade's name" if kind == "upgrade" else "the Tag", card.tags)
    noun = "the Upgrade" if kind == "upgrade" else f"the {kind} Tag"
    return replace(card, tags=(*card.tags, Tag(name, kind, words.comment))), f"{noun} {name}"


def _reworded(character: Character, words: Words, only: Card | None = None) -> tuple[Character, str]:
    ref = pick_tag(words, replace(character, cards=(only,)) if only else character)
    card, tag = find(character.cards, ref.card), cards.find_tag(character, ref)
    assert card and tag
    words.take("to")
    name = _new_name(words, "the new wording", drop(card.tags, tag))
    new = replace(card, tags=put(card.tags, replace(tag, name=name, text=words.comment or tag.text), tag))
    if tag.kind == "main":
        new = replace(new, name=name)
        over = tuple(
            replace(c, evolves=name) if c.evolves and find([card], c.evolves) else c for c in character.cards
        )
        character = replace(character, cards=over)
    return cards.with_card(character, new, card), f"{tag.name} to {name}"


@command(
    "card add",
    "[skill|power|netghost|tamer|ally] NAME, TAG, TAG, negative TAG [# Inherit]",
    "Cards",
    needs="cards",
)
def add_card(act: Action, words: Words) -> None:
    """Add a card to the deck. Its name is its Main Tag."""
    character = act.character()
    kind: CardKind = words.take("skill", "power", "netghost", "tamer", "ally") or "skill"
    name, positive, negative = _read_card(words, character)
    card = cards.nascent_card(name, kind, positive, negative, inherit=words.comment)
    _keep(act, cards.with_card(character, card), f"adds the {kind.title()} card {name}.")


@command("card remove", "CARD", "Cards", needs="cards")
def remove_card(act: Action, words: Words) -> None:
    """Take a card out of the deck for good."""
    character = act.character()
    card = pick_card(words, character)
    if card.in_play and act.state.scene:
        act.require_gm("remove a card that is in play during a scene")
    _keep(act, replace(character, cards=drop(character.cards, card)), f"gives up the card {card.name}.")


@command("card inherit", "CARD TEXT", "Cards", needs="cards")
def inherit(act: Action, words: Words) -> None:
    """Write a card's Inherit: a passive effect that the table applies."""
    character = act.character()
    card = pick_card(words, character)
    text = words.rest('the Inherit, or "" to clear it', optional=bool(words.remainder))
    news = f"writes the Inherit of {card.name}: {text}" if text else f"clears the Inherit of {card.name}."
    _keep(act, cards.with_card(character, replace(card, inherit=text)), news)


@command("card experience", "CARD +N|-N|=N", "Cards", gm=True, needs="cards")
def experience(act: Action, words: Words) -> None:
    """Change a card's experience by hand."""
    character = act.character()
    card = pick_card(words, character)
    if not 0 <= (new := words.amount("the change", card.experience)) <= 99:
        raise Refusal("A card's experience is 0 to 99.")
    text = f"{card.name} has {new} of {cards.EXPERIENCE_TRACK} experience, by the GM's hand."
    _keep(act, cards.with_card(character, replace(card, experience=new)), text)


@command(
    "card advance",
    "CARD upgrade NAME [# text] | tag NAME | negative NAME | reword TAG to NAME | evolution NAME, TAG...",
    "Cards",
    needs="cards",
)
def advance(act: Action, words: Words) -> None:
    """Spend a card's 6 experience on an Upgrade, a new or changed Tag, or an evolution card."""
    character = act.character()
    card = pick_card(words, character)
    if card.experience < cards.EXPERIENCE_TRACK:
        raise Refusal(
            f"{card.name} has {card.experience} experience, and advances at {cards.EXPERIENCE_TRACK}."
        )
    card = replace(card, level=card.level + 1, experience=card.experience - cards.EXPERIENCE_TRACK)
    character = cards.with_card(character, card)
    match words.expect("upgrade", "tag", "negative", "reword", "evolution"):
        case "reword":
            character, change = _reworded(character, words, card)
            gain = f"changing {change}"
        case "evolution":
            if card.rank == RANKS[-1] or card.kind in ("inventory", "ally"):
                raise Refusal(f"{card.name} has nothing higher to evolve into.")
            name, positive, negative = _read_card(words, character)
            rank = RANKS[RANKS.index(card.rank) + 1]
            new = cards.nascent_card(
                name, "evolution", positive, negative, rank=rank, evolves=card.name, inherit=words.comment
            )
            character, gain = cards.with_card(character, new), f"gaining the {rank} evolution {name}"
        case choice:
            kinds: dict[str, TagKind] = {"upgrade": "upgrade", "negative": "negative"}
            grown, added = _with_tag(
                card, words, kinds.get(choice, "item" if card.kind == "inventory" else "positive")
            )
            character, gain = cards.with_card(character, grown), f"gaining {added}"
    _keep(act, character, f"advances {card.name} to level {card.level}, {gain}.", "advance")


@command("tag add", "CARD [negative|upgrade] NAME [# text]", "Cards", needs="cards")
def add_tag(act: Action, words: Words) -> None:
    """Write a Tag or an Upgrade on a card outside advancement, as the table agrees. The log shows it."""
    character = act.character()
    card = pick_card(words, character)
    kind: TagKind = words.take("positive", "negative", "upgrade") or "positive"
    grown, added = _with_tag(card, words, "item" if card.kind == "inventory" else kind)
    _keep(act, cards.with_card(character, grown), f"writes {added} on {card.name}.")


@command("tag reword", "TAG to NAME [# text]", "Cards", needs="cards")
def reword(act: Action, words: Words) -> None:
    """Reword a Tag. Rewording a Main Tag renames its card."""
    character, change = _reworded(act.character(), words)
    _keep(act, character, f"rewords {change}.")


@command("tag remove", "TAG", "Cards", needs="cards")
def remove_tag(act: Action, words: Words) -> None:
    """Strike a Tag, an Item or an Upgrade from its card."""
    character = act.character()
    ref = pick_tag(words, character)
    card, tag = find(character.cards, ref.card), cards.find_tag(character, ref)
    assert card and tag
    if tag.kind == "main":
        raise Refusal(f"{tag.name} is the card's Main Tag. Use `card remove` for the whole card.")
    if tag.broken:
        act.require_gm("remove a Broken Tag")
    _keep(
        act,
        cards.with_card(character, replace(card, tags=drop(card.tags, tag))),
        f"strikes {tag.name} from {card.name}.",
    )


@command("item", "NAME [# text]", "Cards", needs="cards")
def item(act: Action, words: Words) -> None:
    """Put an Item Tag on an Inventory card."""
    character = act.character()
    held = [card for card in character.cards if card.kind == "inventory"]
    spare = [Card(name, "inventory") for name in _INVENTORY_NAMES if not find(character.cards, name)]
    card = next(
        (c for c in (held + spare)[: cards.INVENTORY_CARDS] if len(c.tags) < cards.MOST_TAGS["item"]), None
    )
    if not card:
        raise Refusal("Both Inventory cards are full. Make room with `tag remove`.")
    grown, added = _with_tag(card, words, "item")
    _keep(act, cards.with_card(character, grown), f"takes {added}.")
