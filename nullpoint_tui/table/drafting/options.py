"""What each step of the wizard asks, and what it offers."""

from collections.abc import Iterator
from typing import NamedTuple

from nullpoint_tui.rules.character import ATTRIBUTES
from nullpoint_tui.rules.choices import Slot
from nullpoint_tui.rules.content import Background, Origin
from nullpoint_tui.rules.gear import item_effect
from nullpoint_tui.rules.lifepath.build import DECISIONS, GROUPS, SHOPS, Decision, Lifepath, Shop, gave
from nullpoint_tui.rules.lifepath.deck import NASCENT, SLOTS, copied, writing_bar, writing_in
from nullpoint_tui.rules.lifepath.steps import SLOT_OF, missing
from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.static import PATHS, REGISTRATIONS, path_bar
from nullpoint_tui.table.drafting.edits import contact_bar, points_bar, usual_year
from nullpoint_tui.text import count, listing, money
from nullpoint_tui.words import quote


class Option(NamedTuple):
    label: str
    command: str
    """What Enter runs. With `asks`, one line of text goes on its end, quoted."""
    note: str = ""
    """A few characters for the right-hand side, such as a price or a rating."""
    text: str = ""
    heading: str = ""
    picked: bool = False
    barred: str = ""
    """Why `command` would be refused. `less` may still work."""
    asks: str = ""
    value: str = ""
    """The answer to start from."""
    more: str = ""
    less: str = ""
    gives: str = ""
    """Its effect in words, for where there is no room for a preview."""


_PROMPTS = {
    "origin": "Where are you from? It sets your funds, your standing and whom you know.",
    "background": "What did you do, back when you had a life?",
    "event": "What ended that life?",
    "archetype": "What do people pay you for now?",
    "cards": "Your four choices dealt these cards. Reword any Tag, or go on.",
    "reserve": "Four cards start in play. Pick one to set it aside instead.",
    "name": "What do they call you?",
}
_ATTRIBUTE_TEXTS = {
    "PHY": "Strength, stamina and taking a beating.",
    "REF": "Quickness and coordination.",
    "LOG": "Analysis and problem solving.",
    "INT": "Instinct, alertness and composure.",
    "GRT": "Bearing pain and mental strain.",
    "SEN": "Openness to the Static, for good and ill.",
}


def prompt(path: Lifepath, step: str) -> str:
    match step:
        case "ratings":
            left = (count(path.points[group].left, f"{title} point") for group, title in GROUPS.items())
            return f"You have {listing(left)} left to spend."
        case "static" if path.resonance:
            return f"You have Resonance {path.resonance}. When were you born, how do you work, and who knows?"
        case "static":
            return "Like most people, you have Resonance 0. When were you born?"
        case "gear":
            return f"You have {money(path.funds)}. Buy what you like, and keep the rest."
        case "implants":
            return f"You have {money(path.funds)}. Every implant adds Noise, which weakens the Static."
        case "contacts":
            return f"Who still takes your calls? {len(path.choices.contacts)} of {path.contacts_due} chosen."
        case "review":
            return f"Still needed: {listing(lacks)}." if (lacks := missing(path)) else "All set. Is this you?"
    return _PROMPTS.get(step, "Write this card in your own words, or take an example.")


def options(path: Lifepath, step: str) -> Iterator[Option]:
    for decision in DECISIONS:
        if step == decision:
            return _entries(path, decision)
    for shop in SHOPS:
        if step == shop:
            return _wares(path, shop)
    return _card(path, SLOT_OF[step]) if step in SLOT_OF else _OTHERS[step](path)


def _entries(path: Lifepath, decision: Decision) -> Iterator[Option]:
    barred = [(entry, path.origin_bar(entry)) for entry in path.offered(decision)]
    for entry, bar in sorted(barred, key=lambda pair: bool(pair[1])):
        note = max(entry.skills, key=entry.skills.__getitem__, default="")
        if isinstance(entry, Origin):
            note = f"{entry.wealth} wealth"
        elif isinstance(entry, Background) and bar:
            note = "/".join(entry.origins)
        elif entry.resonance:
            note = f"Resonance {entry.resonance}"
        yield Option(
            entry.name, f"lifepath {decision} {quote(entry.name)}", note, entry.text,
            "Other Origins" if bar else "", entry is path.entries.get(decision), bar, gives=gave(entry),
        )  # fmt: skip


def _ratings(path: Lifepath) -> Iterator[Option]:
    attributes = [(str(name), label, _ATTRIBUTE_TEXTS[name]) for name, label in ATTRIBUTES.items()]
    skills = [(one.name, one.name, f"{one.text} Mostly with {one.attribute}.") for one in path.content.skills]
    for group, rows in zip(GROUPS, (attributes, skills), strict=True):
        points = path.points[group]
        for name, label, text in rows:
            command, spent, rating = (
                f"lifepath points {quote(name)}",
                points.spent.get(name, 0),
                points.rating(name),
            )
            yield Option(
                label, f"{command} +1", f"(+{spent}) {rating}" if spent else str(rating), text,
                f"{GROUPS[group]}s", bool(spent), points_bar(points, group, name, rating + 1),
                more=f"{command} +1", less=f"{command} -1" if spent else "",
            )  # fmt: skip


