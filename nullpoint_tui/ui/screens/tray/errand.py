"""What the tray is being used for: a roll of one's own, the answer to a call, or a Team Attack."""

from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.roll import RollKind
from nullpoint_tui.table.state import Call
from nullpoint_tui.ui.screens.tray import orders
from nullpoint_tui.ui.screens.tray.setup import Purpose, Setup
from nullpoint_tui.ui.sitting import Sitting


class Errand:
    """A call or a Team Attack has a setup apart, so it never clears a half-made roll."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._own: dict[str, Setup] = {}
        self._aside: tuple[Purpose, str, Setup] | None = None
        self._team_gathered = False

    @property
    def _name(self) -> str:
        return self._sitting.character.name if self._sitting.character else ""

    def kinds(self) -> list[RollKind]:
        settings = self._sitting.view.settings
        played: dict[RollKind, bool] = {
            "pool": settings.has_runners,
            "tags": settings.has_cards,
            "free": True,
        }
        return [kind for kind, is_played in played.items() if is_played]

    def begin(self, purpose: Purpose, setup: Setup) -> None:
        if self.purpose != purpose:
            self._aside, self._team_gathered = (purpose, self._name, setup), False

    def end(self) -> None:
        self._aside = None

    @property
    def purpose(self) -> Purpose:
        """It falls back to `roll` when another seat ends the call or the Team Attack."""
        if not self._aside:
            return "roll"
        (purpose, name, setup), view = self._aside, self._sitting.view
        self._team_gathered |= bool(view.teams)
        call = find(view.calls, name)
        stands = (
            call and call.kind == setup.kind if purpose == "answer" else view.teams or not self._team_gathered
        )
        if not stands or name != self._name:
            self.end()
            return "roll"
        return purpose

    @property
    def call(self) -> Call | None:
        return find(self._sitting.view.calls, self._name) if self.purpose == "answer" else None

    @property
    def setup(self) -> Setup:
        if self.purpose != "roll" and self._aside:
            return self._aside[2]
        if self._name not in self._own or self._own[self._name].kind not in self.kinds():
            character = self._sitting.character
            tamer = character and character.kind == "tamer" and "tags" in self.kinds()
            self._own[self._name] = Setup("tags" if tamer else self.kinds()[0])
        return self._own[self._name]

    def clear(self) -> None:
        fresh = Setup(self.setup.kind)
        if self._aside:
            self._aside = (*self._aside[:2], fresh)
        else:
            self._own[self._name] = fresh

    def follow_the_table(self) -> None:
        setup, call = self.setup, self.call
        if call and call.review == "approved":
            setup.tags = list(call.tags)
        if call and call.formula:
            setup.skill = call.formula.rpartition("+")[2]
        setup.keep_what_remains(self._sitting.character)

    def order(self) -> orders.Order:
        sitting, setup = self._sitting, self.setup
        if call := self.call:
            return orders.called_roll(sitting, setup, call)
        if self.purpose == "team":
            return orders.team_roll(sitting, setup, next(iter(sitting.view.teams), None))
        return orders.own_roll(sitting, setup)
