"""The command that the tray's roll key gives."""

from typing import NamedTuple

from msgspec.structs import replace

from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.roll import Roll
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
    sets_difficulty: bool = False


def own_roll(sitting: Sitting, setup: Setup) -> Order:
    verb = "static use" if setup.uses_effect else "roll"
    line = f"{verb} {setup.roll_words(sitting.view.meters)}"
    return Order("roll", setup.with_secrecy(line), "", line, setup.kind != "free")


def called_roll(sitting: Sitting, setup: Setup, call: Call) -> Order:
    extras = setup.extra_words(sitting.view.meters)
    trial = f"roll {call.kind} {call.formula or setup.dice_words()} {extras} vs {call.difficulty or 2}"
    if call.review in ("wanted", "proposed"):
        state = "The GM is going over them" if call.review == "proposed" else "Propose your Tags to the GM"
        return Order("propose", f"answer {setup.dice_words()}", state, trial)
    heading = "The GM approved these Tags" if call.review == "approved" else "The GM calls for this roll"
    return Order("answer", f"answer {'' if call.formula else setup.dice_words()} {extras}", heading, trial)


def team_roll(sitting: Sitting, setup: Setup, team: Team | None) -> Order:
    tags, character = tag_words(setup.tags), sitting.character
    if not team:
        alone = f"{tags} vs {setup.difficulty}"
        return Order("open it", f"team start {alone}", "Open a Team Attack", f"roll tags {alone}", True)
    heading = f"Team Attack: {', '.join(part.character for part in team.parts)}"
    part = next((part for part in team.parts if character and part.character == character.name), None)
    leader = find(sitting.view.characters, team.name)
    if part and len(team.parts) == 1:
        heading = "Team Attack: others join with j"
    elif part and set(part.tags + part.invoked) == set(setup.tags) and leader and sitting.controls(leader):
        return Order("roll together", f"team roll {setup.extra_words(sitting.view.meters)}", heading)
    return Order("change Tags" if part else "join", f"team join {tags}", heading, f"team odds {tags}")


def planned(sitting: Sitting, order: Order, call: Call | None) -> Roll | None:
    roll = sitting.planned_roll(order.trial or order.line)
    return replace(roll, difficulty=call.difficulty) if roll and call else roll
