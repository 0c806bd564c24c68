"""What the tray is being used for, and the command that its roll key then gives."""

from typing import NamedTuple

from msgspec.structs import replace

from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.table.overview import call_text
from nullpoint_tui.table.state import Call, Team
from nullpoint_tui.ui.dialogs.potential import tag_words
from nullpoint_tui.ui.screens.tray.setup import Setup
from nullpoint_tui.ui.sitting import Sitting


class Order(NamedTuple):
    label: str
    line: str
    """All but the faces and the attempt."""
    heading: str = ""
    trial: str = ""
    """A roll with the same dice, where rehearsing `line` would throw none."""


def own_roll(sitting: Sitting, setup: Setup) -> Order:
    verb = "static use" if setup.uses_effect else "roll"
    line = f"{verb} {setup.roll_words(sitting.view.meters)}"
    return Order("roll", line if setup.secrecy == "open" else f"{setup.secrecy} {line}", trial=line)


def called_roll(sitting: Sitting, setup: Setup, call: Call) -> Order:
    if call.review == "approved":
        setup.tags = list(call.tags)
    extras = setup.extra_words(sitting.view.meters)
    line = f"answer {'' if call.formula else setup.dice_words()} {extras}"
    trial = f"roll {call.kind} {call.formula or setup.dice_words()} {extras} vs {call.difficulty or 2}"
    return Order(
        "propose" if call.review in ("wanted", "proposed") else "answer",
        line,
        f"Called: {call_text(call)}",
        trial,
    )


def team_roll(sitting: Sitting, setup: Setup, team: Team | None) -> Order:
    alone = f"roll tags {tag_words(setup.tags)} vs {team.difficulty if team else setup.difficulty}"
    if not team:
        return Order(
            "open it",
            f"team start {tag_words(setup.tags)} vs {setup.difficulty}",
            "Open a Team Attack",
            alone,
        )
    heading = f"Team Attack: {', '.join(part.character for part in team.parts)}"
    character = sitting.character
    part = next((part for part in team.parts if character and part.character == character.name), None)
    if not part or set(part.tags + part.invoked) != set(setup.tags):
        return Order("join", f"team join {tag_words(setup.tags)}", heading, alone)
    leader = find(sitting.view.characters, team.name)
    if leader and sitting.controls(leader):
        return Order("roll together", f"team roll {setup.extra_words(sitting.view.meters)}", heading)
    return Order("leave", "team leave", f"{heading}. {team.name} rolls", alone)


def planned(sitting: Sitting, order: Order, call: Call | None) -> Roll | None:
    roll = sitting.planned_roll(order.trial or order.line)
    return replace(roll, difficulty=call.difficulty) if roll and call else roll
