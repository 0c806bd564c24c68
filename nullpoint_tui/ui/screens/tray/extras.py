"""The tray's keys for what is not an everyday part of a roll."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from nullpoint_tui.rules.results import roll_outcome
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.rules.tags import DIE
from nullpoint_tui.table.views import Seen
from nullpoint_tui.ui.kit.dialogs import choice
from nullpoint_tui.ui.kit.form import Text
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.screens.tray.setup import Purpose, Setup, toggle
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.words import quote

_SPENDS = {"d": "dare", "o": "overclock", "p": "overpowered"}


def extra_keys(
    sitting: Sitting, setup: Setup, purpose: Purpose, last: Seen | None, throw: Callable[[str], None]
) -> list[Key]:
    keys, character = [], sitting.character
    if character and last and last.roll and last.roll.kind == "tags":
        nudge = partial(_nudge_menu, sitting, last.roll, throw)
        keys.append(Key("n", "nudge", nudge, hint=character.energy > 0))
    if setup.kind == "tags":
        keys += [
            Key(key, spend.title(), partial(toggle, setup.spends, spend), hint=False)
            for key, spend in _SPENDS.items()
        ]
    if character and purpose == "roll" and not setup.uses_effect:
        keys.append(Key("s", "save this roll", partial(_save_form, sitting, setup), hint=False))
    if purpose == "team" and sitting.view.teams:
        leads = character and character.name == sitting.view.teams[0].name
        keys.append(
            sitting.key("delete", *(("call it off", "team cancel") if leads else ("leave", "team leave")))
        )
    return keys


def _save_form(sitting: Sitting, setup: Setup) -> None:
    words = setup.roll_words(sitting.view.meters)
    sitting.form("Save this roll", [Text("Name", setup.attempt)], lambda name: f"save {quote(name)} {words}")


def _nudge_menu(sitting: Sitting, roll: Roll, throw: Callable[[str], None]) -> None:
    choices = []
    for face in sorted(set(roll.faces)):
        for way, new in (("up", face + 1), ("down", face - 1)):
            at = roll.faces.index(face)
            after = roll_outcome(replace(roll, faces=(*roll.faces[:at], new, *roll.faces[at + 1 :])))
            if 1 <= new <= DIE:
                choices.append(
                    (
                        after == roll_outcome(roll),
                        way == "down",
                        choice(f"{face} to {new}", partial(throw, f"nudge {face} {way}"), after),
                    )
                )
    choices.sort(key=lambda ranked: (ranked[1], ranked[0]))
    sitting.menu("Nudge a die, for 1 Energy", (row for *_, row in choices), "That roll had no dice.")
