"""What content packs hold, once they are read and merged."""

from random import Random
from typing import Annotated, Literal

from msgspec import Meta

from nullpoint_tui.rules.character import Attribute, Hook, Item, Modifier, Path
from nullpoint_tui.rules.house import House
from nullpoint_tui.rules.opposition import Limit, QuickPool
from nullpoint_tui.rules.record import Count, Label, Name, Named, Rating, Record, Signed, Text, find

DeckKind = Literal["netghost", "tamer", "skill", "power"]


class CardSeed(Named, frozen=True):
    """A Nascent card: its name is the Main Tag."""

    positive: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=2)]
    negative: Name

    @property
    def tags(self) -> tuple[str, ...]:
        return self.name, *self.positive, self.negative


class LifepathEntry(Named, frozen=True, kw_only=True):
    """One option of a lifepath decision. Every number adds to the runner's."""

    text: Text
    card: CardSeed
    attributes: dict[Attribute, Modifier] = {}  # noqa: RUF012 - msgspec copies it
    skills: dict[Name, Modifier] = {}  # noqa: RUF012
    funds: Signed = 0
    standing: Signed = 0
    resonance: Rating = 0
    gear: tuple[Name, ...] = ()
    implants: tuple[Name, ...] = ()
    hooks: tuple[Hook, ...] = ()


class Origin(LifepathEntry, frozen=True, kw_only=True):
    wealth: Name
    contacts: Annotated[int, Meta(ge=0, le=9)]
    """How many contacts a runner from here starts with."""


class Background(LifepathEntry, frozen=True, kw_only=True):
    origins: tuple[Name, ...] = ()
    """The Origins that it is open to; none means all."""


class Skill(Named, frozen=True):
    attribute: Attribute
    """The Attribute that it is most often rolled with."""
    text: Text


class Ware(Named, frozen=True):
    """Gear or an implant on sale. Brought to a roll of its `skill`, it adds its `dice`."""

    text: Text
    price: Count
    category: Label = ""
    skill: Label = ""
    dice: Modifier = 0
    noise: Rating = 0

    def as_item(self) -> Item:
        """The copy that goes on a sheet, where no later change to a pack can reach it."""
        return Item(self.name, self.text, self.price, self.skill, self.dice, self.noise)


class Implant(Ware, frozen=True):
    noise: Annotated[int, Meta(ge=1, le=99)] = 1
    """Core: every implant adds some."""


class Effect(Named, frozen=True):
    """A use of the Static, rolled as SEN + `skill`."""

    path: Path
    level: Annotated[int, Meta(ge=1, le=9)]
    skill: Name
    difficulty: Annotated[int, Meta(ge=2, le=6)]
    reach: Literal["target", "group", "area"]
    text: Text


class Contact(Named, frozen=True):
    text: Text
    origins: tuple[Name, ...] = ()


class RandomTable(Named, frozen=True):
    rows: Annotated[tuple[Text, ...], Meta(min_length=1, max_length=10_000)]


class NpcTemplate(Named, frozen=True):
    text: Text
    limits: tuple[Limit, ...] = ()
    tags: tuple[Name, ...] = ()
    gimmicks: tuple[Text, ...] = ()
    pools: tuple[QuickPool, ...] = ()


class ExampleCard(CardSeed, frozen=True):
    """A ready-made card for a Tamer's deck."""

    kind: DeckKind
    text: Text
    inherit: Text = ""


class Prompt(Named, frozen=True):
    """Questions that help a player write a card. It is named for the kind of card."""

    main: Text
    positive: Text
    negative: Text


class Catalogue(Record, frozen=True, kw_only=True):
    """The lists of entries, as one file gives them or as all the packs together do."""

    origins: tuple[Origin, ...] = ()
    backgrounds: tuple[Background, ...] = ()
    events: tuple[LifepathEntry, ...] = ()
    archetypes: tuple[LifepathEntry, ...] = ()
    skills: tuple[Skill, ...] = ()
    gear: tuple[Ware, ...] = ()
    implants: tuple[Implant, ...] = ()
    effects: tuple[Effect, ...] = ()
    contacts: tuple[Contact, ...] = ()
    tables: tuple[RandomTable, ...] = ()
    npcs: tuple[NpcTemplate, ...] = ()
    cards: tuple[ExampleCard, ...] = ()
    prompts: tuple[Prompt, ...] = ()


class Content(Catalogue, frozen=True, kw_only=True):
    house: House
    problems: tuple[str, ...] = ()
    """A message for the GM about each pack that was left out because it is missing or has mistakes."""

    def draw(self, table: str, dice: Random) -> str:
        """A row of a random table, or nothing if a pack has removed the table."""
        found = find(self.tables, table)
        return dice.choice(found.rows) if found else ""
