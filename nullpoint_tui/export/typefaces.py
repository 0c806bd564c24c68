"""Which font prints each character of a PDF, and how wide the result is."""

import logging
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from fontTools.ttLib import TTLibError
from fontTools.unicodedata import script
from fpdf import FPDF
from fpdf.fonts import TTFFont

Face = Literal["regular", "bold", "display"]
Colour = tuple[int, int, int]

SHIPPED = Path(__file__).with_name("fonts")
_FILES = {"regular": "FiraSans-Regular.ttf", "bold": "FiraSans-SemiBold.ttf", "display": "Play-Bold.ttf"}
_ORDER = {"regular": ("regular",), "bold": ("bold",), "display": ("display", "bold")}

FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "/mnt/c/Windows/Fonts",
)
_WIDE_FONTS = (
    "DejaVuSans.ttf",
    "NotoSansCJK-Regular.ttc",
    "wqy-microhei.ttc",
    "DroidSansFallbackFull.ttf",
    "Arial Unicode.ttf",
    "segoeui.ttf",
    "seguisym.ttf",
    "msyh.ttc",
    "malgun.ttf",
)
# Scripts that are right when their glyphs are simply set left to right. Others join, stack or run
# leftward, and a name printed wrongly is worse than one that is reported.
_UNSHAPED = {"Latn", "Grek", "Cyrl", "Armn", "Geor", "Hani", "Hira", "Kana", "Hang", "Bopo", "Zyyy", "Zinh"}
_POINT = 25.4 / 72
_STAND_IN = "◊"

# It remarks on every font table that a PDF has no use for, and that would land on the GM's screen.
logging.getLogger("fontTools").setLevel(logging.ERROR)


class Style(NamedTuple):
    face: Face
    size: float
    colour: Colour
    spacing: float = 0
    """Points between letters."""

    @property
    def leading(self) -> float:
        return self.size * _POINT * 1.27


class _Glyph(NamedTuple):
    font: str
    character: str
    width: float
    """In ems."""


class Typefaces:
    def __init__(self, pdf: FPDF) -> None:
        self._pdf = pdf
        self._glyphs: dict[tuple[Face, str], _Glyph] = {}
        self._borrowed: list[str] = []
        self._unopened = self._open_machine_fonts()
        self.missing: dict[str, None] = {}
        """The characters that were printed as a stand-in, in the order met."""
        for name, file in _FILES.items():
            pdf.add_font(name, fname=SHIPPED / file)

    def covers(self, face: Face, text: str) -> bool:
        return all(self._glyph(face, character).font == face for character in text)

    def width(self, text: str, style: Style) -> float:
        """In millimetres."""
        return self._measure([self._glyph(style.face, character) for character in text], style)

    def draw(self, x: float, baseline: float, text: str, style: Style) -> None:
        self._pdf.set_text_color(*style.colour)
        self._pdf.set_char_spacing(style.spacing)
        glyphs = (self._glyph(style.face, character) for character in text)
        for font, group in groupby(glyphs, key=lambda glyph: glyph.font):
            run = list(group)
            self._pdf.set_font(font, size=style.size)
            self._pdf.text(x, baseline, "".join(glyph.character for glyph in run))
            x += self._measure(run, style)

    def wrap(self, text: str, style: Style, width: float) -> list[str]:
        """Breaks between words, and within one that is wider than a line."""
        lines, used = [""], 0.0
        for word in text.split():
            whole = self.width(word, style) <= width
            for index, piece in enumerate([word] if whole else word):
                gap = " " if lines[-1] and not index else ""
                needed = self.width(gap + piece, style)
                if lines[-1] and used + needed > width:
                    lines.append(piece)
                    used = self.width(piece, style)
                else:
                    lines[-1] += gap + piece
                    used += needed
        return lines if lines[0] else []

    @staticmethod
    def _measure(glyphs: list[_Glyph], style: Style) -> float:
        return sum(glyph.width * style.size + style.spacing for glyph in glyphs) * _POINT

    def _glyph(self, face: Face, character: str) -> _Glyph:
        if (face, character) not in self._glyphs:
            self._glyphs[face, character] = self._choose(face, character)
        return self._glyphs[face, character]

    def _choose(self, face: Face, character: str) -> _Glyph:
        if unicodedata.category(character) == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, ""):
            return _Glyph(face, "", 0)
        if script(character) in _UNSHAPED:
            for name in self._candidates(face):
                font = self._pdf.fonts[name]
                if isinstance(font, TTFFont) and ord(character) in font.cmap:
                    return _Glyph(name, character, font.cw[ord(character)] / 1000)
        self.missing[character] = None
        return self._glyph(face, _STAND_IN)

    def _candidates(self, face: Face) -> Iterator[str]:
        yield from (*_ORDER[face], *self._borrowed)
        # Not `yield from`: that would close the search as soon as one character is found.
        for name in self._unopened:
            self._borrowed.append(name)
            yield name

    def _open_machine_fonts(self) -> Iterator[str]:
        """Opens them one by one, as they are large and most sheets need none."""
        found = {
            path.name: path for folder in FONT_FOLDERS for path in Path(folder).expanduser().rglob("*.tt?")
        }
        for file in filter(found.__contains__, _WIDE_FONTS):
            try:
                self._pdf.add_font(file.lower(), fname=found[file])
            except (OSError, TTLibError):
                continue
            yield file.lower()
