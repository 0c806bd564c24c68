"""Meters and clocks, and the excess Power that can become one."""

import re
from typing import Any

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import drop, find, put
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.entry import GMS
from nullpoint_tui.table.lookup import Owner, find_meter, pick_owner
from nullpoint_tui.table.overview import meter_label, meter_reading
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.state import PARTY, SCENE, Meter
from nullpoint_tui.table.views import controls, is_open
from nullpoint_tui.text import because, fold_name
from nullpoint_tui.words import Words

_CLAUSES = ("on", "max", "for", "hidden", "open", "rename", "remove")
_GLUED = re.compile(r".*([+=-][0-9]+)")
_USAGE = "[on OWNER] [max N] [for scene|session|campaign] [hidden|open]"


class _Clauses:
    """What a command says of a Meter after its name, in any order."""

    def __init__(self, act: Action, words: Words) -> None:
        self.owner: Owner | None = None
        self.fields: dict[str, Any] = {}
        self.shift = 0
        self.remove = False
        self.has_amount = False
        self.sights: list[bool] = []
        """Each `hidden` or `open`: the first chooses between two Meters of one name, and the last is set."""
        while True:
            words.take(",")
            if words.at_number() or words.peek() in ("+", "-", "="):
                if self.has_amount:
                    raise Refusal("Give one amount. A new Meter's name that holds a number needs quotes.")
                self.has_amount = True
                if words.at_number("+-") or words.peek() in ("+", "-"):
                    self.shift = words.amount("a Meter's change", 0)
                else:
                    self.fields["value"] = words.amount("a Meter's value", 0)
                continue
            match words.take(*_CLAUSES):
                case "on":
                    self.owner = pick_owner(act, words)
                case "max":
                    self.fields["maximum"] = words.number("a Meter's maximum")
                case "for":
                    self.fields["lifetime"] = words.expect("scene", "session", "campaign")
                case "hidden" | "open" as sight:
                    act.require_gm("hide a Meter, or reveal one")
                    self.sights.append(sight == "hidden")
                    self.fields["hidden"] = self.sights[-1]
                case "rename":
                    self.fields["name"] = words.name("the Meter's new name", *_CLAUSES)
                case "remove":
                    self.remove = True
                case _:
                    return


def _read_name(act: Action, words: Words) -> str:
    """A known Meter's name may hold numbers and keywords, as `Sector 7` does. A new one then needs quotes."""
    start, plain = words.position, bool(words.peek())
    known = words.maybe({meter.name: meter.name for meter in act.view.meters})
    if known and (words.done or words.at_number() or words.peek() in (*_CLAUSES, "+", "-", "=", ",")):
        return known
    words.position = start
    name = words.name("the Meter's name", ",", *_CLAUSES, numbers=False)
    if plain and (glued := _GLUED.fullmatch(name)) and not words.at_number():
        raise Refusal(f"Put the Meter's name, then a space, then {glued[1]}. Or put all the name in quotes.")
    return name


def _is_shared(act: Action, name: str) -> bool:
    """Whether a Meter of that name is on the scene, the party or an NPC, where a player may mean it."""
    alike = [meter for meter in act.view.meters if fold_name(meter.name) == fold_name(name)]
    return any(meter.npc or fold_name(meter.owner) in (SCENE, PARTY) for meter in alike)


def _change_meter(
    act: Action, name: str, said: _Clauses, reason: str, fresh: dict[str, Any], follows: int = 0
) -> None:
    """Changes the Meter of that name, or makes it from `fresh`."""
    own = act.named or (None if act.seat.gm else act.own_character())
    owner = said.owner or ((own.name, False) if own and (act.named or not _is_shared(act, name)) else None)
    old = find_meter(act, name, owner, own, hidden=said.sights[:1] == [True])
    if not old and said.remove:
        raise Refusal(f"There is no Meter {name} to remove.")
    holder, npc = owner or (own.name if own else SCENE, False)
    base = old or Meter(name, owner=holder, npc=npc, **{"value": 0, **fresh})
    character = None if base.npc else find(act.state.characters, base.owner)
    if not act.seat.gm and not (character and controls(act.seat, character)):
        raise Refusal("Only the GM can change a Meter that is not on your own character.")
    if said.remove:
        act.update(meters=drop(act.state.meters, base))
        seen, text = is_open(act.state, base), f"removed the Meter {meter_label(base)}"
    else:
        meter = replace(base, **said.fields)
        value = meter.value + said.shift
        if value < 0:
            raise Refusal(f"{meter.name} is at {base.value}, and a Meter never goes below 0.")
        meter = replace(meter, value=min(value, meter.maximum or value))
        if meter == old:
            raise Refusal(f"{meter_label(meter)} is already so, at {meter_reading(meter)}.")
        act.update(meters=put(act.state.meters, meter, old))
        seen, text = is_open(act.state, meter), _describe(old, meter)
    act.record("meter", text + because(reason), audience=() if seen else (GMS,), follows=follows)


def _describe(old: Meter | None, new: Meter) -> str:
    full = (", beaten" if new.npc else ", full") if 0 < new.maximum == new.value else ""
    # Nothing of its hidden past is told when a Meter comes into the open.
    if not old or old.hidden != new.hidden:
        verb = "set" if not old else "hid" if new.hidden else "revealed"
        return f"{verb} {meter_label(new)} at {meter_reading(new)}{full}, for the {new.lifetime}"
    if old.value != new.value:
        return f"{meter_label(new)} {new.value - old.value:+}, now {meter_reading(new)}{full}"
    return f"changed {meter_label(old)}: {new.name} at {meter_reading(new)}, for the {new.lifetime}"


@command("meter", f"NAME [+N|-N|=N] {_USAGE} [rename NAME] [remove] [# reason]", "Table")
def meter(act: Action, words: Words) -> None:
    """Change a Meter, or make it: open, on the scene, and lasting the scene unless you say otherwise.
    A player's Meters are on their own character."""
    name = _read_name(act, words)
    _change_meter(act, name, _Clauses(act, words), words.comment, {})


@command("clock", f"NAME SEGMENTS {_USAGE}", "Table", gm=True)
def clock(act: Action, words: Words) -> None:
    """Make an empty clock that lasts the campaign. Fill it with `meter NAME +1`."""
    name = _read_name(act, words)
    segments = words.number("the number of segments", 1, 99)
    said = _Clauses(act, words)
    said.fields.setdefault("maximum", segments)
    _change_meter(act, name, said, words.comment, {"lifetime": "campaign"})


@command("excess", f"[from ENTRY] NAME [+N] {_USAGE} | pass", "Table", gm=True, needs="cards")
def excess(act: Action, words: Words) -> None:
    """Turn the latest roll's excess Power into a Meter at 1 on its roller, or let it pass."""
    number = words.number("a log entry's number", 1) if words.take("from") else 0
    offer = next(
        (o for o in reversed(act.state.offers) if o.kind == "excess" and number in (0, o.entry)), None
    )
    if not offer:
        raise Refusal("No excess Power is on offer.")
    act.update(offers=drop(act.state.offers, offer))
    if words.take_last("pass"):
        act.record("meter", f"let {offer.amount} excess Power pass.", audience=(GMS,), follows=offer.entry)
        return
    name = _read_name(act, words)
    said = _Clauses(act, words)
    roller = find(act.state.characters, offer.character) if offer.character else None
    said.owner = said.owner or (roller.name if roller else SCENE, False)
    said.shift = said.shift if said.has_amount else 1
    _change_meter(act, name, said, words.comment or "from excess Power", {}, follows=offer.entry)
