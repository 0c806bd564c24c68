"""The panel's Meters, and its clocks drawn as clocks."""

from collections.abc import Iterator
from functools import partial

from nullpoint_tui.table.state import Campaign, Meter
from nullpoint_tui.ui.dialogs.meters import meter_rows, new_meter_form
from nullpoint_tui.ui.kit.dialogs import action
from nullpoint_tui.ui.kit.pane import Row, paragraph
from nullpoint_tui.ui.kit.spans import centre, dim, plain, warn
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.ui.widgets.clocks import FACE_WIDTH, clock_face


def rows(sitting: Sitting) -> Iterator[Row]:
    """An NPC's Limits are listed under the NPC."""
    meters = [meter for meter in sitting.view.meters if not meter.npc]
    yield from meter_rows(sitting, meters)
    if sitting.gm:
        yield action("Add a Meter", partial(new_meter_form, sitting), "With a maximum, a Meter is a clock.")
    elif not meters:
        yield paragraph(dim("None yet. Add your own on the sheet, screen 2."))


def clocks(view: Campaign) -> list[Meter]:
    return [meter for meter in view.meters if meter.maximum and not meter.npc]


def clock_rows(sitting: Sitting, width: int) -> Iterator[Row]:
    """Those nearest to full, if there is not room for all."""
    every = clocks(sitting.view)
    urgent = sorted(every, key=lambda clock: clock.maximum - clock.value)[: width // (FACE_WIDTH + 2)]
    each = width // max(1, len(urgent))
    faces = [
        [*clock_face(clock.value, clock.maximum), warn("⊘ ") * clock.hidden + plain(clock.name)]
        for clock in every
        if clock in urgent
    ]
    for parts in zip(*faces, strict=True):
        yield Row(sum((centre(part, each - 1) + plain(" ") for part in parts), ()))
