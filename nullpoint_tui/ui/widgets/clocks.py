"""A clock's face, in Braille dots: a ring of segments that fills clockwise from twelve."""

from functools import lru_cache
from math import atan2, hypot, tau

from nullpoint_tui.ui.kit.spans import Line, bad, faint, strong, warn

FACE_WIDTH, _FACE_HEIGHT = 10, 5
_DOT_BITS = {(0, 0): 1, (0, 1): 2, (0, 2): 4, (1, 0): 8, (1, 1): 16, (1, 2): 32, (0, 3): 64, (1, 3): 128}
_RIM, _EMPTY_FROM, _FILLED_FROM = 10.0, 8.6, 5.9
_GAP = 0.7
_MOST_GAPS = 12


def _dot(x: float, y: float, value: int, maximum: int) -> tuple[bool, bool]:
    """Whether the dot at this offset from the centre is drawn, and whether it lies in a filled segment."""
    radius, segment = hypot(x, y), atan2(x, -y) % tau / tau * maximum
    from_edge = abs(segment - round(segment)) * tau * radius / maximum
    filled = segment < value
    in_gap = maximum <= _MOST_GAPS and from_edge < _GAP
    return (_FILLED_FROM if filled else _EMPTY_FROM) <= radius <= _RIM and not in_gap, filled


@lru_cache(maxsize=256)
def clock_face(value: int, maximum: int) -> list[Line]:
    ink = bad if value >= maximum else warn
    grid: list[list[Line]] = []
    for row in range(_FACE_HEIGHT):
        grid.append([])
        for column in range(FACE_WIDTH):
            dots = {
                bit: _dot(2 * column + x - 9.5, 4 * row + y - 9.5, value, maximum)
                for (x, y), bit in _DOT_BITS.items()
            }
            bits = sum(bit for bit, (drawn, _) in dots.items() if drawn)
            shade = ink if (True, True) in dots.values() else faint
            grid[-1].append(shade(chr(0x2800 + bits) if bits else " "))
    if len(reading := f"{value}/{maximum}") <= 6:
        grid[2][2:8] = [strong(reading.center(6))]
    return [sum(cells, ()) for cells in grid]
