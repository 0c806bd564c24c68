"""A document read from top to bottom: as Markdown, and as plain text fit for a screen reader."""

import re
from collections.abc import Callable, Iterator

from nullpoint_tui.export.document import Document, Line, Panel, Section, Tile

WIDTH = 76

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|:(?=//|\w+:)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^([0-9]+)([.)])(?=\s|$)")

Style = Callable[[str], str]


def escape(text: str) -> str:
    """One line that Markdown shows exactly as it is written."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))


def _bold(text: str) -> str:
    return f"**{escape(text)}**" if text.strip() else ""


def _sentence(line: Line, strong: Style, normal: Style) -> str:
    marks = ["Potential" * line.marks.potential, "Broken" * line.marks.broken] if line.marks else []
    aside = ", ".join(part for part in (line.note, *marks) if part)
    head = [
        line.label and (normal if line.name else strong)(f"{line.label}:"),
        strong(line.name),
        line.track and line.track.words,
        aside and f"({normal(aside)})",
    ]
    parts = (" ".join(part for part in head if part), normal(line.text.strip()), normal(line.small))
    *first, last = [part for part in parts if part] or [""]
    return " ".join(
        [*(part if part.endswith((".", "!", "?", ":", ":**")) else f"{part}." for part in first), last]
    )


def _tile_line(tile: Tile) -> Line:
    figure = tile.track.words if tile.track else tile.value
    return Line(name=f"{tile.label} {figure}", note=tile.caption)


def _lines(section: Section) -> list[Line]:
    return [*(_tile_line(tile) for row in section.tiles for tile in row), *section.written]


def _card_lines(panel: Panel) -> Iterator[Line]:
    yield Line(text=panel.caption + (f" · experience {panel.experience.words}" if panel.experience else ""))
    if panel.head.marks:
        yield panel.head
    yield from (line for line in panel.lines if not line.spare)


def markdown(document: Document) -> str:
    def bullets(lines: Iterator[Line] | list[Line]) -> str:
        return "\n".join(f"- {_sentence(line, _bold, escape)}" for line in lines)

    parts = [f"# {escape(document.title)}", escape(document.subtitle)]
    for section in document.sections:
        if section.blank:
            continue
        parts += [f"## {escape(section.title)}", section.hint and f"*{escape(section.hint)}*"]
        for paragraph in re.split(r"\n\s*\n", section.prose):
            parts.append("  \n".join(escape(line) for line in paragraph.splitlines()))
        parts.append(bullets(_lines(section)))
        for panel in section.panels:
            parts += [f"### {escape(panel.head.name)}", bullets(_card_lines(panel))]
    parts.append(document.footer and f"---\n\n{escape(document.footer)}")
    return "\n\n".join(part for part in parts if part) + "\n"


def wrap(text: str, first: str = "", rest: str = "", width: int = WIDTH) -> list[str]:
    """Lines of at most `width` terminal cells. `first` and `rest` are their margins."""
    from rich.cells import cell_len, chop_cells

    room = width - max(len(first), len(rest))
    lines = [""]
    for word in text.split():
        for piece in chop_cells(word, room):
            if lines[-1] and cell_len(lines[-1]) + 1 + cell_len(piece) > room:
                lines.append(piece)
            else:
                lines[-1] += f" {piece}" if lines[-1] else piece
    return [((rest if index else first) + line).rstrip() for index, line in enumerate(lines)]


def plain_text(document: Document) -> str:
    """Words only: a screen reader would spell out every pip and rule."""
    out: list[str] = []

    def add(text: str, indent: int = 0, hang: int = 0) -> None:
        out.extend(wrap(text.replace(" · ", ", "), " " * indent, " " * (indent + hang)))

    add(document.title)
    add(document.subtitle)
    for section in document.sections:
        if section.blank:
            continue
        out.append("")
        add(f"{section.title}:")
        for paragraph in section.prose.splitlines():
            add(paragraph, 2)
        for line in _lines(section):
            add(_sentence(line, str, str), 2, 2)
        for panel in section.panels:
            add(f"Card: {panel.head.name}", 2, 4)
            for line in _card_lines(panel):
                add(_sentence(line, str, str), 4, 2)
    return "\n".join(out) + "\n"
