"""A line of styled text, measured in terminal cells."""

import re
from collections.abc import Callable, Iterable, Iterator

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


def unbroken(line: Line) -> Line:
    """It wraps as one word."""
    return tuple((text.replace(" ", "\u00a0"), role) for text, role in line)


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


def _pieces(line: Line, widest: int) -> Iterator[Line]:
    """Line breaks, runs of spaces, and words. A word may change ink on the way, as in `Stealth 4,`."""
    word: Line = ()
    for text, role in line:
        for found in _PIECE.findall(text):
            for piece in chop_cells(found, widest) if cells(found) > widest else (found,):
                if word and (piece[0] in " \n" or width_of(word) + cells(piece) > widest):
                    yield word
                    word = ()
                if piece[0] in " \n":
                    yield ((piece, role),)
                else:
                    word += ((piece, role),)
    if word:
        yield word


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Breaks at spaces and line breaks, and inside a word only if it is wider than a line."""
    if width_of(line) <= width and not any("\n" in text for text, _ in line):
        return [line]
    lines: list[list[Span]] = [[]]
    used = 0
    for piece in _pieces(line, width - indent):
        first, size = piece[0][0], width_of(piece)
        if first == "\n" or used + size > width:
            lines.append([(" " * indent, "plain")])
            used = indent
            if first[0] in " \n":
                continue
        current = lines[-1]
        for text, role in piece:
            if current and current[-1][1] == role:
                text = current.pop()[0] + text
            current.append((text, role))
        used += size
    return [tuple(one) for one in lines]
