"""Respells the names by which a hand-edited campaign points at things, as the table compares them."""

from msgspec.structs import replace

from nullpoint_tui.table.state import PARTY, SCENE, Campaign, Meter
from nullpoint_tui.text import fold_name


def respelled(state: Campaign) -> Campaign:
    owners = {
        False: {SCENE: SCENE, PARTY: PARTY} | {one.key: one.name for one in state.characters},
        True: {npc.key: npc.name for npc in state.npcs},
    }

    def owned(meter: Meter) -> Meter:
        return replace(meter, owner=owners[meter.npc].get(fold_name(meter.owner), meter.owner))

    return replace(
        state,
        meters=tuple(map(owned, state.meters)),
        characters=tuple(replace(one, seat=fold_name(one.seat)) for one in state.characters),
        handouts=tuple(replace(one, seats=tuple(map(fold_name, one.seats))) for one in state.handouts),
    )
