"""A roll as the log keeps it. Its result is always scored afresh from these facts."""

from typing import Annotated, Literal

from msgspec import Meta

from nullpoint_tui import limits
from nullpoint_tui.rules.record import BOUNDED, Keyed, Label, Name, Record, Text
from nullpoint_tui.text import fold_name

RollKind = Literal["pool", "tags", "free"]
Point = Literal["cool", "trouble"]


class TagRef(Record, frozen=True):
    card: Name
    tag: Name


class Part(Keyed, frozen=True):
    """What one character brings to a Tag roll. A Team Attack has several."""

    character: Name
    tags: Annotated[tuple[TagRef, ...], BOUNDED] = ()
    invoked: Annotated[tuple[TagRef, ...], BOUNDED] = ()
    """Their own negative Tags, taken for Energy."""

    @property
    def key(self) -> str:
        return fold_name(self.character)


class Roll(Record, frozen=True):
    kind: RollKind
    dice: Annotated[int, Meta(ge=0, le=limits.DICE)] = 0
    """How many were picked up; explosions add to `faces` only."""
    die: Annotated[int, Meta(ge=0, le=limits.SIDES)] = 0
    difficulty: Annotated[int, Meta(ge=0, le=limits.DIFFICULTY)] = 0
    """0 on free dice, and for a seat from which the Difficulty is hidden."""
    formula: Text = ""
    """`REF+Firearms`, or free dice such as `2d6+1`."""
    attempt: Text = ""
    faces: tuple[int, ...] = ()
    typed: bool = False
    """The faces are from real dice."""
    character: Label = ""
    parts: tuple[Part, ...] = ()
    modifiers: tuple[str, ...] = ()
    """What else added or took dice, in words."""
    dare: bool = False
    overclock: Point | None = None
    """The point that paid for it."""
    overpowered: bool = False
    effect: Label = ""
    """The Static effect that it works."""
