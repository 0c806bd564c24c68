"""The dice tray: choose on the left, see the odds and the dice on the right."""

from collections.abc import Callable, Iterator
from functools import partial

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.pool import EASIEST, HARDEST
from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.roll import RollKind
from nullpoint_tui.table.state import Call, Secrecy
from nullpoint_tui.table.views import Seen
from nullpoint_tui.ui.dialogs.potential import PotentialDialog
from nullpoint_tui.ui.kit.keys import Key, adjust
from nullpoint_tui.ui.kit.page import TALL, Column, Page
from nullpoint_tui.ui.kit.pane import Pane, Row, paragraph
from nullpoint_tui.ui.kit.spans import accent, bad, dim, heading, plain, strong, warn
from nullpoint_tui.ui.screens.tray import extras, odds, orders
from nullpoint_tui.ui.screens.tray.listing import choice_rows, rollable_meters
from nullpoint_tui.ui.screens.tray.result import result_rows, result_title
from nullpoint_tui.ui.screens.tray.setup import Purpose, Setup
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.ui.widgets.dice import TUMBLE_FRAMES
from nullpoint_tui.words import quote

_KIND_NAMES: dict[RollKind, str] = {"pool": "pool roll", "tags": "Tag roll", "free": "free dice"}
_NEXT_SECRECY: dict[Secrecy, Secrecy] = {"open": "secret", "secret": "blind", "blind": "open"}
_FRAME_SECONDS = 0.06


