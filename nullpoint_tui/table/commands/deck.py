"""Playing cards: switching, evolving, calling an Ally, mending, and the points that pay for it."""

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules import cards
from nullpoint_tui.rules.character import Card, Character
from nullpoint_tui.rules.record import by_name, find
from nullpoint_tui.rules.roll import TagRef
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.registry import command
from nullpoint_tui.text import because, listing
from nullpoint_tui.words import Words


def pick_card(words: Words, character: Character) -> Card:
    return words.pick(by_name(character.cards), f"one of {character.name}'s cards")


def pick_tag(words: Words, character: Character) -> TagRef:
    names = cards.tag_names(character.cards)
    if ref := words.maybe(names, offer=[ref.tag for ref in names.values()]):
        return ref
    raise words.missing(f"one of {character.name}'s Tags", names)


def spend_energy(act: Action, cost: int, what: str) -> Character:
    character = act.character()
    if character.energy < cost:
        raise Refusal(
            f"{what} costs {cost} Energy, and {character.name} has {character.energy}. "
            "Invoke a negative Tag on a roll to gain some."
        )
    act.save(character := replace(character, energy=character.energy - cost))
    return character


def _lift(character: Character, card: Card) -> Character:
    """Takes a card out of play, with the evolutions over it."""
    if over := cards.covered_by(character, card):
        character = _lift(character, over)
    return cards.with_card(character, replace(card, in_play=False))


@command("switch", "CARD [for CARD]", "Cards", needs="cards")
def switch(act: Action, words: Words) -> None:
    """Bring a card into play in place of another: for 1 Energy in a scene, for nothing between scenes."""
    character = act.character()
    coming = pick_card(words, character)
    going = pick_card(words, character) if words.take("for") else None
    if going and coming.in_play and not going.in_play:
        coming, going = going, coming
    if not cards.takes_a_slot(coming) or (going and not cards.takes_a_slot(going)):
        raise Refusal(
            "Inventory cards are always at hand. Use `ally` for an Ally and `evolve` for an evolution."
        )
    if coming.in_play or (going and not going.in_play):
        raise Refusal("Name one card that is in the deck and one that is in play.")
    in_play = [card.name for card in character.cards if card.in_play and cards.takes_a_slot(card)]
    if not going and len(in_play) >= cards.IN_PLAY:
        raise Refusal(f"Four cards are in play. Add `for` and one of {listing(in_play, 'or')}.")
    if act.state.scene:
        character = spend_energy(act, cards.SWITCH_COST, "A switch in a scene")
    character = _lift(character, going) if going else character
    act.save(cards.with_card(character, replace(coming, in_play=True)))
    cost = f", for {cards.SWITCH_COST} Energy" if act.state.scene else ""
    act.record(
        "card",
        f"plays {coming.name}{f' in place of {going.name}' if going else ''}{cost}.",
        who=character.name,
    )


@command("evolve", "CARD", "Cards", needs="cards")
def evolve(act: Action, words: Words) -> None:
    """Spend 2 Energy to lay an evolution over its card until the scene ends."""
    character = act.character()
    card = pick_card(words, character)
    evolution = (
        card
        if card.evolves and not card.in_play
        else cards.find_evolution(character.cards, card, in_play=False)
    )
    if not evolution:
        raise Refusal(f"{card.name} has no evolution in the deck. A card gains one by advancing.")
    beneath = find(cards.active_cards(character), evolution.evolves)
    if not beneath:
        raise Refusal(
            f"{evolution.name} is laid over {evolution.evolves}, which must be in play and uncovered."
        )
    character = spend_energy(act, cards.EVOLVE_COST, "An evolution")
    act.save(cards.with_card(character, replace(evolution, in_play=True)))
    text = f"evolves {beneath.name} into {evolution.name} ({evolution.rank}), for {cards.EVOLVE_COST} Energy."
    act.record("card", text, who=character.name)


@command("ally", "CARD", "Cards", needs="cards")
def ally(act: Action, words: Words) -> None:
    """Spend a Positive Token to bring an Ally card in beside your four until the scene ends."""
    character = act.character()
    waiting = [card for card in character.cards if card.kind == "ally" and not card.in_play]
    card = words.pick(by_name(waiting), f"an Ally card in {character.name}'s deck")
    if not act.state.tokens.positive:
        raise Refusal("An Ally costs a Positive Token, and the party has none.")
    act.update(tokens=replace(act.state.tokens, positive=act.state.tokens.positive - 1))
    act.save(cards.with_card(character, replace(card, in_play=True)))
    act.record("card", f"calls on the Ally {card.name}, for a Positive Token.", who=character.name)


@command("dismiss", "CARD", "Cards", needs="cards")
def dismiss(act: Action, words: Words) -> None:
    """End an evolution or send an Ally away before the scene ends."""
    character = act.character()
    passing = [card for card in character.cards if card.in_play and card.kind in ("ally", "evolution")]
    card = words.pick(by_name(passing), "an evolution or an Ally in play")
    act.save(_lift(character, card))
    act.record("card", f"dismisses {card.name}.", who=character.name)


def _set_box(act: Action, words: Words, box: str, value: bool, verb: str) -> None:
    character = act.character()
    every = [TagRef(card.name, tag.name) for card in character.cards for tag in card.tags]
    named = every if not value and words.take_last("all") else [pick_tag(words, character)]
    refs = [ref for ref in named if getattr(cards.find_tag(character, ref), box) != value]
    if not refs:
        raise Refusal("That would change no Tag.")
    act.save(cards.with_boxes(character, refs, **{box: value}))
    act.record("card", f"{verb} {character.name}'s {listing(ref.tag for ref in refs)}.")


@command("mend", "TAG|all", "Cards", gm=True, needs="cards")
def mend(act: Action, words: Words) -> None:
    """Mend a Broken Tag."""
    _set_box(act, words, "broken", False, "mends")


@command("break", "TAG", "Cards", gm=True, needs="cards")
def break_tag(act: Action, words: Words) -> None:
    """Break a Tag."""
    _set_box(act, words, "broken", True, "breaks")


@command("potential", "on|off TAG", "Cards", gm=True, needs="cards")
def potential(act: Action, words: Words) -> None:
    """Tick or clear a Potential box by hand."""
    marking = words.expect("on", "off") == "on"
    _set_box(act, words, "potential", marking, "marks Potential on" if marking else "clears Potential on")


@command("points", "energy|cool|trouble +N|-N|=N [# reason]", "Cards", needs="cards")
def points(act: Action, words: Words) -> None:
    """Spend Energy, Cool or Trouble Points on something that the table agreed. Only the GM gives them."""
    character = act.character()
    kind = words.expect("energy", "cool", "trouble")
    held = getattr(character, kind)
    if (new := words.amount("the change", held)) < 0:
        raise Refusal(f"{character.name} has {held} {kind.title()}, and it never goes below 0.")
    if new > held:
        act.require_gm("give points")
    act.save(replace(character, **{kind: new}))
    act.record("card", f"{character.name} {new - held:+} {kind.title()}, now {new}{because(words.comment)}")
