"""Checks that several of the commands for characters share."""

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import find
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.state import PARTY, SCENE, Campaign
from nullpoint_tui.text import fold_name
from nullpoint_tui.words import Words

PACK_TROUBLE = (
    "One of this campaign's content packs is missing or broken, so this must wait. "
    "The GM can see why with `pack list`."
)


def refuse(bar: str) -> None:
    """Turns the reason why something is barred, if there is one, into a refusal."""
    if bar:
        raise Refusal(bar)


def require_packs(act: Action) -> None:
    """What is made or bought without one of the packs would be wrong for good."""
    if act.content.problems:
        raise Refusal(PACK_TROUBLE)


def read_name(words: Words, what: str) -> str:
    """The rest of the line, as a name."""
    return " ".join(words.rest(what, limit=limits.NAME).split())


def names_taken(view: Campaign) -> set[str]:
    return {SCENE, PARTY, *(character.key for character in view.characters)}


def name_bar(view: Campaign, name: str) -> str:
    """Why a new character cannot have this name, or nothing."""
    if fold_name(name) in (SCENE, PARTY):
        return f'"{name}" is kept for Meters that belong to the {fold_name(name)}. Choose another name.'
    other = find(view.characters, name)
    return f"There is already a character called {other.name}. Choose another name." if other else ""
