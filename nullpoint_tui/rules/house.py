"""The numbers of the House rulings. content/house.toml gives their values, and a pack can replace any."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from nullpoint_tui.rules.record import Rating, Record

FIRST_RESONANT_YEAR = 2079
"""Core, so no pack can change it."""

AtLeastOne = Annotated[int, Meta(ge=1, le=99)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class PathRules(Record, frozen=True):
    """The coefficients of one path's formulas, which rules/static.py applies."""

    ceiling_base: Rating
    ceiling_per_resonance: Rating
    noise_per_ceiling: AtLeastOne
    cost_base: Rating
    cost_per_level: Rating
    noise_per_cost: AtLeastOne
    surge_percent: Percent


class House(Record, frozen=True):
    smallest_pool: AtLeastOne
    invoke_energy: Rating
    invoke_dice: Rating
    """Dice lost by invoking one's own negative Tag."""
    attribute_min: Rating
    attribute_max: Rating
    skill_max: Rating
    resonance_max: Rating

    attribute_start: Rating
    attribute_points: Rating
    skill_points: Rating
    starting_attribute_max: Rating
    starting_skill_max: Rating
    year: Annotated[int, Meta(ge=2100, le=9999)]
    youngest: AtLeastOne
    oldest: AtLeastOne

    attribute_cost: Rating
    skill_cost: Rating
    resale_percent: Percent

    lowest_ceiling: AtLeastOne
    burn_base: Rating
    burn_per_resonance: Rating
    harm_per_overrun: Rating
    techmage: PathRules
    technoshaman: PathRules

    @property
    def birth_years(self) -> range:
        return range(self.year - self.oldest, self.year - self.youngest + 1)


_RISING = (
    ("attribute_min", "attribute_start", "starting_attribute_max", "attribute_max"),
    ("starting_skill_max", "skill_max"),
    ("youngest", "oldest"),
)


def house_mistakes(house: House) -> Iterator[str]:
    """Numbers that are each in bounds, but contradict one another."""
    for names in _RISING:
        for low, high in pairwise(names):
            if getattr(house, low) > getattr(house, high):
                yield f"{low}: {getattr(house, low)} is above {high}, which is {getattr(house, high)}."
    if house.year - house.youngest < FIRST_RESONANT_YEAR:
        yield f"youngest: no runner could be born in {FIRST_RESONANT_YEAR} or later, as Resonance needs."
