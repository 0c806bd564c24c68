"""Numbers drawn as shapes: ratings, tokens, Meters and clocks."""

from math import cos, sin, tau

from nullpoint_tui.table.overview import meter_reading
from nullpoint_tui.table.state import Meter, Tokens
from nullpoint_tui.ui.kit.spans import Line, accent, bad, dim, faint, good, plain, strong, warn

_MOST_MARKS = 5
_MOST_SEGMENTS = 12
FACE_WIDTH = 13


def pips(value: int, most: int) -> Line:
    if max(value, most) > 10:
        return strong(f"{value}/{most}")
    return accent("●" * value) + faint("○" * (most - value)) + strong(f" {value}")


def token_marks(pool: str, held: int) -> Line:
    ink, mark = (good, "◆") if pool == "positive" else (bad, "▼")
    marks = (
        ink(mark * held)
        if 0 < held <= _MOST_MARKS
        else ink(mark)
        if held
        else faint("◇" if ink is good else "▽")
    )
    return marks + strong(f" {held}")


def token_pools(tokens: Tokens) -> Line:
    positive, negative = token_marks("positive", tokens.positive), token_marks("negative", tokens.negative)
    return plain("Positive ") + positive + plain("   Negative ") + negative


def meter_gauge(meter: Meter) -> Line:
    if not meter.maximum:
        return strong(meter.value)
    full = meter.value >= meter.maximum
    ink = bad if full else warn
    dial = (
        "●"
        if full
        else "◔◑◕"[min(2, max(0, round(4 * meter.value / meter.maximum) - 1))]
        if meter.value
        else "○"
    )
    segments = (
        ink("▰" * meter.value) + faint("▱" * (meter.maximum - meter.value)) + plain(" ")
        if meter.maximum <= 8
        else ()
    )
    return segments + ink(dial) + strong(f" {meter_reading(meter)}")


def clock_face(meter: Meter) -> list[Line]:
    """Five lines: its segments in a ring, filled clockwise from twelve, around its reading."""
    segments = min(meter.maximum, _MOST_SEGMENTS)
    filled = meter.value * segments // meter.maximum
    grid: list[list[Line]] = [[plain(" ")] * FACE_WIDTH for _ in range(5)]

    def put(turn: float, mark: Line) -> None:
        grid[round(2 - 2 * cos(turn * tau))][round(6 + 5 * sin(turn * tau))] = mark

    for step in range(12 * (segments < 6)):
        put(step / 12, faint("·"))
    ink = bad if meter.value >= meter.maximum else warn
    for step in range(segments):
        put(step / segments, ink("●") if step < filled else dim("○"))
    grid[2][3:10] = [strong(meter_reading(meter)[:7].center(7))]
    return [sum(row, ()) for row in grid]


def tick(ticked: bool) -> Line:
    return good("[x] ") if ticked else dim("[ ] ")


def radio(chosen: bool) -> Line:
    return good("◉ ") if chosen else faint("○ ")
