"""A document laid out on pages. Nothing is ever cut: what does not fit flows on."""

from bisect import bisect_left
from collections import deque
from collections.abc import Collection, Iterable
from typing import NamedTuple

from fpdf import FPDF

from nullpoint_tui.export.document import Document, Section, joined
from nullpoint_tui.export.drawing import ACCENT, BODY, INK, LABEL, RULE, SMALL, SOFT, Block, Pen, Strip
from nullpoint_tui.export.typefaces import Style
from nullpoint_tui.text import shorten

_MARGIN, _FOOT = 12.5, 15.5
_GUTTER, _CARD_GUTTER = 6.0, 2.2
_KEPT_WHOLE = 90.0
"""A block taller than this may be split over columns and pages."""
_SHORT_SECTION = 70.0
"""A section lower than this moves to the next page rather than break."""
_MOST_PADDING = 22.0
_RULED = 6.2
_TITLE = Style("display", 29, INK)
_HEADING = Style("display", 9.6, INK, 1.1)


class Printed(NamedTuple):
    data: bytes
    missing: str
    """The characters that could not be printed."""


def _height(block: Iterable[Strip]) -> float:
    return sum(strip.height for strip in block)


def _deal(blocks: Iterable[Block], columns: int, height: float) -> list[list[Block]]:
    """As many of the blocks as fit, down one column and then the next."""
    dealt: list[list[Block]] = [[]]
    used = 0.0
    for block in blocks:
        tall = _height(block)
        if used + tall > height:
            if len(dealt) == columns or tall > height:
                break
            dealt.append([])
            used = 0
        dealt[-1].append(block)
        used += tall
    return dealt


def _level(blocks: Collection[Block], columns: int, room: float) -> float:
    """The least height at which the columns hold all the blocks, or `room` if they do not fit in it."""

    def fitting(height: float) -> int:
        return sum(map(len, _deal(blocks, columns, height)))

    most = fitting(room)
    return room if most < len(blocks) else min(room, bisect_left(range(int(room) + 1), most, key=fitting))


