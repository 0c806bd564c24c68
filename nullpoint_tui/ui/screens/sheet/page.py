"""The character sheet, edited in place."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from nullpoint_tui.rules.character import Character
from nullpoint_tui.ui.kit.dialogs import choice
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.page import TALL, WIDE, Column, Page
from nullpoint_tui.ui.kit.pane import Pane, Row, paragraph
from nullpoint_tui.ui.kit.spans import accent, dim, plain
from nullpoint_tui.ui.kit.stack import Section, Stacks
from nullpoint_tui.ui.screens.sheet import belongings, deck, life, ratings
from nullpoint_tui.ui.screens.sheet.editing import Editing
from nullpoint_tui.ui.sitting import Sitting

if TYPE_CHECKING:
    from nullpoint_tui.ui.screens.tray.page import Tray

_SECTIONS: dict[str, Callable[[Editing], Iterator[Row]]] = {
    "Runner": life.runner_rows,
    "Tamer": life.name_rows,
    "Story": life.story_rows,
    "Attributes": ratings.attribute_rows,
    "Skills": ratings.skill_rows,
    "The Static": ratings.static_rows,
    "Gear": partial(belongings.item_rows, shop="gear"),
    "Implants": partial(belongings.item_rows, shop="implants"),
    "Cards in play": partial(deck.card_rows, in_play=True),
    "Deck": partial(deck.card_rows, in_play=False),
    "Points": deck.point_rows,
    "Meters": life.own_meter_rows,
    "Hooks": life.hook_rows,
    "Notes": life.note_rows,
}
_FILES = {
    "PDF, A4": "pdf a4",
    "PDF, US Letter": "pdf letter",
    "HTML": "html",
    "Markdown": "md",
    "TOML, to import elsewhere": "toml",
}


class Sheet(Page):
    has_detail = True

    def __init__(self, sitting: Sitting, tray: Callable[[], "Tray"], make_one: Callable[[], None]) -> None:
        super().__init__()
        self._sitting = sitting
        self._tray = tray
        self._make_one = make_one
        self._empty = Pane("Sheet", self._empty_rows)
        self._stacks = Stacks({title: self._section(title, rows) for title, rows in _SECTIONS.items()})

    def _section(self, title: str, rows: Callable[[Editing], Iterator[Row]]) -> Section:
        sitting = self._sitting
        return Section(
            lambda: rows(Editing(sitting, sitting.shown, self._tray)) if sitting.shown else (),
            lambda: (sitting.shown, title == "Meters" and sitting.view.meters),
        )

    def _empty_rows(self) -> Iterator[Row]:
        yield paragraph(plain("There is no character here yet."))
        yield Row()
        yield choice("Make one, step by step", self._make_one)
        yield choice("Roll a random one", self._sitting.do("runner random"))
        if self._sitting.view.characters:
            yield Row()
            yield paragraph(dim("Or press ") + accent("c") + dim(" to look at someone else's sheet."))

    def _layout(self, character: Character, width: int) -> list[list[str]]:
        private = ["Hooks", "Notes"] * self._sitting.controls(character)
        if character.kind == "tamer":
            return [["Tamer", "Points", "Meters", *private], ["Cards in play"], ["Deck"]]
        first, cards = ["Runner", "The Static", "Meters"], ["Cards in play", "Points", "Deck"]
        if not self._sitting.view.settings.has_cards:
            return [first, ["Attributes", "Skills"], ["Gear", "Implants", *private]]
        if width >= WIDE:
            return [first, ["Attributes", "Skills", "Story"], cards, ["Gear", "Implants", *private]]
        return [[*first, *private], ["Attributes", "Skills", "Gear", "Implants"], cards]

    def columns(self, width: int, height: int) -> list[Column]:
        if not (character := self._sitting.shown):
            return [Column(1, [self._empty])]
        return [
            Column(
                6 if titles[0] in ("Runner", "Tamer") else 7, self._stacks.panes(titles, apart=height >= TALL)
            )
            for titles in self._layout(character, width)
        ]

    def page_keys(self) -> list[Key]:
        sitting = self._sitting
        if not (character := sitting.shown):
            return []
        edit = Editing(sitting, character, self._tray)
        files = (choice(label, edit.do(f"sheet {words}")) for label, words in _FILES.items())
        keys = [Key("p", "print or export", lambda: sitting.menu("Export the sheet as", files), hint=False)]
        if not edit.allowed:
            return keys
        keys.append(Key("n", "edit the notes", partial(life.edit_notes, edit), hint=False))
        if character.kind == "runner":
            keys += [
                Key("b", "buy", partial(belongings.shop_menu, edit), hint=False),
                Key("v", "spend experience", partial(ratings.advance_menu, edit), hint=False),
            ]
        retiring = "unretire" if character.retired else "retire"
        return [*keys, edit.key("R", f"{retiring} this character", retiring, hint=False)]
