"""What is chosen in the dice tray, and the command that it amounts to."""

from dataclasses import dataclass, field
from typing import Literal, TypeVar

from nullpoint_tui import limits
from nullpoint_tui.rules.cards import active_cards, find_tag
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.pool import EASIEST, HARDEST
from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.roll import RollKind, TagRef
from nullpoint_tui.table.lookup import meter_words
from nullpoint_tui.table.state import Meter, Secrecy
from nullpoint_tui.ui.dialogs.potential import tag_words
from nullpoint_tui.ui.sitting import remark
from nullpoint_tui.words import quote

T = TypeVar("T")
Purpose = Literal["roll", "answer", "team"]
_NEXT_SECRECY: dict[Secrecy, Secrecy] = {"open": "secret", "secret": "blind", "blind": "open"}


def toggle(items: list[T], item: T) -> None:
    (items.remove if item in items else items.append)(item)


@dataclass
class Setup:
    kind: RollKind
    attribute: str = "REF"
    attribute_chosen: bool = False
    """The next Skill leaves the Attribute alone, instead of bringing its usual one."""
    skill: str = ""
    effect: str = ""
    gear: list[str] = field(default_factory=list)
    tags: list[TagRef] = field(default_factory=list)
    count: int | None = None
    """A bare number of dice, in place of the sheet's."""
    formula: str = "2d6"
    bonus: int = 0
    meters: dict[str, str] = field(default_factory=dict)
    """`helps` or `hinders`, by the Meter's key."""
    spends: list[str] = field(default_factory=list)
    difficulties: dict[RollKind, int] = field(default_factory=lambda: {"pool": 4, "tags": 2, "free": 0})
    secrecy: Secrecy = "open"
    attempt: str = ""
    repeat: str = ""
    """The command of the last roll made from here."""

    @property
    def difficulty(self) -> int:
        return self.difficulties[self.kind]

    @property
    def uses_effect(self) -> bool:
        return self.kind == "pool" and bool(self.effect)

    def take_skill(self, name: str, usual_attribute: str | None) -> None:
        self.kind, self.skill, self.effect, self.count, self.gear = "pool", name, "", None, []
        if usual_attribute and not self.attribute_chosen:
            self.attribute = usual_attribute

    def take_attribute(self, name: str) -> None:
        self.kind, self.attribute, self.attribute_chosen, self.count = "pool", name, True, None
        if self.effect:
            self.skill, self.effect, self.gear = "", "", []

    def take_effect(self, name: str, skill: str, difficulty: int) -> None:
        self.take_skill(skill, None)
        self.attribute, self.effect, self.difficulties["pool"] = "SEN", name, difficulty

    def take_tag(self, ref: TagRef) -> None:
        self.kind, self.count = "tags", None
        toggle(self.tags, ref)

    def take_only_tag(self, ref: TagRef) -> None:
        self.tags = []
        self.take_tag(ref)

    def shift_difficulty(self, step: int) -> None:
        low, high = (EASIEST, HARDEST) if self.kind == "pool" else (1, limits.DIFFICULTY)
        self.difficulties[self.kind] = max(low, min(high, self.difficulty + step))

    def shift_dice(self, step: int) -> None:
        if self.count is None or self.kind == "free":
            self.bonus += step
        else:
            self.count = max(int(self.kind == "pool"), min(limits.DICE, self.count + step))

    def next_secrecy(self) -> None:
        self.secrecy = _NEXT_SECRECY[self.secrecy]

    def rolled(self, line: str) -> None:
        """What was risked, spent, added and attempted belonged to that roll alone."""
        self.repeat = line + self.ending()
        self.spends, self.attempt, self.bonus, self.attribute_chosen = [], "", 0, False

    def keep_what_remains(self, character: Character | None) -> None:
        """A Tag can Break and gear be sold while they are ticked here."""
        if not character or (self.kind == "pool" and character.kind != "runner"):
            self.count = 4 if self.count is None else self.count
            return
        active = active_cards(character)
        tags = ((ref, find_tag(character, ref)) for ref in self.tags if find(active, ref.card))
        self.tags[:] = [ref for ref, tag in tags if tag and not tag.broken]
        self.gear[:] = [name for name in self.gear if find(character.gear + character.implants, name)]

    def dice_words(self) -> str:
        if self.kind == "free":
            return self.formula
        if self.count is not None:
            return str(self.count)
        if self.kind == "tags":
            return tag_words(self.tags)
        return quote(self.effect) if self.effect else f"{self.attribute} {self.skill and quote(self.skill)}"

    def extra_words(self, meters: tuple[Meter, ...]) -> str:
        words = [f"{self.bonus:+}"] if self.bonus else []
        if self.kind != "free" and self.meters:
            words += [
                f"{self.meters[one.key]} {meter_words(one)}" for one in meters if one.key in self.meters
            ]
        if self.kind == "pool" and self.count is None:
            words += [f"with {quote(name)}" for name in self.gear]
        return " ".join(words + self.spends * (self.kind == "tags"))

    def roll_words(self, meters: tuple[Meter, ...]) -> str:
        """What follows `roll`, `static use` or `save NAME`."""
        start = "" if self.kind == "free" or self.uses_effect else self.kind
        against = f"vs {self.difficulty}" if self.kind != "free" else ""
        return f"{start} {self.dice_words()} {against} {self.extra_words(meters)}"

    def with_secrecy(self, line: str) -> str:
        return line if self.secrecy == "open" else f"{self.secrecy} {line}"

    def ending(self, faces: str = "") -> str:
        return f"{faces and f' faces {faces}'}{remark(self.attempt)}"