class _Pages:
    def __init__(self, paper: str) -> None:
        self.pdf = FPDF(format=paper)
        self.pdf.set_auto_page_break(False)
        self.pen = Pen(self.pdf)
        self.width = self.pdf.w - 2 * _MARGIN
        self.y = 0.0
        self.pages: list[list[tuple[float, float, Strip]]] = []
        """Placed first and painted afterwards, since each footer counts the pages."""
        self.turn()

    @property
    def room(self) -> float:
        return self.pdf.h - _FOOT - self.y

    def turn(self) -> None:
        self.pages.append([])
        self.y = _MARGIN - 1

    def place(self, strips: Iterable[Strip], x: float = 0) -> None:
        for strip in strips:
            self.pages[-1].append((_MARGIN + x, self.y, strip))
            self.y += strip.height

    def flow(self, blocks: list[Block], heading: Strip, columns: int = 1, step: float = 0) -> None:
        """Fills pages with columns, and levels those of the last. Each new page starts with `heading`."""
        waiting = deque(blocks)
        while waiting:
            dealt = _deal(waiting, columns, _level(waiting, columns, self.room))
            top = bottom = self.y
            for index, column in enumerate(dealt):
                self.y = top
                self.place((strip for block in column for strip in block), index * step)
                bottom = max(bottom, self.y)
            self.y = bottom
            for _ in range(sum(map(len, dealt))):
                waiting.popleft()
            if waiting:
                self.turn()
                self.place([heading])

    def masthead(self, document: Document) -> None:
        pen, width = self.pen, self.width
        campaign = pen.faces.wrap(document.campaign, SMALL, width * 0.6) or [""]
        strips = [Strip(3.4, ((width, pen.words(line, SMALL, right=True)),)) for line in campaign]
        strips[0] = strips[0].plus(
            (0, pen.words(document.kind.upper(), LABEL._replace(size=7.2, spacing=1.2)))
        )
        title = _TITLE if pen.faces.covers("display", document.title) else _TITLE._replace(face="bold")
        shrink = min(1, max(0.55, 0.97 * width / max(1, pen.faces.width(document.title, title))))
        # The gap is for accents on capitals.
        strips += [
            Strip(0.9),
            *pen.paragraph(document.title, title._replace(size=title.size * shrink), width),
        ]
        strips += pen.paragraph(document.subtitle, BODY._replace(size=9.6, colour=SOFT), width - 44)
        trace = pen.stroke((0, 2.2), (width - 42, 2.2), (width - 38, -1.8), (width - 1.5, -1.8), weight=0.5)
        terminal = pen.cells([False], boxes=False, middle=-1.8)
        ticks = [
            (width - 35 + 2.4 * n, pen.stroke((0, 2.3), (2.4, -0.1), colour=ACCENT, weight=0.7))
            for n in range(5)
        ]
        self.place([*strips, Strip(2.6, ((0, trace), (width - 1.6, terminal), *ticks))])

    def heading(self, section: Section) -> Strip:
        pen, title = self.pen, section.title.upper()
        start = 4.4 + pen.faces.width(title, _HEADING) + 1.6
        end = self.width - (pen.faces.width(section.hint, SMALL) + 2 if section.hint else 0)
        return Strip(8.2).plus(
            (0, pen.words("//", _HEADING._replace(colour=ACCENT, spacing=0), 6.1)),
            (4.4, pen.words(title, _HEADING, 6.1)),
            (start, pen.stroke((0, 5), (end - start, 5), weight=0.18)),
            (self.width, pen.words(section.hint, SMALL, 5.8, right=True)),
        )

    def section(self, section: Section) -> None:
        pen = self.pen
        gutter = _CARD_GUTTER if section.panels else _GUTTER
        step = (self.width + gutter) / section.columns
        wide: list[Block] = [[pen.tiles(row, self.width)] for row in section.tiles]
        for paragraph in section.prose.splitlines():
            wide += [[strip] for strip in pen.paragraph(paragraph, BODY, self.width) or [Strip(2)]]
        narrow = [pen.line(line, step - gutter) for line in section.lines] + self.cards(
            section, step - gutter
        )
        narrow = [part for block in narrow for part in self.split(block)]
        rule = Strip(_RULED, ((0, pen.stroke((0, _RULED), (self.width, _RULED), colour=RULE, weight=0.15)),))
        heading = self.heading(section)
        whole = sum(map(_height, wide)) + _level(narrow, section.columns, _KEPT_WHOLE)
        opening = _height([*wide, *narrow, [rule]][0])
        if heading.height + max(opening, whole if whole < _SHORT_SECTION else 0) > self.room:
            if section.blank:
                # Room to write is not worth another sheet of paper.
                return
            self.turn()
        self.place([heading])
        again = self.heading(Section(f"{section.title}, continued"))
        self.flow(wide, again)
        self.flow(narrow, again, section.columns, step)
        if section.ruled:
            self.place([rule] * int(self.room / _RULED))

    @staticmethod
    def split(block: Block) -> list[Block]:
        if _height(block) <= _KEPT_WHOLE:
            return [block]
        return [block[:4], *([strip] for strip in block[4:-2]), block[-2:]]

    def cards(self, section: Section, width: float) -> list[Block]:
        """Cards of much the same height are made equal, so that they lie in a grid."""
        insides = [self.pen.card(panel, width) for panel in section.panels]
        heights = [_height(inside) for inside in insides]
        alike = min(heights, default=0) + _MOST_PADDING
        level = max((height for height in heights if height <= alike), default=0)
        return [self.pen.framed([*one, Strip(max(0, level - _height(one)))], width) for one in insides]

    def output(self, document: Document) -> Printed:
        pen = self.pen
        self.pdf.set_title(document.title)
        self.pdf.set_lang("en")
        note = "◊ stands for a character that no font at hand can print. The HTML sheet shows it."
        small = SMALL._replace(size=6.4)
        for number, placed in enumerate(self.pages, start=1):
            self.pdf.add_page()
            for x, y, strip in placed:
                strip.paint(x, y)
            count = joined(shorten(document.title, 24), f"{number} / {len(self.pages)}")
            Strip(0).plus(
                (0, pen.words(note if pen.faces.missing else document.footer, small)),
                (self.width, pen.words(count, small, right=True)),
            ).paint(_MARGIN, self.pdf.h - _FOOT + 2.5)
        return Printed(bytes(self.pdf.output()), "".join(pen.faces.missing))


def pdf(document: Document, paper: str) -> Printed:
    pages = _Pages(paper)
    pages.masthead(document)
    for section in document.sections:
        pages.section(section)
    return pages.output(document)
