"""What a section reports, as rows of a Markdown table."""

from collections.abc import Sequence
from statistics import quantiles
from typing import NamedTuple

HEADING = "| what | measured | compared with | ratio | target | met |\n|" + " --- |" * 6


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    beside: float | None = None
    beside_name: str = ""
    target: float | None = None
    """The most that the ratio may be or, with nothing beside it, the value."""

    @property
    def score(self) -> float:
        return self.value / self.beside if self.beside else self.value

    @property
    def met(self) -> bool:
        return self.target is None or self.score <= self.target

    def __str__(self) -> str:
        cells = [self.what, self._amount(self.value), "", "", "", ""]
        if self.beside:
            cells[2:4] = f"{self._amount(self.beside)}, {self.beside_name}", f"{self.score:.2f}"
        if self.target is not None:
            cells[4:] = (
                f"{self.target:g}{'' if self.beside else ' ' + self.unit}",
                "yes" if self.met else "NO",
            )
        return f"| {' | '.join(cells)} |"

    def _amount(self, value: float) -> str:
        return f"{value:,.{int(0 < value < 100)}f} {self.unit}"


def p95(samples: Sequence[float]) -> float:
    return quantiles(samples, n=20, method="inclusive")[-1]
