"""The choices that a `lifepath` command can make. A preview runs the very same function as the command."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.choices import Slot, Writing
from nullpoint_tui.rules.lifepath.build import DECISIONS, GROUPS, SHOPS, Decision, Group, Lifepath, Points
from nullpoint_tui.rules.lifepath.deck import SLOTS, copied, writing_bar, writing_in
from nullpoint_tui.rules.lifepath.steps import SLOT_OF, STEPS
from nullpoint_tui.rules.ratings import traits
from nullpoint_tui.rules.record import Game, by_name
from nullpoint_tui.rules.static import PATHS, REGISTRATIONS, birth_bar, path_bar
from nullpoint_tui.table.drafting.draft import Drafting
from nullpoint_tui.table.guards import name_bar, read_name, refuse
from nullpoint_tui.text import count, fold_name
from nullpoint_tui.words import Words

_USUAL_AGE = 25


class Edit(NamedTuple):
    usage: str
    summary: str
    step: str
    """A step that the campaign's wizard must have for this to make sense."""
    apply: Callable[[Drafting, Words], Drafting]

    def suits(self, game: Game) -> bool:
        return self.step in STEPS[game]


def _decide(decision: Decision, draft: Drafting, words: Words) -> Drafting:
    entry = words.pick(by_name(draft.path.offered(decision)), f"one of the {DECISIONS[decision]}s")
    refuse(draft.path.origin_bar(entry))
    return draft.after(decision, draft.path.but(**{decision: entry.name}))


def points_bar(points: Points, group: Group, name: str, rating: int) -> str:
    if rating > points.cap:
        return f"{name} cannot start above {points.cap}."
    if rating < points.given[name]:
        return f"Your lifepath gives {name} {points.given[name]}. Only free points can be taken back."
    if rating - points.rating(name) > points.left:
        return f"You have {count(points.left, f'{GROUPS[group]} point')} left. Take one back from elsewhere."
    return ""


def _points(draft: Drafting, words: Words) -> Drafting:
    trait = words.pick(traits(draft.path.content), "an Attribute or a Skill")
    group: Group = "attributes" if trait.attribute else "skills"
    points, name = draft.path.points[group], trait.name
    rating = points.rating(name) + 1 if words.done else words.amount(name, points.rating(name))
    refuse(points_bar(points, group, name, rating))
    return draft.at("ratings", draft.path.but(**{group: {**points.spent, name: rating - points.given[name]}}))


def usual_year(path: Lifepath) -> int:
    """The chosen year of birth, or one to start from."""
    house = path.content.house
    years = [year for year in house.birth_years if not birth_bar(year, path.resonance)]
    return path.choices.born or min(years, key=lambda year: abs(house.year - _USUAL_AGE - year))


def _born(draft: Drafting, words: Words) -> Drafting:
    typed, years = Words(words.rest("a year")), draft.path.content.house.birth_years
    year = typed.amount("the year", usual_year(draft.path))
    typed.end()
    if year not in years:
        raise Refusal(f"Runners are born from {years[0]} to {years[-1]}, not in {year}.")
    refuse(birth_bar(year, draft.path.resonance))
    return draft.at("static", draft.path.but(born=year))


def read_path(words: Words) -> dict[str, str]:
    """A path, a registration or one of each, by the field that it sets."""
    options = {name: {"path": name} for name in map(str, PATHS)}
    options |= {name: {"registration": name} for name in REGISTRATIONS}
    chosen = words.pick(options, "TechMage, Technoshaman, Brand or Specter")
    others = {name: option for name, option in options.items() if option.keys() != chosen.keys()}
    return chosen | (words.maybe(others) or {})


def _path(draft: Drafting, words: Words) -> Drafting:
    chosen = read_path(words)
    refuse(path_bar(draft.path.resonance))
    return draft.at("static", draft.path.but(**chosen))


def _buy(draft: Drafting, words: Words) -> Drafting:
    path = draft.path
    shop, ware = words.pick({w.name: (shop, w) for shop in SHOPS for w in path.stock(shop)}, "on sale")
    refuse(path.purchase_bar(shop, ware))
    return draft.at(shop, path.but(**{shop: (*path.bought(shop), ware.name)}))


def _return(draft: Drafting, words: Words) -> Drafting:
    bought = {name: (shop, at) for shop in SHOPS for at, name in enumerate(draft.path.bought(shop))}
    shop, at = words.pick(bought, "something that you bought")
    names = draft.path.bought(shop)
    return draft.at(shop, draft.path.but(**{shop: names[:at] + names[at + 1 :]}))


