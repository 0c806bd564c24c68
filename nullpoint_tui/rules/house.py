"""The numbers of the House rulings. content/house.toml gives their values, and a pack can replace any."""

from typing import Annotated

from msgspec import Meta

from nullpoint_tui.rules.record import Rating, Record


class House(Record, frozen=True):
    smallest_pool: Annotated[int, Meta(ge=1, le=99)]
    invoke_energy: Rating
    invoke_dice: Rating
    """Dice lost by invoking one's own negative Tag."""
    attribute_min: Rating
    attribute_max: Rating
    skill_max: Rating
    resonance_max: Rating
