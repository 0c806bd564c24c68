"""The Null_Point() pool roll."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Outcome = Literal["dramatic_failure", "failure", "marginal", "clean", "exceptional"]
OUTCOMES: dict[Outcome, str] = {
    "dramatic_failure": "dramatic failure",
    "failure": "failure",
    "marginal": "marginal success",
    "clean": "clean success",
    "exceptional": "exceptional success",
}
EASIEST, HARDEST = 2, 6


class PoolResult(NamedTuple):
    hits: int
    outcome: Outcome

    @property
    def success(self) -> bool:
        return self.hits > 0


def outcome_of(hits: int) -> Outcome:
    """The outcome of a roll in which not every die shows 1."""
    return "exceptional" if hits >= 4 else "clean" if hits >= 2 else "marginal" if hits else "failure"


def score_pool(faces: Sequence[int], difficulty: int) -> PoolResult:
    hits = sum(face >= difficulty for face in faces)
    return PoolResult(hits, "dramatic_failure" if set(faces) == {1} else outcome_of(hits))
