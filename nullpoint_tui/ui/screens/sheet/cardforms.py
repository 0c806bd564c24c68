"""The forms that write cards and Tags."""

from functools import partial

from nullpoint_tui.rules.character import Card, Tag
from nullpoint_tui.rules.roll import TagRef
from nullpoint_tui.ui.dialogs.potential import tag_words
from nullpoint_tui.ui.kit.dialogs import choice
from nullpoint_tui.ui.kit.form import Pick, Text, same
from nullpoint_tui.ui.screens.sheet.editing import Editing
from nullpoint_tui.ui.sitting import remark
from nullpoint_tui.words import quote


def _card_fields() -> list[Text]:
    return [
        Text("Main Tag", placeholder="the card's name"),
        Text("Positive Tag"),
        Text("Another"),
        Text("Negative Tag"),
        Text("Inherit", placeholder="optional"),
    ]


def _card_words(main: str, first: str, second: str, negative: str, inherit: str) -> str:
    tags = [
        quote(main),
        *map(quote, filter(None, (first, second))),
        *[f"negative {quote(negative)}"] * bool(negative),
    ]
    return ", ".join(tags) + remark(inherit)


def _named(edit: Editing, title: str, start: str, name: str = "", text: str = "") -> None:
    fields = [Text("Name", name), Text("About", text, "optional")]
    edit.form(title, fields, lambda name, text: f"{start} {quote(name)}{remark(text)}")


def new_card(edit: Editing) -> None:
    kind = Pick("Kind", same("skill", "power", "ally", "netghost", "tamer"))
    edit.form(
        "New card", [*_card_fields(), kind], lambda *said: f"card add {said[-1]} {_card_words(*said[:-1])}"
    )


def new_item(edit: Editing) -> None:
    _named(edit, "New Item Tag", "item")


def new_tag(edit: Editing, card: Card) -> None:
    fields = [
        Text("Name"),
        Pick("Kind", same("positive", "negative", "upgrade")),
        Text("About", placeholder="optional"),
    ]
    edit.form(
        f"Write on {card.name}",
        fields,
        lambda name, kind, text: f"tag add {quote(card.name)} {kind} {quote(name)}{remark(text)}",
    )


def reword(edit: Editing, ref: TagRef, tag: Tag) -> None:
    _named(edit, "Reword", f"tag reword {tag_words([ref])} to", tag.name, tag.text)


def advance(edit: Editing, card: Card) -> None:
    start = f"card advance {quote(card.name)}"
    gains = {"An Upgrade": "upgrade", "A positive Tag": "tag", "A negative Tag": "negative"}
    evolution = partial(
        edit.form, "Evolution card", _card_fields(), lambda *said: f"{start} evolution {_card_words(*said)}"
    )
    choices = [
        *(choice(label, partial(_named, edit, label, f"{start} {word}")) for label, word in gains.items()),
        choice("An evolution card", evolution),
        *(
            choice(
                f"Change {tag.name}",
                partial(_named, edit, "New wording", f"{start} reword {quote(tag.name)} to", tag.name),
            )
            for tag in card.tags
        ),
    ]
    edit.sitting.menu(f"Advance {card.name}", choices)
