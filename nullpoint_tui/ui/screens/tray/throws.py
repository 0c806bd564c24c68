"""Throwing the dice, and the panes that they land in."""

from collections.abc import Callable
from functools import partial

from nullpoint_tui.table.views import Seen
from nullpoint_tui.ui.dialogs.potential import PotentialDialog
from nullpoint_tui.ui.kit.pane import Pane
from nullpoint_tui.ui.screens.tray.result import earlier_rows, own_rolls, result_rows, result_title
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.ui.widgets.dice import TUMBLE_FRAMES

_FRAME_SECONDS = 0.06


class Throws:
    def __init__(self, sitting: Sitting, animated: Callable[[], bool]) -> None:
        self._sitting = sitting
        self._animated = animated
        self._frame = TUMBLE_FRAMES
        self.room = (40, 7)
        self.result = Pane(
            lambda: result_title(self.last()),
            lambda: result_rows(self.last(), *self.room, self._frame),
            watch=lambda: (self.last(), self.room, self._frame),
        )
        self.earlier = Pane("Earlier", partial(earlier_rows, sitting), watch=lambda: [*own_rolls(sitting)])

    def last(self) -> Seen | None:
        return next(own_rolls(self._sitting), None)

    def throw(self, line: str) -> None:
        seen = self._sitting.run(line).seen
        if not seen or not seen.roll:
            return
        if self._animated():
            self._tumble(0)
        character = self._sitting.character
        own = ("potential", seen.follows or seen.id, character and character.name)
        for offer in self._sitting.view.offers:
            if (offer.kind, offer.entry, offer.character) == own:
                PotentialDialog.show(self._sitting, offer)

    def _tumble(self, frame: int) -> None:
        """One timer runs at a time: a roll made while dice tumble only rewinds it."""
        running, self._frame = frame == 0 and self._frame < TUMBLE_FRAMES, frame
        self._sitting.desk.host.repaint()
        if frame < TUMBLE_FRAMES and not running:
            self._sitting.desk.host.later(_FRAME_SECONDS, lambda: self._tumble(self._frame + 1))
