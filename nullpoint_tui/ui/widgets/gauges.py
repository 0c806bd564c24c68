"""Numbers drawn as shapes: ratings, tokens and Meters."""

from nullpoint_tui.table.overview import meter_reading
from nullpoint_tui.table.state import Meter, Tokens
from nullpoint_tui.ui.kit.spans import Line, accent, bad, dim, faint, good, plain, strong, warn

_MOST_MARKS = 5
_MOST_SEGMENTS = 8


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


def meter_gauge(meter: Meter, *, roomy: bool = True) -> Line:
    if not meter.maximum:
        return strong(meter.value)
    full = meter.value >= meter.maximum
    ink = bad if full else warn
    quarters = min(3, max(1, round(4 * meter.value / meter.maximum)))
    dial = ink("○◔◑◕●"[4 if full else quarters if meter.value else 0]) + strong(f" {meter_reading(meter)}")
    if not roomy or meter.maximum > _MOST_SEGMENTS:
        return dial
    return ink("▰" * meter.value) + faint("▱" * (meter.maximum - meter.value) + " ") + dial


def tick(ticked: bool) -> Line:
    return good("[x] ") if ticked else dim("[ ] ")


def radio(chosen: bool) -> Line:
    return good("◉ ") if chosen else faint("○ ")
