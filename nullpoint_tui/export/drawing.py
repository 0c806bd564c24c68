"""The parts of a printed sheet, each as thin strips, so that a page can end between any two of them."""

from collections.abc import Callable
from typing import NamedTuple

from fpdf import FPDF

from nullpoint_tui.export.document import Line, Panel, Tile, Track
from nullpoint_tui.export.typefaces import Colour, Style, Typefaces

INK: Colour = (22, 24, 29)
SOFT: Colour = (91, 97, 110)
RULE: Colour = (180, 185, 196)
ACCENT: Colour = (176, 18, 107)

BODY = Style("regular", 8.5, INK)
NAME = Style("bold", 9, INK)
SMALL = Style("regular", 7.4, SOFT)
LABEL = Style("display", 6.4, ACCENT, 0.5)
_CARD_TITLE = Style("bold", 10, INK)
_FIGURE = Style("display", 16, INK)

_ROW = 4.3
_RULED_EXTRA = 1.6
_BASELINE = 3.1
_BOX, _PIP = 3.4, 2.75
"""From one box or pip to the next."""
_PAD = 2.6
_CHAMFER = 2.4

Paint = Callable[[float, float], object]
"""Draws at a strip's top left corner."""


class Strip(NamedTuple):
    height: float
    paints: tuple[tuple[float, Paint], ...] = ()
    """Each with its distance from the left edge."""

    def paint(self, x: float, y: float) -> None:
        for offset, paint in self.paints:
            paint(x + offset, y)

    def plus(self, *paints: tuple[float, Paint]) -> "Strip":
        return Strip(self.height, (*self.paints, *paints))

    def indented(self, by: float) -> "Strip":
        return Strip(self.height, ((by, self.paint),))


Block = list[Strip]
"""Strips that stay together where they can."""


def _track_width(track: Track) -> float:
    return len(track.cells) * (_BOX if track.boxes else _PIP) - 0.7