def contact_bar(path: Lifepath) -> str:
    """Why no further contact can be taken, or nothing."""
    if not path.choices.origin:
        return "Choose an Origin first: it decides whom you know."
    full = len(path.choices.contacts) >= path.contacts_due
    return (
        f"Your Origin gives {count(path.contacts_due, 'contact')}. Pick one again to drop it." if full else ""
    )


def _contact(draft: Drafting, words: Words) -> Drafting:
    path, known = draft.path, draft.path.choices.contacts
    contact = words.pick(by_name(path.content.contacts), "one of the contacts")
    if contact.name in known:
        return draft.at("contacts", path.but(contacts=tuple(name for name in known if name != contact.name)))
    refuse(path.origin_bar(contact) or contact_bar(path))
    return draft.at("contacts", path.but(contacts=(*known, contact.name)))


def _tag(draft: Drafting, words: Words) -> Drafting:
    path = draft.path
    dealt = [
        pair for one in path.entries.values() for pair in zip(one.card.tags, path.worded(one), strict=True)
    ]
    names = {name: pair[0] for pair in dealt for name in pair}
    tag = words.pick(names, "a Tag on your cards")
    words.take("to")
    wording = read_name(words, "the new wording")
    if any(fold_name(name) == fold_name(wording) and owner != tag for name, owner in names.items()):
        raise Refusal(f'Your cards already have a Tag "{wording}". Word it another way.')
    rewordings = {old: new for old, new in {**path.choices.rewordings, tag: wording}.items() if old != new}
    return draft.at("cards", path.but(rewordings=rewordings))


def _written(draft: Drafting, slot: Slot, card: Writing) -> Lifepath:
    refuse(writing_bar(draft.path.choices, slot, card))
    return draft.path.but(deck={**draft.path.choices.deck, slot: card})


def _slot(words: Words) -> Slot:
    return SLOT_OF[words.expect(*SLOT_OF)]


def _card(draft: Drafting, words: Words) -> Drafting:
    slot = _slot(words)
    examples = by_name(card for card in draft.path.content.cards if card.kind in SLOTS[slot])
    return draft.after(slot, _written(draft, slot, copied(words.pick(examples, "an example for that card"))))


def _write(draft: Drafting, words: Words) -> Drafting:
    slot = _slot(words)
    field = words.expect(*Writing.__struct_fields__)
    if field == "kind":
        text: str = words.expect(*SLOTS[slot])
    else:
        text = words.rest("the Inherit", optional=True) if field == "inherit" else read_name(words, "the Tag")
    return draft.at(
        slot, _written(draft, slot, replace(writing_in(draft.path.choices, slot), **{field: text}))
    )


def _reserve(draft: Drafting, words: Words) -> Drafting:
    choices = draft.path.choices
    slot = words.pick(
        {card.main: slot for slot, card in choices.deck.items()} | SLOT_OF, "a card in your deck"
    )
    older, newer = choices.reserve
    return draft.at("reserve", draft.path.but(reserve=(older if slot == newer else newer, slot)))


def _name(draft: Drafting, words: Words) -> Drafting:
    name = read_name(words, "a name")
    refuse(name_bar(draft.view, name))
    return draft.after("name", draft.path.but(name=name))


EDITS: dict[str, Edit] = {
    **{
        key: Edit("NAME", f"Choose the {title}.", key, partial(_decide, key))
        for key, title in DECISIONS.items()
    },
    "points": Edit("ATTRIBUTE|SKILL [+N|-N|N]", "Spend free points, or take them back.", "ratings", _points),
    "born": Edit("YEAR", "Set the year of birth.", "static", _born),
    "path": Edit("TechMage|Technoshaman|Brand|Specter", "Choose how you work the Static.", "static", _path),
    "buy": Edit("NAME", "Buy gear or an implant with your starting funds.", "gear", _buy),
    "return": Edit("NAME", "Take a purchase back, at its full price.", "gear", _return),
    "contact": Edit("NAME", "Take a contact, or drop one that you have.", "contacts", _contact),
    "tag": Edit("TAG WORDING", "Reword a Tag on a card that the lifepath dealt.", "cards", _tag),
    "card": Edit("|".join(SLOTS) + " EXAMPLE", "Put an example card in a Tamer's deck.", "tamer", _card),
    "write": Edit(
        "CARD main|positive|another|negative|inherit|kind TEXT",
        "Write part of a Tamer's card.",
        "tamer",
        _write,
    ),
    "reserve": Edit("CARD", "Set a card aside, in place of one of the two out of play.", "reserve", _reserve),
    "name": Edit("TEXT", "Name the new character.", "name", _name),
}
