"""A line of styled text, measured in terminal cells."""

import re
from collections.abc import Callable, Iterable

from rich.cells import cached_cell_len, chop_cells, set_cell_size

from nullpoint_tui.text import printable

Span = tuple[str, str]
"""Text and its role: an ink from the theme, with `@surface` where it is not on the background."""
Line = tuple[Span, ...]

_PIECE = re.compile(r"\n| +|[^ \n]+")


def _ink(role: str) -> Callable[[object], Line]:
    return lambda text: ((str(text), role),)


plain, strong, dim, faint = _ink("plain"), _ink("strong"), _ink("dim"), _ink("faint")
accent, heading, good, bad, warn = _ink("accent"), _ink("heading"), _ink("good"), _ink("bad"), _ink("warn")


def cells(text: str) -> int:
    return len(text) if text.isascii() else cached_cell_len(text)


def width_of(line: Line) -> int:
    return sum(cells(text) for text, _ in line)


def text_of(line: Line) -> str:
    return "".join(text for text, _ in line)


def join(separator: Line, parts: Iterable[Line]) -> Line:
    joined: Line = ()
    for part in parts:
        if part:
            joined += (separator if joined else ()) + part
    return joined


def on(surface: str, line: Line) -> Line:
    return tuple((text, role if "@" in role else f"{role}@{surface}") for text, role in line)


def clip(line: Line, width: int) -> Line:
    """At most `width` cells, ending in an ellipsis if any were lost."""
    if not all(text.isprintable() for text, _ in line):
        line = tuple((printable(text), role) for text, role in line)
    if width_of(line) <= width:
        return line
    kept = cut(line, 0, width - 1)
    return (*kept, ("…", (kept or line)[-1][1])) if width > 0 else ()


def fit(line: Line, width: int) -> Line:
    """Exactly `width` cells."""
    line = clip(line, width)
    spare = width - width_of(line)
    return (*line, (" " * spare, "plain")) if spare else line


def spread(left: Line, right: Line, width: int) -> Line:
    """`right` at the far edge. It gives way only once `left` is down to a third of the room."""
    if not right:
        return fit(left, width)
    right = clip(right, width - min(width_of(left), width // 3) - 1)
    return fit(left, width - width_of(right) - 1) + plain(" ") + right


def centre(line: Line, width: int) -> Line:
    return fit(plain(" " * max(0, (width - width_of(line)) // 2)) + line, width)


def cut(line: Line, start: int, end: int) -> Line:
    """The cells from `start` to `end`. Half a wide character becomes a space."""
    kept, x = [], 0
    for text, role in line:
        size = cells(text)
        low, high = max(0, start - x), min(size, end - x)
        x += size
        if high - low == size:
            kept.append((text, role))
        elif low < high:
            kept.append((_cut_text(text, low, high), role))
    return tuple(kept)


def _cut_text(text: str, start: int, end: int) -> str:
    if text.isascii():
        return text[start:end]
    head = set_cell_size(text, start)
    tail = text[len(head) :] if text.startswith(head) else " " + text[len(head) :]
    return set_cell_size(tail, end - start)


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Breaks at spaces and line breaks, and inside a word only if it is wider than a line."""
    if width_of(line) <= width and not any("\n" in text for text, _ in line):
        return [line]
    lines: list[list[Span]] = [[]]
    used = 0
    for text, role in line:
        for word in _PIECE.findall(text):
            for piece in chop_cells(word, width - indent) if cells(word) > width - indent else (word,):
                if piece == "\n" or used + cells(piece) > width:
                    lines.append([(" " * indent, "plain")])
                    used = indent
                    if piece.isspace():
                        continue
                current = lines[-1]
                if current and current[-1][1] == role:
                    current[-1] = (current[-1][0] + piece, role)
                else:
                    current.append((piece, role))
                used += cells(piece)
    return [tuple(one) for one in lines]