class Pen:
    def __init__(self, pdf: FPDF) -> None:
        self.pdf = pdf
        self.faces = Typefaces(pdf)

    def words(self, text: str, style: Style, baseline: float = _BASELINE, *, right: bool = False) -> Paint:
        shift = self.faces.width(text, style) if right else 0
        return lambda x, y: self.faces.draw(x - shift, y + baseline, text, style)

    def stroke(self, *points: tuple[float, float], colour: Colour = INK, weight: float = 0.22) -> Paint:
        def paint(x: float, y: float) -> None:
            self.pdf.set_draw_color(*colour)
            self.pdf.set_line_width(weight)
            self.pdf.polyline([(x + across, y + down) for across, down in points])

        return paint

    def cells(self, filled: list[bool], boxes: bool, middle: float = 2.05) -> Paint:
        def paint(x: float, y: float) -> None:
            self.pdf.set_line_width(0.18)
            self.pdf.set_fill_color(*INK)
            for index, on in enumerate(filled):
                self.pdf.set_draw_color(*(INK if on else SOFT))
                if not boxes:
                    self.pdf.circle(x + index * _PIP + 1, y + middle, 1, "DF" if on else "D")
                    continue
                left, top = x + index * _BOX, y + middle - 1.35
                self.pdf.rect(left, top, 2.7, 2.7)
                if on:
                    self.pdf.rect(left + 0.55, top + 0.55, 1.6, 1.6, "F")

        return paint

    def paragraph(self, text: str, style: Style, width: float) -> Block:
        lines = self.faces.wrap(text, style, width)
        return [Strip(style.leading, ((0, self.words(line, style, style.leading * 0.78)),)) for line in lines]

    def line(self, line: Line, width: float, style: Style = NAME) -> Block:
        head, left, right = Strip(_ROW), 0.0, width
        if line.sign or line.label:
            label, look = (
                (line.sign, NAME._replace(colour=ACCENT)) if line.sign else (line.label.upper(), LABEL)
            )
            head = head.plus((0, self.words(label, look)))
            left = 3.4 if line.sign else self.faces.width(label, look) + 1.6
        if line.marks:
            right -= 2 * _BOX + 1.1
            head = head.plus((right + 1.8, self.cells(list(line.marks), boxes=True)))
        if line.track and line.track.cells:
            right -= _track_width(line.track) + 1.8
            head = head.plus((right + 1.8, self.cells(line.track.cells, line.track.boxes)))
        elif line.track:
            head = head.plus((right, self.words(line.track.words, NAME, right=True)))
            right -= self.faces.width(line.track.words, NAME) + 1.8
        note_width = self.faces.width(line.note, SMALL)
        beside = note_width <= (right - left) * 0.6
        if line.note and beside:
            head = head.plus((right, self.words(line.note, SMALL, right=True)))
            right -= note_width + 1.8
        if line.spare and not line.name:
            ruled = head.plus((left, self.stroke((0, 3.5), (right - left, 3.5), colour=RULE, weight=0.15)))
            # Room for handwriting, unless its boxes must keep in step with those around it.
            return [ruled] if line.marks or line.track else [Strip(_RULED_EXTRA), ruled]
        style = BODY._replace(colour=SOFT) if line.spare else style
        first, *more = self.faces.wrap(line.name, style, right - left) or [""]
        block = [head.plus((left, self.words(first, style)))]
        block += [Strip(style.leading, ((left, self.words(name, style, 2.7)),)) for name in more]
        indent = left if line.sign else 0
        below = (
            ("" if beside else line.note, SMALL),
            (line.text, SMALL if indent else BODY),
            (line.small, SMALL),
        )
        body = [
            strip.indented(indent)
            for text, look in below
            for strip in self.paragraph(text, look, width - indent)
        ]
        return block + body + [Strip(1.3)] * bool(body)

    def tiles(self, row: tuple[Tile, ...], width: float) -> Strip:
        gap, height = 1.8, 12.6
        tracks = [_track_width(tile.track) if tile.track else 0 for tile in row]
        # A long figure or track takes its room from the other tiles of the row.
        wanted = [
            max(26, self.faces.width(tile.value, _FIGURE) + track + 8)
            for tile, track in zip(row, tracks, strict=True)
        ]
        scale = (width - gap * (len(row) - 1)) / sum(wanted)
        strip, x = Strip(height + gap), 0.0
        for tile, track, share in zip(row, tracks, wanted, strict=True):
            span = share * scale
            corners = (
                (0, 0),
                (span, 0),
                (span, height - _CHAMFER),
                (span - _CHAMFER, height),
                (0, height),
                (0, 0),
            )
            strip = strip.plus(
                (x, self.stroke(*corners)),
                (x + 2, self.words(tile.label.upper(), LABEL._replace(size=7.4), 3.9)),
                (x + span - 2, self.words(tile.caption, SMALL._replace(size=6.6), 3.9, right=True)),
                (x + 2, self.words(tile.value, _FIGURE._replace(size=_FIGURE.size * min(1, scale)), 10.4)),
            )
            if tile.track:
                strip = strip.plus(
                    (x + span - 2.4 - track, self.cells(tile.track.cells, tile.track.boxes, 8.5))
                )
            x += span + gap
        return strip

    def card(self, panel: Panel, width: float) -> Block:
        """Its inside, without the frame."""
        inner, soft = width - 2 * _PAD, LABEL._replace(colour=SOFT, spacing=0)
        top = Strip(_ROW, ((inner - 5.4, self.words("P", soft)), (inner - 2.05, self.words("B", soft))))
        room = inner - 9
        if track := panel.experience:
            room -= _track_width(track) + 5
            top = top.plus(
                (room + 0.6, self.words("XP", soft, 2.85)), (room + 4.4, self.cells(track.cells, True))
            )
        first, *more = self.paragraph(panel.caption.upper(), LABEL, room - 1) or [Strip(0)]
        block = [top.plus((0, lambda x, y: first.paint(x, y + 0.6))), *more]
        block += [*self.line(panel.head, inner, _CARD_TITLE), Strip(0.4)]
        return block + [strip for line in panel.lines for strip in self.line(line, inner, BODY)]

    def framed(self, inside: Block, width: float) -> Block:
        lid = Strip(1.4, ((0, self.stroke((0, 1.4), (0, 0), (width, 0), (width, 1.4))),))
        base = self.stroke((0, 0), (0, _CHAMFER), (width - _CHAMFER, _CHAMFER), (width, 0))
        sides = [(strip, self.stroke((0, 0), (0, strip.height))) for strip in inside]
        walled = [strip.indented(_PAD).plus((0, side), (width, side)) for strip, side in sides]
        return [lid, *walled, Strip(_CHAMFER + 2.2, ((0, base),))]
