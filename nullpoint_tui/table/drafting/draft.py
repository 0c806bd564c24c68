"""A seat's draft, read against the content as it is now."""

from typing import NamedTuple

from nullpoint_tui.rules.content import Content
from nullpoint_tui.rules.lifepath.build import Lifepath
from nullpoint_tui.rules.lifepath.settling import settle
from nullpoint_tui.rules.lifepath.steps import STEPS
from nullpoint_tui.rules.record import find
from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.state import PARTY, SCENE, Campaign, Draft
from nullpoint_tui.text import fold_name

PACK_TROUBLE = (
    "One of this campaign's content packs is missing or broken, so this must wait. "
    "The GM can see why with `pack list`."
)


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


def names_taken(view: Campaign) -> set[str]:
    return {SCENE, PARTY, *(character.key for character in view.characters)}


def name_bar(view: Campaign, name: str) -> str:
    """Why a new character cannot have this name, or nothing."""
    if fold_name(name) in (SCENE, PARTY):
        return f'"{name}" is kept for Meters that belong to the {fold_name(name)}. Choose another name.'
    other = find(view.characters, name)
    return f"There is already a character called {other.name}. Choose another name." if other else ""
