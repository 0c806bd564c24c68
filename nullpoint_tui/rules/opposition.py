"""NPCs and enemies."""

from typing import Annotated

from msgspec import Meta

from nullpoint_tui import limits
from nullpoint_tui.rules.record import BOUNDED, Name, Named, Prose, Text


class Limit(Named, frozen=True):
    """A way to beat an enemy. In play it is a Meter that the enemy owns."""

    maximum: Annotated[int, Meta(ge=1, le=99)]


class QuickPool(Named, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=limits.DICE)]


class Npc(Named, frozen=True):
    text: Text = ""
    revealed: bool = False
    tags: Annotated[tuple[Name, ...], BOUNDED] = ()
    gimmicks: Annotated[tuple[Text, ...], BOUNDED] = ()
    pools: Annotated[tuple[QuickPool, ...], BOUNDED] = ()
    notes: Prose = ""
    """The GM's alone, even once the NPC is revealed."""