def _static(path: Lifepath) -> Iterator[Option]:
    choices, now = path.choices, path.content.house.year
    yield Option(
        "Born", "lifepath born", f"{choices.born}, age {now - choices.born}" if choices.born else "",
        f"It is {now}. All who can work the Static were born after 2078.", picked=bool(choices.born),
        asks="Year of birth", value=str(usual_year(path)), more="lifepath born +1", less="lifepath born -1",
    )  # fmt: skip
    for heading, texts in (("Path", PATHS), ("Registration", REGISTRATIONS)):
        for name, text in texts.items():
            picked = name in (choices.path, choices.registration)
            yield Option(name, f"lifepath path {name}", "", text, heading, picked, path_bar(path.resonance))


def _wares(path: Lifepath, shop: Shop) -> Iterator[Option]:
    stock = path.stock(shop)
    order = {category: at for at, category in enumerate(dict.fromkeys(ware.category for ware in stock))}
    for ware in sorted(stock, key=lambda one: order[one.category]):
        name, bought = quote(ware.name), path.bought(shop).count(ware.name)
        held, effect = bought + path.granted[shop].count(ware.key), item_effect(ware)
        buy, back = f"lifepath buy {name}", f"lifepath return {name}" if bought else ""
        note = f"have {held} · " * bool(held and shop == "gear") + f"Noise {ware.noise} · " * bool(ware.noise)
        text = f"{ware.text} {effect}." if effect else ware.text
        yield Option(
            ware.name, back or buy, note + money(ware.price), text,
            ware.category, bool(held), "" if bought else path.purchase_bar(shop, ware), more=buy, less=back,
        )  # fmt: skip


def _contacts(path: Lifepath) -> Iterator[Option]:
    barred, full = [(one, path.origin_bar(one)) for one in path.content.contacts], contact_bar(path)
    for contact, bar in sorted(barred, key=lambda pair: bool(pair[1])):
        picked = contact.name in path.choices.contacts
        yield Option(
            contact.name, f"lifepath contact {quote(contact.name)}", "/".join(contact.origins), contact.text,
            "Other Origins" if bar else "", picked, "" if picked else bar or full,
        )  # fmt: skip


def _tags(path: Lifepath) -> Iterator[Option]:
    for decision, entry in path.entries.items():
        for tag, wording, kind in zip(entry.card.tags, path.worded(entry), NASCENT, strict=True):
            yield Option(
                wording, f"lifepath tag {quote(tag)}", kind, f'Dealt as "{tag}".' if tag != wording else "",
                f"{DECISIONS[decision]}: {entry.name}", tag != wording, asks="Your wording", value=wording,
            )  # fmt: skip


def _card(path: Lifepath, slot: Slot) -> Iterator[Option]:
    card, own = writing_in(path.choices, slot), "Your own"
    for other in (kind for kind in SLOTS[slot] if kind != card.kind):
        text = f"A Skill is learned, and a Power comes of your bond. Pick this to make it a {other.title()}."
        yield Option("Kind", f"lifepath write {slot} kind {other}", card.kind.title(), text, own)
    asked = find(path.content.prompts, card.kind)
    main, positive, negative = (asked.main, asked.positive, asked.negative) if asked else ("", "", "")
    for field, label, question in (
        ("main", "Main Tag", main),
        ("positive", "Positive Tag", positive),
        ("another", "Second positive Tag", "And what else?"),
        ("negative", "Negative Tag", negative),
        ("inherit", "Inherit", "Optional: what is always true while this card is in play?"),
    ):
        text = getattr(card, field)
        note = "written" if text and field == "inherit" else text
        command = f"lifepath write {slot} {field}"
        yield Option(label, command, note, question, own, bool(text), asks=question or label, value=text)
    for example in (one for one in path.content.cards if one.kind in SLOTS[slot]):
        copy = copied(example)
        yield Option(
            example.name, f"lifepath card {slot} {quote(example.name)}", example.kind.title(), example.text,
            "Examples", copy == card, writing_bar(path.choices, slot, copy),
            gives=f"{listing(example.positive)}, but {example.negative}",
        )  # fmt: skip


def _reserve(path: Lifepath) -> Iterator[Option]:
    for slot in SLOTS:
        card, in_play = writing_in(path.choices, slot), slot not in path.choices.reserve
        if card.main:
            note, tags = "in play" if in_play else "in reserve", ", ".join(filter(None, card.tags[1:]))
            yield Option(card.main, f"lifepath reserve {slot}", note, tags, picked=in_play)


def _name(path: Lifepath) -> Iterator[Option]:
    name = path.choices.name
    yield Option("Type a name", "lifepath name", name, picked=bool(name), asks="Name", value=name)
    yield Option("Roll a name", "lifepath roll name", text="A given name or a street handle.")


def _review(path: Lifepath) -> Iterator[Option]:
    lacks = missing(path)
    bar = f"Still needed: {listing(lacks)}." if lacks else ""
    yield Option("Finish", "lifepath finish", text="Take your place at the table.", barred=bar)
    if lacks:
        yield Option("Roll the rest", "lifepath random", text="Leave all that is undecided to the dice.")
    yield Option("Start again", "lifepath discard", text="Forget these choices. `undo` brings them back.")


_OTHERS = {
    "ratings": _ratings,
    "static": _static,
    "contacts": _contacts,
    "cards": _tags,
    "reserve": _reserve,
    "name": _name,
    "review": _review,
}
