"""Characters that strain a sheet, and ways to read one back."""

import html
import re
from io import BytesIO

from markdown_it import MarkdownIt
from msgspec.structs import replace
from pypdf import PdfReader

from nullpoint_tui.rules.character import Card, Character, Hook, Item, SavedRoll, Step, Tag
from tests.support import VEX

HOSTILE = '<b onclick="x">*a*</b> [l](javascript:y) `c` &amp; _u_ {nb} \\ ~~s~~ |t| # http://e.test'


def numbered(stem, words):
    """Text in which every word is different, so that a lost one is noticed."""
    return " ".join(f"{stem}{number}x" for number in range(words))


def full_card(name, text=""):
    kinds = ["positive"] * 7 + ["negative"] * 2 + ["upgrade"] * 5
    tags = [
        Tag(f"{name} {kind} {n}", kind, text * (n > 11), n % 3 == 0, n % 4 == 0)
        for n, kind in enumerate(kinds)
    ]
    return Card(name, "power", (Tag(name, "main"), *tags), level=4, experience=4, inherit=text, in_play=True)


OVERLOADED = replace(
    VEX,
    name="Ἀλέξανδρος Nguyễn Ðỗ-Łukasiewicz «Призрак» of the Ninth Drowned Stack, the Third",
    origin=Step("Heap", numbered("origin", 380)),
    background=Step(numbered("past", 10), "W" * 300),
    skills={"Firearms": 5, numbered("skill", 9): 2},
    funds=999_999_999,
    standing=-999_999_999,
    experience=999_999_999,
    resonance=5,
    path="TechMage",
    registration="Specter",
    burn=4,
    gear=tuple(
        Item(f"Gear {n}", numbered(f"gear{n}w", n), skill="Firearms", dice=1, quantity=n + 1)
        for n in range(14)
    ),
    implants=(Item(numbered("chrome", 8), "Hums.", noise=2, skill=numbered("use", 10), dice=-1),),
    cards=(full_card("Alpha"), full_card("Beta", numbered("beta", 60)), *VEX.cards),
    saved_rolls=(SavedRoll("Shoot", "pool REF+Firearms vs 4"), SavedRoll("Long", numbered("saved", 40))),
    notes=f"{numbered('note', 300)}\n\nThe last word.",
)


def everywhere(text):
    """A runner with the text in every field that a user can write."""
    name = text[:80].strip()
    return Character(
        name,
        seat="alice",
        origin=Step(name, text, text),
        attributes=VEX.attributes,
        skills={name: 1},
        notes=f"{text}\n{text}",
        gear=(Item(name, text, skill=name, dice=1),),
        hooks=(Hook(name, "debt", text),),
        cards=(Card(name, tags=(Tag(name, "main"), Tag(f"{name[:70]}2", text=text)), inherit=text),),
        saved_rolls=(SavedRoll(name, text),),
    )


def pages(data):
    return PdfReader(BytesIO(data)).pages


def pdf_text(data):
    return "\n".join(page.extract_text() for page in pages(data))


def readable(reply):
    """The words that a reader would see in a sheet of any format."""
    if not reply.file:
        return reply.text
    name, data = reply.file
    if name.endswith(".pdf"):
        return pdf_text(data)
    page = (
        MarkdownIt().render(data.decode()) if name.endswith(".md") else data.decode().partition("<body>")[2]
    )
    return html.unescape(re.sub("<[^>]*>", " ", page))
