"""The dice tray: choose on the left, see the odds and the dice on the right."""

from collections.abc import Callable, Iterator
from functools import partial

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.roll import RollKind
from nullpoint_tui.table.state import Call
from nullpoint_tui.text import shorten
from nullpoint_tui.ui.kit.keys import Key, adjust
from nullpoint_tui.ui.kit.page import Column, Page
from nullpoint_tui.ui.kit.pane import Pane, Row, paragraph
from nullpoint_tui.ui.kit.spans import bad, dim, heading, plain
from nullpoint_tui.ui.screens.tray import extras, odds, orders
from nullpoint_tui.ui.screens.tray.errand import Errand
from nullpoint_tui.ui.screens.tray.listing import choice_rows, rollable_meters
from nullpoint_tui.ui.screens.tray.setup import Setup
from nullpoint_tui.ui.screens.tray.throws import Throws
from nullpoint_tui.ui.sitting import Sitting

_KIND_NAMES: dict[RollKind, str] = {"pool": "pool roll", "tags": "Tag roll", "free": "free dice"}
_EARLIER_FROM = 31


class Tray(Page):
    def __init__(self, sitting: Sitting, animated: Callable[[], bool]) -> None:
        super().__init__()
        self._sitting = sitting
        self._errand = Errand(sitting)
        self._throws = Throws(sitting, animated)
        self._odds = odds.Forecaster(sitting.desk)
        self._room = (40, 7)
        self._listed: object = None
        rows = partial(choice_rows, sitting, self._errand, self._throws.throw)
        self._choices = Pane(self._title, rows, watch=self._facts)
        self._plan = Pane(
            self._plan_title, self._plan_rows, watch=lambda: (self._facts(), self._room, self._odds.arrived)
        )

    def _facts(self) -> object:
        view, setup = self._sitting.view, self._errand.setup
        tokens = setup.kind == "tags" and view.tokens.positive
        return (
            self._sitting.character,
            view.settings,
            view.calls,
            view.teams,
            rollable_meters(self._sitting),
            tokens,
        )

    def columns(self, width: int, height: int) -> list[Column]:
        plan = height // 2 + (self._errand.purpose != "roll")
        heights = [11, 15, height - 26] if height >= _EARLIER_FROM else [plan, height - plan]
        inside = width - width * 9 // 20 - 4
        self._room, self._throws.room = (inside, heights[0] - 2), (inside, heights[1] - 2)
        right = [self._plan, self._throws.result, self._throws.earlier][: len(heights)]
        return [Column(9, [self._choices]), Column(11, right, heights=heights)]

    def refresh(self, epoch: int) -> None:
        if self._listed != (listed := (self._title(), self._errand.purpose)):
            self._listed = listed
            self._choices.rewind()
        self._errand.follow_the_table()
        super().refresh(epoch)

    def prepare(self, row_id: str, change: Callable[[Setup], object]) -> None:
        """Comes from the sheet, with something chosen."""
        self._errand.end()
        self._errand.setup.attribute_chosen = False
        change(self._errand.setup)
        self.refresh(self._epoch)
        self.point_at(self._choices, row_id)

    def answer(self, call: Call) -> None:
        self._sitting.choose(call.name)
        self._errand.begin("answer", Setup(call.kind, tags=list(call.tags)))

    def join_team(self) -> None:
        self._errand.begin("team", Setup("tags"))

    def _title(self) -> str:
        character = self._sitting.character
        kind = _KIND_NAMES[self._errand.setup.kind]
        return f"{shorten(character.name, 16)} · {kind}" if character else kind

    def _plan_title(self) -> str:
        setup, call = self._errand.setup, self._errand.call
        secrecy, attempt = (call or setup).secrecy, setup.attempt or (call and call.attempt)
        title = "Roll" if secrecy == "open" else f"{secrecy.upper()} roll"
        return f"{title}: {attempt}" if attempt else f"{title} · press w to say what for"

    def _plan_rows(self) -> Iterator[Row]:
        order, setup, (width, height) = self._errand.order(), self._errand.setup, self._room
        if order.heading:
            yield Row(heading(order.heading))
        try:
            roll = orders.planned(self._sitting, order, self._errand.call)
        except Refusal as refusal:
            yield paragraph(bad(refusal))
            return
        if not roll:
            return
        yield odds.title_row(roll)
        if setup.uses_effect and self._sitting.character:
            yield from odds.strain_row(self._sitting.content, self._sitting.character, setup.effect)
        if roll.kind == "tags" and not (roll.dice or setup.tags):
            yield paragraph(dim("Tick each Tag that helps, with Space. Each one adds a die."))
        elif roll.kind != "free" and not roll.difficulty:
            yield paragraph(plain("The Difficulty is hidden, and so are the odds."))
        else:
            yield from self._odds.rows(roll, width, height - 1 - setup.uses_effect - bool(order.heading))

    def page_keys(self) -> list[Key]:
        sitting, errand, throws = self._sitting, self._errand, self._throws
        setup, order, purpose = errand.setup, errand.order(), errand.purpose
        say = partial(
            sitting.desk.ask, "What is attempted?", partial(setattr, setup, "attempt"), setup.attempt
        )
        faces = partial(sitting.desk.ask, "The faces of your real dice", self._roll, "", "8 8 5 3 1")
        # The key that brought up a call also answers it.
        keys = [Key("r a" if purpose == "answer" else "r", order.label, self._roll)]
        if order.sets_difficulty:
            keys += adjust("Difficulty", setup.shift_difficulty, arrows=True)
        if setup.repeat:
            keys.append(Key(".", "again|repeat the last roll", partial(throws.throw, setup.repeat)))
        if purpose == "roll":
            keys.append(Key("k tab", "kind|next kind of roll", self._next_kind))
            keys.append(Key("h", "open, secret or blind", setup.next_secrecy, hint=False))
        else:
            keys.append(Key("escape", "back|back to your own roll", errand.end))
        keys += [
            *adjust("dice|more or fewer dice", setup.shift_dice),
            Key("w", "what|say what is attempted", say),
            Key("f", "real dice|type in the faces of real dice", faces),
            Key("backspace", "clear the choices", errand.clear, hint=False),
        ]
        if purpose == "roll" and sitting.character and sitting.view.settings.has_cards:
            keys.append(Key("j", "Team Attack", self.join_team, hint=False))
        return keys + extras.extra_keys(sitting, setup, purpose, throws.last(), throws.throw)

    def _next_kind(self) -> None:
        kinds, setup = self._errand.kinds(), self._errand.setup
        setup.kind, setup.bonus = kinds[(kinds.index(setup.kind) + 1) % len(kinds)], 0

    def _roll(self, faces: str | None = None) -> None:
        if faces == "":
            raise Refusal("Type each die's face, with spaces between.")
        order, setup, own = self._errand.order(), self._errand.setup, self._errand.purpose == "roll"
        self._throws.throw(order.line + setup.ending(faces or ""))
        if own:
            setup.rolled(order.line)
