"""A runner or a Tamer. It holds what its lifepath gave, so no later change to a pack can alter it."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from nullpoint_tui.rules.record import (
    BOUNDED,
    Count,
    Keyed,
    Label,
    Name,
    Named,
    Prose,
    Rating,
    Record,
    Signed,
    Text,
)

Attribute = Literal["PHY", "REF", "LOG", "INT", "GRT", "SEN"]
ATTRIBUTES: dict[Attribute, str] = {
    "PHY": "Physique",
    "REF": "Reflexes",
    "LOG": "Logic",
    "INT": "Intuition",
    "GRT": "Grit",
    "SEN": "Sensitivity",
}
Path = Literal["TechMage", "Technoshaman"]
Registration = Literal["Brand", "Specter"]
HookKind = Literal["contact", "enemy", "debt", "complication"]
TagKind = Literal["main", "positive", "negative", "item", "upgrade"]
CardKind = Literal["lifepath", "netghost", "tamer", "skill", "power", "inventory", "ally", "evolution"]
Rank = Literal["Base", "Super", "Ultra", "Ascended"]
RANKS: tuple[Rank, ...] = get_args(Rank)
Modifier = Annotated[int, Meta(ge=-9, le=9)]


class Tag(Named, frozen=True):
    """A Tag or an Upgrade: both have Potential and Broken boxes."""

    kind: TagKind = "positive"
    text: Text = ""
    potential: bool = False
    broken: bool = False


class Card(Named, frozen=True):
    """Except on an Inventory card, the first Tag is the Main Tag and bears the card's name."""

    kind: CardKind = "skill"
    tags: Annotated[tuple[Tag, ...], BOUNDED] = ()
    level: Rating = 0
    """0 is Nascent."""
    experience: Rating = 0
    inherit: Text = ""
    rank: Rank = "Base"
    evolves: Label = ""
    """The card that an evolution is laid over."""
    in_play: bool = False


class Item(Named, frozen=True):
    """Gear or an implant. Brought to a roll of its `skill`, it adds its `dice`."""

    text: Text = ""
    price: Count = 0
    skill: Label = ""
    dice: Modifier = 0
    noise: Rating = 0
    quantity: Annotated[int, Meta(ge=1, le=9999)] = 1


class Hook(Named, frozen=True):
    """A loose end of the lifepath, for the GM to pull."""

    kind: HookKind = "contact"
    text: Text = ""


class LedgerLine(Keyed, frozen=True):
    number: Count
    amount: Signed
    reason: Text = ""

    @property
    def key(self) -> str:
        return str(self.number)


class SavedRoll(Named, frozen=True):
    roll: Text
    """What follows the word `roll` in a command."""


class Step(Record, frozen=True):
    """One lifepath choice, with its story and what it gave in words."""

    name: Label = ""
    text: Text = ""
    gave: Text = ""


class Character(Named, frozen=True):
    kind: Literal["runner", "tamer"] = "runner"
    seat: Label = ""
    retired: bool = False
    born: Annotated[int, Meta(ge=0, le=9999)] = 0
    origin: Step = Step()
    background: Step = Step()
    event: Step = Step()
    archetype: Step = Step()
    attributes: dict[Attribute, Rating] = {}  # noqa: RUF012 - msgspec copies it
    skills: Annotated[dict[Name, Rating], BOUNDED] = {}  # noqa: RUF012
    funds: Count = 0
    standing: Signed = 0
    experience: Count = 0
    resonance: Rating = 0
    path: Path | None = None
    registration: Registration | None = None
    burn: Rating = 0
    energy: Count = 0
    cool: Count = 0
    trouble: Count = 0
    notes: Prose = ""
    gear: Annotated[tuple[Item, ...], BOUNDED] = ()
    implants: Annotated[tuple[Item, ...], BOUNDED] = ()
    hooks: Annotated[tuple[Hook, ...], BOUNDED] = ()
    cards: Annotated[tuple[Card, ...], BOUNDED] = ()
    saved_rolls: Annotated[tuple[SavedRoll, ...], BOUNDED] = ()
    ledger: Annotated[tuple[LedgerLine, ...], BOUNDED] = ()

    @property
    def noise(self) -> int:
        return sum(implant.noise * implant.quantity for implant in self.implants)
