"""Handouts, lines and veils, and random tables."""

from collections.abc import Iterator
from functools import partial

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import find
from nullpoint_tui.table.state import Boundary, Handout
from nullpoint_tui.text import clean, count, listing, shorten
from nullpoint_tui.ui.kit.dialogs import Reading, action, choice
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import Row, paragraph
from nullpoint_tui.ui.kit.spans import bad, dim, plain, warn
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.words import quote


def handout_rows(sitting: Sitting) -> Iterator[Row]:
    def write(name: str) -> None:
        if not name:
            raise Refusal("Give the handout a name.")
        _edit(sitting, find(sitting.view.handouts, name) or Handout(clean(name), ""))

    for handout in sitting.view.handouts:
        shown = (
            dim("everyone")
            if handout.public
            else dim(listing(handout.seats))
            if handout.seats
            else warn("⊘ hidden")
        )
        keys = partial(_handout_keys, sitting, handout)
        yield Row(
            plain(handout.name), shown if sitting.gm else (), keys, handout.name, shorten(handout.text, 160)
        )
    if sitting.gm:
        yield action(
            "Write a handout",
            lambda: sitting.desk.ask("The handout's name", write),
            "It stays hidden until you show it.",
        )
    elif not sitting.view.handouts:
        yield paragraph(dim("What the GM hands out to you is kept here."))


def _edit(sitting: Sitting, handout: Handout) -> None:
    sitting.edit_prose(handout.name, f"handout write {quote(handout.name)}", handout.text)


def _handout_keys(sitting: Sitting, handout: Handout) -> Iterator[Key]:
    name = quote(handout.name)
    yield Key("enter", "read", lambda: sitting.desk.open(Reading(handout.name, handout.text)))
    if sitting.gm:
        readers = {"Everyone": "all"} | {
            seat.title: quote(seat.name) for seat in sitting.seats() if not seat.gm
        }
        choices = [
            choice(label, sitting.do(f"handout show {name} to {who}")) for label, who in readers.items()
        ]
        choices.append(choice("Nobody: take it back", sitting.do(f"handout hide {name}")))
        yield Key("H", "show", partial(sitting.menu, "Show it to", choices))
        yield Key("e", "edit", partial(_edit, sitting, handout))
        yield sitting.key("delete backspace", "remove", f"handout remove {name}")


def boundary_rows(sitting: Sitting) -> Iterator[Row]:
    def keys(boundary: Boundary) -> list[Key]:
        return [sitting.key("delete backspace", "lift", f"lift {quote(boundary.text)}")] if sitting.gm else []

    for boundary in sitting.view.boundaries:
        label = (bad if boundary.kind == "line" else warn)(f"{boundary.kind} ")
        yield Row(
            label + plain(boundary.text), (), partial(keys, boundary), boundary.key, wraps=True, indent=5
        )
    for kind, meaning in (("line", "is never in the story"), ("veil", "happens only off screen")):
        yield action(
            f"Add a {kind}",
            sitting.asking(f"Something that {meaning}", kind),
            f"A {kind} {meaning}. Nobody is told who added it.",
        )


def draw_menu(sitting: Sitting) -> None:
    def keys(name: str) -> list[Key]:
        return [
            sitting.key("enter", "draw in secret", f"secret draw {quote(name)}"),
            sitting.key("tab", "draw for all", f"draw {quote(name)}"),
        ]

    tables = (
        Row(plain(one.name), dim(count(len(one.rows), "row")), partial(keys, one.name))
        for one in sitting.content.tables
    )
    sitting.menu("Draw from", tables)
