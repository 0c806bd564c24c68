"""Which choices the tray lists, for the kind of roll and what it is for."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import SavedRoll
from nullpoint_tui.table.state import PARTY, SCENE, Meter
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import Row, paragraph, section
from nullpoint_tui.ui.kit.spans import dim, plain
from nullpoint_tui.ui.screens.tray import choices
from nullpoint_tui.ui.screens.tray.errand import Errand
from nullpoint_tui.ui.screens.tray.setup import Setup
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.words import quote

_MOST_METERS = 30


def rollable_meters(sitting: Sitting) -> list[Meter]:
    """Other characters' Meters are left to the command bar."""
    owners = (SCENE, PARTY, sitting.character and sitting.character.name)
    return list(
        islice((m for m in sitting.view.meters if m.value and (m.npc or m.owner in owners)), _MOST_METERS)
    )


def choice_rows(sitting: Sitting, errand: Errand, throw: Callable[[str], None]) -> Iterator[Row]:
    character, setup, call, own = sitting.character, errand.setup, errand.call, errand.purpose == "roll"
    if setup.kind == "free":
        yield from choices.free_rows(sitting, setup)
    else:
        has_sheet = character is not None and (setup.kind == "tags" or character.kind == "runner")
        if character and setup.kind == "tags":
            yield from choices.tag_rows(setup, character)
        elif character and has_sheet:
            if call and call.formula:
                yield paragraph(plain(f"{call.formula}, as called. Press r to roll."))
            else:
                yield from choices.pool_rows(sitting, setup, character)
            yield from choices.gear_rows(setup, character)
            yield from choices.static_rows(sitting, setup, character) if own else ()
        if own:
            yield from [section("Or")] * has_sheet
            yield choices.count_row(setup, optional=has_sheet)
        if not character:
            yield paragraph(dim("+ and - change it. Make a character on screen 1 to roll from a sheet."))
        if setup.kind == "tags":
            yield from choices.spend_rows(sitting, setup)
        yield from choices.meter_rows(setup, rollable_meters(sitting))
    if character and character.saved_rolls and own:
        yield section("Saved rolls")
        for saved in character.saved_rolls:
            yield Row(
                plain(saved.name),
                (),
                partial(_saved_keys, sitting, setup, saved, throw),
                f"saved {saved.name}",
            )


def _saved_keys(sitting: Sitting, setup: Setup, saved: SavedRoll, throw: Callable[[str], None]) -> list[Key]:
    def roll() -> None:
        line = f"roll {quote(saved.name)}"
        try:
            sitting.planned_roll(line)
        except Refusal:
            # It was saved without a Difficulty.
            line += (
                f" vs {setup.difficulties['pool' if saved.roll.casefold().startswith('pool') else 'tags']}"
            )
        throw(setup.with_secrecy(line) + setup.ending())

    return [
        Key("enter space r", "roll it", roll),
        sitting.key("delete", "forget", f"unsave {quote(saved.name)}"),
    ]
