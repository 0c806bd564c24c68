"""Attributes and Skills as things to name, set and raise."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from nullpoint_tui.rules.character import ATTRIBUTES, Attribute, Character
from nullpoint_tui.rules.content import Content
from nullpoint_tui.rules.house import House
from nullpoint_tui.text import fold_name


class Trait(NamedTuple):
    """An Attribute, or else a Skill."""

    name: str
    attribute: Attribute | None = None

    def rating(self, runner: Character) -> int:
        return runner.attributes[self.attribute] if self.attribute else runner.skills.get(self.name, 0)

    def bounds(self, house: House) -> tuple[int, int]:
        return (house.attribute_min, house.attribute_max) if self.attribute else (0, house.skill_max)

    def next_cost(self, house: House, runner: Character) -> int:
        """The experience that one more step takes."""
        return (self.rating(runner) + 1) * (house.attribute_cost if self.attribute else house.skill_cost)

    def set(self, runner: Character, rating: int) -> Character:
        if self.attribute:
            return replace(runner, attributes={**runner.attributes, self.attribute: rating})
        skills = {**runner.skills, self.name: rating}
        return replace(runner, skills={name: n for name, n in skills.items() if n or name != self.name})


def traits(content: Content, own_skills: Iterable[str] = ()) -> dict[str, Trait]:
    """Every trait by each of its names. A runner's own Skills stay theirs, whatever the packs now hold."""
    skills = {skill.key: skill.name for skill in content.skills} | {
        fold_name(name): name for name in own_skills
    }
    attributes = {name: Trait(short, short) for short, full in ATTRIBUTES.items() for name in (short, full)}
    return {name: Trait(name) for name in skills.values()} | attributes
