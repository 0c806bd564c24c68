"""The Netghosts Tag roll."""

from typing import Literal, NamedTuple

from nullpoint_tui.rules.roll import Roll

DIE = 8
EXPLODING_FACES = (1, 8)
DARE_FROM = 2
"""The lowest Difficulty at which one may Dare."""


class TagResult(NamedTuple):
    power: int
    success: bool
    double_infinite: bool
    excess: int
    positive_tokens: int
    negative_tokens: int
    potential: Literal["none", "one", "any"]
    """How many of the Tags used may be marked."""
    breaks: bool


def difficulty_name(difficulty: int) -> str:
    names = {6: "heroic", 4: "difficult", 2: "challenging"}
    return next((name for lowest, name in names.items() if difficulty >= lowest), "standard")


def face_power(face: int, dare: bool) -> int:
    return -1 if face == 1 else int(face >= (6 if dare else 5))


def score_tags(roll: Roll) -> TagResult:
    power = sum(face_power(face, roll.dare) for face in roll.faces) * (2 if roll.overclock else 1)
    double_infinite = roll.faces.count(8) >= 2
    low = sum(face < 5 for face in roll.faces)
    return TagResult(
        power=power,
        success=power >= roll.difficulty,
        double_infinite=double_infinite,
        excess=max(0, power - roll.difficulty),
        positive_tokens=double_infinite + (power < 0),
        negative_tokens=2 if power < 0 else int(power == 0),
        potential="any" if double_infinite else "one" if power <= 0 else "none",
        breaks=bool(roll.overclock) and 2 * low >= len(roll.faces),
    )


def token_cost(roll: Roll) -> int:
    """The Positive Tokens that making the roll costs."""
    return roll.overpowered + (len(roll.parts) > 1)