class Tray(Page):
    def __init__(self, sitting: Sitting, animated: Callable[[], bool]) -> None:
        super().__init__()
        self._sitting = sitting
        self._animated = animated
        self._setups: dict[tuple[str, Purpose], Setup] = {}
        self._purpose: Purpose = "roll"
        self._repeat = ""
        self._frame = TUMBLE_FRAMES
        self._odds = odds.Forecaster(sitting.desk)
        self._room = (40, 7, 7)
        self._choices = Pane(
            self._title,
            lambda: choice_rows(sitting, self.setup, self._purpose, self._call, self._throw),
            watch=lambda: (
                self._facts(),
                rollable_meters(sitting),
                self.setup.kind == "tags" and sitting.view.tokens.positive,
            ),
        )
        self._plan = Pane(
            "Roll",
            self._plan_rows,
            watch=lambda: (
                self._facts(),
                self.setup.meters and sitting.view.meters,
                self.setup.spends and sitting.view.tokens,
                self._room,
                self._odds.arrived,
            ),
        )
        self._result = Pane(
            lambda: result_title(self._last_roll()),
            lambda: result_rows(self._last_roll(), self._room[0], self._room[2], self._frame),
            watch=lambda: (self._last_roll(), self._room, self._frame),
        )

    def _facts(self) -> object:
        view = self._sitting.view
        return self._sitting.character, view.settings, view.calls, view.teams

    def columns(self, width: int, height: int) -> list[Column]:
        plan = 12 if height >= TALL else height // 2
        self._room = (width - width * 9 // 20 - 4, plan - 2, height - plan - 2)
        return [
            Column(9, [self._choices]),
            Column(11, [self._plan, self._result], heights=[plan, height - plan]),
        ]

    @property
    def _call(self) -> Call | None:
        character = self._sitting.character
        return (
            find(self._sitting.view.calls, character.name)
            if character and self._purpose == "answer"
            else None
        )

    def _kinds(self) -> list[RollKind]:
        settings = self._sitting.view.settings
        played = {"pool": settings.has_runners, "tags": settings.has_cards, "free": True}
        return [kind for kind in _KIND_NAMES if played[kind]]

    @property
    def setup(self) -> Setup:
        """Each character and purpose has its own, so a call never clears a half-made roll."""
        character, call = self._sitting.character, self._call
        if self._purpose == "answer" and not call:
            self._purpose = "roll"
        place = (character.name if character else "", self._purpose)
        if place not in self._setups:
            tamer = character and character.kind == "tamer" and "tags" in self._kinds()
            self._setups[place] = Setup("tags" if tamer else self._kinds()[0])
        setup = self._setups[place]
        if call or self._purpose == "team":
            setup.kind = call.kind if call else "tags"
        return setup

    def prepare(self, row_id: str = "", change: Callable[[Setup], object] = lambda _: None) -> None:
        """Comes from the sheet, with something chosen."""
        self._purpose = "roll"
        self.setup.attribute_chosen = False
        change(self.setup)
        self.point_at(self._choices, row_id)

    def answer(self, call: Call) -> None:
        self._sitting.choose(call.name)
        self._purpose = "answer"
        if call.formula or call.review == "approved":
            self._throw(f"as {quote(call.name)} answer")

    def join_team(self) -> None:
        self._purpose = "team"

    def _order(self) -> orders.Order:
        setup, teams = self.setup, self._sitting.view.teams
        setup.keep_what_remains(self._sitting.character)
        if call := self._call:
            return orders.called_roll(self._sitting, setup, call)
        if self._purpose == "team":
            return orders.team_roll(self._sitting, setup, teams[0] if teams else None)
        return orders.own_roll(self._sitting, setup)

    def _title(self) -> str:
        character = self._sitting.character
        return f"{character.name + ' · ' if character else ''}{_KIND_NAMES[self.setup.kind]}"

    def _plan_rows(self) -> Iterator[Row]:
        order, setup, (width, height, _) = self._order(), self.setup, self._room
        secrecy = warn(setup.secrecy) if setup.secrecy != "open" else ()
        attempt = strong(setup.attempt) if setup.attempt else dim("What is attempted? Press ") + accent("w")
        yield Row(heading(order.heading) if order.heading and not setup.attempt else attempt, secrecy)
        try:
            roll = orders.planned(self._sitting, order, self._call)
        except Refusal as refusal:
            yield paragraph(bad(refusal))
            return
        if not roll:
            return
        yield odds.title_row(roll)
        if setup.uses_effect and self._sitting.character:
            yield from odds.strain_row(self._sitting.content, self._sitting.character, setup.effect)
        if roll.kind != "free" and not roll.difficulty:
            yield paragraph(plain("The Difficulty is hidden, and so are the odds."))
        else:
            yield from self._odds.rows(roll, width, height - 2 - setup.uses_effect)

    def _last_roll(self) -> Seen | None:
        seat, character = self._sitting.seat, self._sitting.character
        for seen in self._sitting.feed.entries:
            if seen.kind in ("roll", "nudge", "reveal") and not seen.undone:
                rollers = (
                    [seen.roll.character, *(part.character for part in seen.roll.parts)] if seen.roll else []
                )
                if (seen.seat == seat.name and seen.kind == "roll") or (
                    character and character.name in rollers
                ):
                    return seen
        return None

    def page_keys(self) -> list[Key]:
        sitting, setup, order = self._sitting, self.setup, self._order()
        own = self._purpose == "roll"
        keys = [Key("r", order.label, self._roll)]
        if setup.kind != "free" and (own or order.label == "open it"):
            keys += adjust("Difficulty", self._shift_difficulty, arrows=True)
        if self._repeat:
            keys.append(Key(".", "again", lambda: self._throw(self._repeat)))
        keys.append(Key("k tab", "kind", self._next_kind) if own else Key("escape", "back", self.prepare))
        keys += [
            *adjust("dice", self._shift_dice),
            Key(
                "w",
                "what",
                lambda: sitting.desk.ask(
                    "What is attempted?", partial(setattr, setup, "attempt"), setup.attempt
                ),
            ),
            Key(
                "f",
                "real dice",
                lambda: sitting.desk.ask("The faces of your real dice", self._roll, "", "8 8 5 3 1"),
            ),
            Key("backspace", "clear the choices", self._clear, hint=False),
        ]
        if own:
            keys.append(
                Key(
                    "h",
                    "open, secret or blind",
                    lambda: setattr(setup, "secrecy", _NEXT_SECRECY[setup.secrecy]),
                    hint=False,
                )
            )
        if own and sitting.character and sitting.view.settings.has_cards:
            keys.append(Key("j", "Team Attack", self.join_team, hint=False))
        return keys + extras.extra_keys(sitting, setup, self._purpose, self._last_roll(), self._throw)

    def _next_kind(self) -> None:
        kinds, setup = self._kinds(), self.setup
        setup.kind = kinds[(kinds.index(setup.kind) + 1) % len(kinds)] if setup.kind in kinds else kinds[0]
        setup.bonus = 0
        self._choices.rewind()

    def _shift_difficulty(self, step: int) -> None:
        setup = self.setup
        low, high = (EASIEST, HARDEST) if setup.kind == "pool" else (1, limits.DIFFICULTY)
        setup.difficulties[setup.kind] = max(low, min(high, setup.difficulty + step))

    def _shift_dice(self, step: int) -> None:
        setup = self.setup
        if setup.count is None or setup.kind == "free":
            setup.bonus += step
        else:
            setup.count = max(int(setup.kind == "pool"), min(limits.DICE, setup.count + step))

    def _clear(self) -> None:
        kept = self.setup
        self._setups = {
            place: Setup(kept.kind) if one is kept else one for place, one in self._setups.items()
        }

    def _roll(self, faces: str | None = None) -> None:
        if faces == "":
            raise Refusal("Type each die's face, with spaces between.")
        order, setup = self._order(), self.setup
        self._throw(order.line + setup.ending(faces or ""))
        if self._purpose == "roll":
            self._repeat = order.line + setup.ending()
        if order.label in ("roll", "answer", "roll together"):
            # What was risked, spent and attempted belonged to that roll alone.
            setup.spends, setup.attempt, setup.attribute_chosen = [], "", False
            self._purpose = "roll"

    def _throw(self, line: str) -> None:
        seen = self._sitting.run(line).seen
        if not seen or not seen.roll:
            return
        if self._animated():
            self._tumble(0)
        character = self._sitting.character
        for offer in self._sitting.view.offers:
            if (
                (offer.kind, offer.entry) == ("potential", seen.follows or seen.id)
                and character
                and offer.character == character.name
            ):
                PotentialDialog.show(self._sitting, offer)

    def _tumble(self, frame: int) -> None:
        """One timer runs at a time: a roll made while dice tumble only rewinds it."""
        running, self._frame = frame == 0 and self._frame < TUMBLE_FRAMES, frame
        self._sitting.desk.host.repaint()
        if frame < TUMBLE_FRAMES and not running:
            self._sitting.desk.host.later(_FRAME_SECONDS, lambda: self._tumble(self._frame + 1))
