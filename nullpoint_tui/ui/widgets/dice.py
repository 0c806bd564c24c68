"""Dice, drawn as large as the room allows. A die's border says what it counts for, as its colour does."""

from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

from nullpoint_tui.rules.results import Mark, face_marks
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.ui.kit.spans import Line, dim, join, plain, wrap

_LOOKS: dict[Mark, tuple[str, str, str]] = {
    # ink, border, and the sign in its lower edge
    "plain": ("dim", "╭╮╰╯─│", "─"),
    "dropped": ("faint", "╭╮╰╯┄┆", "┄"),
    "hit": ("good", "┏┓┗┛━┃", "✓"),
    "one": ("bad", "╭╮╰╯─│", "✗"),
    "eight": ("warn", "╔╗╚╝═║", "∞"),
}
_TUMBLING = ("╱╲╲╱─│", "┌┐└┘╌╎")
TUMBLE_FRAMES = 5


def face_list(roll: Roll) -> Line:
    """The faces on one line."""
    signs = {"hit": "✓", "one": "✗", "eight": "∞"}
    faces = (
        ((f"({face})" if mark == "dropped" else f"{face}{signs.get(mark, '')}", _ink(roll, mark)),)
        for face, mark in zip(roll.faces, face_marks(roll), strict=True)
    )
    return join(plain(" "), faces) or dim("no dice")


def _ink(roll: Roll, mark: Mark) -> str:
    return "accent" if roll.kind == "free" and mark == "plain" else _LOOKS[mark][0]


def _numeral(face: int, large: bool) -> list[str]:
    if not large:
        return [str(face)]
    starts = [3 * DIGITS.index(digit) for digit in str(face)]
    return ["".join(DIGITS3X3_BOLD[start + row].ljust(3) for start in starts) for row in range(3)]


def _die(face: int, mark: Mark, ink: str, inside: int, large: bool, tumble: int | None) -> list[Line]:
    _, border, sign = _LOOKS[mark]
    border, edge = (border, ink) if tumble is None else (_TUMBLING[tumble % 2], "heading")
    across, side = border[4], (border[5], edge)
    return [
        ((border[0] + across * inside + border[1], edge),),
        *((side, (row.center(inside), ink), side) for row in _numeral(face, large)),
        ((border[2] + sign.center(inside, across) + border[3], edge),),
    ]


def draw_dice(roll: Roll, width: int, height: int, frame: int = TUMBLE_FRAMES) -> list[Line]:
    """Before the last frame, dice further along are still settling. Their faces are true throughout."""
    digits = len(str(max(roll.faces, default=0)))
    for large, inside, tall in ((True, max(5, 3 * digits), 5), (False, max(3, digits + 2), 3)):
        across = width // (inside + 2)
        if not roll.faces or not across or -(-len(roll.faces) // across) * tall > height:
            continue
        settled = len(roll.faces) * frame // TUMBLE_FRAMES
        dice = [
            _die(face, mark, _ink(roll, mark), inside, large, frame + index if index >= settled else None)
            for index, (face, mark) in enumerate(zip(roll.faces, face_marks(roll), strict=True))
        ]
        rows = (dice[start : start + across] for start in range(0, len(dice), across))
        return [sum(parts, ()) for row in rows for parts in zip(*row, strict=True)]
    return wrap(face_list(roll), width)[: max(1, height)]
