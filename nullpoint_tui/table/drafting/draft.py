"""A seat's draft, read against the content as it is now."""

from typing import NamedTuple

from nullpoint_tui.rules.content import Content
from nullpoint_tui.rules.lifepath.build import Lifepath
from nullpoint_tui.rules.lifepath.settling import settle
from nullpoint_tui.rules.lifepath.steps import STEPS
from nullpoint_tui.rules.record import find
from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.state import Campaign, Draft


class Drafting(NamedTuple):
    path: Lifepath
    step: str
    view: Campaign
    undone: list[str]
    """Choices that were just taken back, because of another choice or a change of packs."""
    changed: str = ""
    """The step in which the last choice was made."""

    @property
    def steps(self) -> dict[str, str]:
        return STEPS[self.path.game]

    def at(self, step: str, path: Lifepath | None = None) -> "Drafting":
        settled, undone = settle(path or self.path)
        return Drafting(settled, step, self.view, self.undone + undone, step)

    def after(self, step: str, path: Lifepath) -> "Drafting":
        keys = list(self.steps)
        return self.at(step, path)._replace(step=keys[keys.index(step) + 1])


def drafting(content: Content, view: Campaign, seat: Seat) -> Drafting:
    draft, game = find(view.drafts, seat.name) or Draft(seat.name), view.settings.rules
    step = draft.step if draft.step in STEPS[game] else next(iter(STEPS[game]))
    return Drafting(Lifepath(content, game, draft.choices), step, view, []).at(step)
