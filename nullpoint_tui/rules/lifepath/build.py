"""Computes a character from choices. Nothing is ever added to an earlier result, so nothing can double."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.rules.character import ATTRIBUTES, Card, Character, Hook, Item, LedgerLine, Step
from nullpoint_tui.rules.choices import Choices
from nullpoint_tui.rules.content import Background, Contact, Content, LifepathEntry, Origin, Ware
from nullpoint_tui.rules.gear import price_bar, with_item
from nullpoint_tui.rules.lifepath.deck import card_of, tamer_cards
from nullpoint_tui.rules.record import Game, find
from nullpoint_tui.text import count, fold_name, listing, money, shorten

Decision = Literal["origin", "background", "event", "archetype"]
DECISIONS: dict[Decision, str] = {
    "origin": "Origin",
    "background": "Background",
    "event": "Inciting Event",
    "archetype": "Archetype",
}
Group = Literal["attributes", "skills"]
GROUPS: dict[Group, str] = {"attributes": "Attribute", "skills": "Skill"}
Shop = Literal["gear", "implants"]
SHOPS: tuple[Shop, ...] = ("gear", "implants")


class Points(NamedTuple):
    """The Attributes or the Skills of a new runner."""

    given: dict[str, int]
    """Every rating as the lifepath leaves it."""
    spent: dict[Any, int]
    budget: int
    cap: int

    def rating(self, name: str) -> int:
        return self.given[name] + self.spent.get(name, 0)

    @property
    def left(self) -> int:
        return self.budget - sum(self.spent.values())


def _points(start: dict[str, int], gifts: Iterable[dict[Any, int]], low: int, cap: int, free: int) -> Points:
    total = Counter[str]()
    for gift in gifts:
        total.update({fold_name(name): amount for name, amount in gift.items()})
    raw = {name: rating + total[fold_name(name)] for name, rating in start.items()}
    given = {name: max(low, min(cap, rating)) for name, rating in raw.items()}
    returned = sum(rating - cap for rating in raw.values() if rating > cap)
    room = sum(cap - rating for rating in given.values())
    return Points(given, {}, min(room, free + returned), cap)


def gave(entry: LifepathEntry) -> str:
    """What a lifepath entry gives, in words."""
    parts = [f"{name} {amount:+}" for name, amount in (*entry.attributes.items(), *entry.skills.items())]
    if entry.resonance:
        parts.append(f"Resonance {entry.resonance:+}")
    if entry.funds:
        parts.append("+" * (entry.funds > 0) + money(entry.funds))
    if entry.standing:
        parts.append(f"standing {entry.standing:+}")
    if isinstance(entry, Origin):
        parts.append(count(entry.contacts, "contact"))
    return shorten(", ".join((*parts, *entry.gear, *entry.implants)), limits.TEXT)


@dataclass(frozen=True)
class Lifepath:
    """Choices, read against a campaign's content. Beyond `entries`, it expects them to be settled."""

    content: Content
    game: Game
    choices: Choices

    def but(self, **changes: Any) -> "Lifepath":
        return Lifepath(self.content, self.game, replace(self.choices, **changes))

    def offered(self, decision: Decision) -> tuple[LifepathEntry, ...]:
        entries: tuple[LifepathEntry, ...] = getattr(self.content, f"{decision}s")
        return entries

    def stock(self, shop: Shop) -> tuple[Ware, ...]:
        return self.content.gear if shop == "gear" else self.content.implants

    def bought(self, shop: Shop) -> tuple[str, ...]:
        return self.choices.gear if shop == "gear" else self.choices.implants

    @cached_property
    def entries(self) -> dict[Decision, LifepathEntry]:
        chosen = {one: name for one in DECISIONS if (name := getattr(self.choices, one))}
        return {one: entry for one, name in chosen.items() if (entry := find(self.offered(one), name))}

    @cached_property
    def points(self) -> dict[Group, Points]:
        house, entries = self.content.house, self.entries.values()
        attributes = _points(
            dict.fromkeys(ATTRIBUTES, house.attribute_start), (entry.attributes for entry in entries),
            house.attribute_min, house.starting_attribute_max, house.attribute_points,
        )  # fmt: skip
        skills = _points(
            {skill.name: 0 for skill in self.content.skills}, (entry.skills for entry in entries),
            0, house.starting_skill_max, house.skill_points,
        )  # fmt: skip
        return {
            "attributes": attributes._replace(spent=self.choices.attributes),
            "skills": skills._replace(spent=self.choices.skills),
        }

    @cached_property
    def resonance(self) -> int:
        return min(self.content.house.resonance_max, sum(entry.resonance for entry in self.entries.values()))

    @cached_property
    def purse(self) -> int:
        """Funds before any shopping."""
        return min(limits.NUMBER, max(0, sum(entry.funds for entry in self.entries.values())))

    @cached_property
    def wares(self) -> dict[Shop, dict[str, Ware]]:
        return {shop: {ware.key: ware for ware in self.stock(shop)} for shop in SHOPS}

    @cached_property
    def funds(self) -> int:
        prices = (self.wares[shop][fold_name(name)].price for shop in SHOPS for name in self.bought(shop))
        return self.purse - sum(prices)

    @cached_property
    def granted(self) -> dict[Shop, list[str]]:
        """The keys of what the lifepath gives for nothing."""
        entries = self.entries.values()
        return {
            shop: [fold_name(name) for entry in entries for name in getattr(entry, shop)] for shop in SHOPS
        }

    @cached_property
    def contacts_due(self) -> int:
        origin = self.entries.get("origin")
        known = sum(not self.origin_bar(contact) for contact in self.content.contacts)
        return min(origin.contacts, known) if isinstance(origin, Origin) else 0

    def origin_bar(self, entry: LifepathEntry | Contact) -> str:
        """Why a Background or a contact is closed to the chosen Origin, or nothing."""
        origins = entry.origins if isinstance(entry, Background | Contact) else ()
        if not (origins and self.choices.origin) or fold_name(self.choices.origin) in map(fold_name, origins):
            return ""
        return f"That is only for {listing(origins, 'or')} runners, and you are {self.choices.origin}."

    def purchase_bar(self, shop: Shop, ware: Ware) -> str:
        if shop == "implants" and (ware.key in self.granted[shop] or ware.name in self.choices.implants):
            return f"You already have {ware.name}."
        return (
            price_bar(ware.price, self.funds)
            if self.entries
            else "Choose an Origin first: it sets your funds."
        )

    def worded(self, entry: LifepathEntry) -> list[str]:
        """The Tags of an entry's card, in the player's words."""
        return [self.choices.rewordings.get(tag, tag) for tag in entry.card.tags]

    @cached_property
    def character(self) -> Character:
        choices = self.choices
        if self.game == "netghosts":
            return Character(choices.name or "New Tamer", "tamer", cards=tamer_cards(choices))
        steps: dict[str, Any] = {
            key: Step(one.name, one.text, gave(one)) for key, one in self.entries.items()
        }
        attributes, skills = self.points["attributes"], self.points["skills"]
        return Character(
            choices.name or "New runner",
            born=choices.born,
            attributes={name: attributes.rating(name) for name in ATTRIBUTES},
            skills={name: skills.rating(name) for name in skills.given if skills.rating(name)},
            funds=self.funds,
            standing=sum(entry.standing for entry in self.entries.values()),
            resonance=self.resonance,
            path=choices.path,
            registration=choices.registration,
            gear=self._items("gear"),
            implants=self._items("implants"),
            hooks=self._hooks(),
            cards=self._cards(),
            ledger=self._ledger(),
            **steps,
        )

    def _items(self, shop: Shop) -> tuple[Item, ...]:
        keys = [*self.granted[shop], *map(fold_name, self.bought(shop))]
        items: tuple[Item, ...] = ()
        for key, quantity in Counter(keys).items():
            items = with_item(items, self.wares[shop][key].as_item(), 1 if shop == "implants" else quantity)
        return items

    def _hooks(self) -> tuple[Hook, ...]:
        known = (one for one in self.content.contacts if one.name in self.choices.contacts)
        contacts = [Hook(contact.name, "contact", contact.text) for contact in known]
        loose_ends = [hook for entry in self.entries.values() for hook in entry.hooks]
        return tuple({hook.key: hook for hook in contacts + loose_ends}.values())

    def _cards(self) -> tuple[Card, ...]:
        dealt = self.entries.values() if self.game == "both" else ()
        return tuple(card_of("lifepath", self.worded(entry)) for entry in dealt)

    def _ledger(self) -> tuple[LedgerLine, ...]:
        lines = ((self.purse, "Starting funds"), (self.funds - self.purse, "Starting gear and cyberware"))
        return tuple(LedgerLine(number, *line) for number, line in enumerate(lines, 1) if line[0])
