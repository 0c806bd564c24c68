"""A character's sheet in the format asked for. Each format's library loads only when it is used."""

import unicodedata
from typing import Literal, NamedTuple, get_args

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.export.document import Document
from nullpoint_tui.export.linear import markdown, plain_text
from nullpoint_tui.export.sheet import meters_of, sheet
from nullpoint_tui.rules.character import Character
from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.state import Campaign
from nullpoint_tui.table.table import Table
from nullpoint_tui.table.views import controls
from nullpoint_tui.text import count

Format = Literal["text", "pdf", "html", "md", "toml"]
Paper = Literal["a4", "letter"]
FORMATS: tuple[Format, ...] = get_args(Format)
PAPERS: tuple[Paper, ...] = get_args(Paper)
_MOST_NAMED = 12


class Exported(NamedTuple):
    data: bytes
    warning: str = ""


def export_sheet(
    table: Table, seat: Seat, view: Campaign, character: Character, form: Format, paper: Paper | None
) -> Exported:
    if paper and form not in ("pdf", "html"):
        raise Refusal("A paper size goes with a PDF or an HTML sheet only. Leave it out.")
    if form == "toml":
        return _toml(seat, view, character)
    document = sheet(view, character, table.content)
    if form == "pdf":
        return _pdf(document, paper or "a4")
    if form == "html":
        from nullpoint_tui.export.webpage import html

        return Exported(html(document, paper or "").encode())
    return Exported((markdown(document) if form == "md" else plain_text(document)).encode())


def _toml(seat: Seat, view: Campaign, character: Character) -> Exported:
    from nullpoint_tui.runner_file import runner_toml

    if not controls(seat, character):
        raise Refusal(
            f"A runner file holds all of {character.name}, so only their player or the GM can make it. "
            "The other formats give what you can see."
        )
    meters = meters_of(view, character)
    hidden = sum(meter.hidden for meter in meters)
    warning = f"The file holds {count(hidden, 'hidden Meter')}: keep it from the players." if hidden else ""
    return Exported(runner_toml(character, meters), warning)


def _length(part: object) -> int:
    """The characters in a document, with a line's worth for each thing that takes a line."""
    if isinstance(part, str):
        return len(part) + 40 * part.count("\n")
    return 10 + sum(map(_length, part)) if isinstance(part, tuple) else 0


def _pdf(document: Document, paper: Paper) -> Exported:
    if _length(document) > limits.PDF_CHARACTERS:
        raise Refusal(
            f"That sheet is past the limit for a PDF, {limits.PDF_CHARACTERS:,} characters. "
            "Export it as HTML, which a browser can print."
        )
    from nullpoint_tui.export.pdf import pdf

    data, missing = pdf(document, paper)
    if not missing:
        return Exported(data)
    # A combining mark or a private character shows as nothing by itself, so the code is given too.
    named = ", ".join(
        f"{letter if unicodedata.category(letter)[0] in 'LNPS' else ''} U+{ord(letter):04X}".strip()
        for letter in missing[:_MOST_NAMED]
    )
    more = f" and {len(missing) - _MOST_NAMED} more" if len(missing) > _MOST_NAMED else ""
    return Exported(
        data,
        f"The PDF has ◊ in place of {named}{more}, which it cannot print rightly with the fonts at hand. "
        "Export the sheet as HTML, and print that from a browser.",
    )
