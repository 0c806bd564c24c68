"""The roll as it stands, with its odds."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules import static
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.content import Content
from nullpoint_tui.rules.forecast import Chances, alternatives, bar, chances, percent
from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.results import roll_title
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.rules.tags import difficulty_name
from nullpoint_tui.ui.kit.desk import Desk
from nullpoint_tui.ui.kit.pane import Row, paragraph
from nullpoint_tui.ui.kit.spans import Line, accent, bad, dim, faint, good, join, plain, strong, warn

_NAME_WIDTH = 17
_EVERYDAY_DICE = 12
_Odds = tuple[Chances, Chances]


def _shape_of(roll: Roll) -> Roll:
    """All of a roll that its odds depend on."""
    formula = roll.formula if roll.kind == "free" else ""
    return replace(roll, faces=(), attempt="", character="", parts=(), modifiers=(), formula=formula)


@lru_cache(maxsize=512)
def _forecast(shape: Roll) -> _Odds | str:
    """The odds, or why there are none."""
    try:
        return chances(shape), alternatives(shape)
    except Refusal as refusal:
        return str(refusal)


class Forecaster:
    """An everyday roll's odds come at once. Those of many dice or free dice come from another thread."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._working = False
        self.arrived: tuple[Roll, _Odds | str] | None = None

    def rows(self, roll: Roll, width: int, height: int) -> Iterator[Row]:
        shape = _shape_of(roll)
        if roll.kind != "free" and roll.dice <= _EVERYDAY_DICE:
            found = _forecast(shape)
        elif self.arrived and self.arrived[0] == shape:
            found = self.arrived[1]
        else:
            found = "Working out the odds…"
            self._start(shape)
        yield from [paragraph(dim(found))] if isinstance(found, str) else _odds_rows(found, width, height)

    def _start(self, shape: Roll) -> None:
        def done(result: Callable[[], _Odds | str]) -> None:
            self._working, self.arrived = False, (shape, result())
            self._desk.host.repaint()

        if not self._working:
            self._working = True
            self._desk.host.in_background(lambda: _forecast(shape), done)


def title_row(roll: Roll) -> Row:
    name = dim(f", {difficulty_name(roll.difficulty)}") if roll.kind == "tags" and roll.difficulty else ()
    return paragraph(
        strong(roll_title(roll)) + name + (dim(f" ({', '.join(roll.modifiers)})") if roll.modifiers else ())
    )


def _bar_row(name: str, chance: Fraction, width: int) -> Row:
    drawn = bar(chance, max(0, width - _NAME_WIDTH - 7))
    filled = drawn.rstrip("░")
    ink = (
        good if name == "success" else bad if "fail" in name or "Power" in name or "Break" in name else accent
    )
    label = (strong if name == "success" else dim)(name.ljust(_NAME_WIDTH))
    return Row(
        label + ink("━" * len(filled)) + faint("─" * (len(drawn) - len(filled))),
        (strong if name == "success" else plain)(percent(chance).rjust(6)),
    )


def _odds_rows(odds: _Odds, width: int, height: int) -> Iterator[Row]:
    """As many as `height` lines hold, the chance of success first."""
    outcomes, others = list(odds[0].items()), odds[1]
    lines = max(1, height - 2 * bool(others))
    if len(outcomes) > lines and "success" not in odds[0]:
        outcomes = outcomes[:: -(-len(outcomes) // lines)]
    for name, chance in outcomes[:lines]:
        yield _bar_row(name, chance, width)
    if others:
        each: list[Line] = [dim(f"{name}\u00a0") + plain(percent(chance)) for name, chance in others.items()]
        yield paragraph(dim("With ") + join(dim(", "), each))


def strain_row(content: Content, runner: Character, effect_name: str) -> Iterator[Row]:
    if effect := find(content.effects, effect_name):
        strain, surge = (
            static.strain(content.house, runner, effect),
            static.surge_percent(content.house, runner),
        )
        backlash = bad(f" Backlash: {strain.harm} Harm.") if strain.overrun else ()
        yield paragraph(
            warn(f"Burn +{strain.cost}, to {strain.burn}/{strain.track}.")
            + backlash
            + dim(f" Surges {surge}%." * bool(surge))
        )
