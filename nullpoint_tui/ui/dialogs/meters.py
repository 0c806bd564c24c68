"""Meters as rows, and the forms that make and change them."""

from collections.abc import Iterable, Iterator
from functools import partial

from nullpoint_tui.rules.record import find
from nullpoint_tui.table.lookup import meter_words
from nullpoint_tui.table.overview import meter_label, meter_reading, offer_text
from nullpoint_tui.table.state import PARTY, SCENE, Meter, Offer
from nullpoint_tui.ui.kit.form import Field, Number, Pick, Text, same
from nullpoint_tui.ui.kit.keys import Key, adjust
from nullpoint_tui.ui.kit.pane import Row
from nullpoint_tui.ui.kit.spans import dim, plain, warn
from nullpoint_tui.ui.sitting import Sitting, remark
from nullpoint_tui.ui.widgets.gauges import meter_gauge
from nullpoint_tui.words import quote

_LIFETIMES = {"scene": "scene", "game session": "session", "campaign": "campaign"}
_USUAL_NAME = "Momentum"


def meter_rows(
    sitting: Sitting, meters: Iterable[Meter], *, with_owner: bool = True, roomy: bool = True
) -> Iterator[Row]:
    for meter in meters:
        owner = dim(f" {meter.owner}") if with_owner and meter_label(meter) != meter.name else ()
        hidden = warn("⊘ ") if meter.hidden else ()
        detail = f"{meter_label(meter)} is at {meter_reading(meter)}, and lasts the {meter.lifetime}."
        detail += " ⊘ It is hidden from the players." * meter.hidden
        keys = partial(_meter_keys, sitting, meter)
        yield Row(
            hidden + plain(meter.name) + owner, meter_gauge(meter, roomy=roomy), keys, meter.key, detail
        )


def _meter_keys(sitting: Sitting, meter: Meter) -> list[Key]:
    owner = None if meter.npc else find(sitting.view.characters, meter.owner)
    if not sitting.gm and not (owner and sitting.controls(owner)):
        return []
    start = f"meter {meter_words(meter)}"
    keys = [
        *adjust("change", lambda step: sitting.run(f"{start} {step:+}")),
        Key("enter", "edit", partial(_edit_form, sitting, meter)),
        sitting.key("delete backspace", "remove", f"{start} remove"),
    ]
    flip = sitting.key(
        "H", "reveal" if meter.hidden else "hide", f"{start} {'open' if meter.hidden else 'hidden'}"
    )
    return [*keys, flip] if sitting.gm else keys


def _settings(sitting: Sitting, like: Meter) -> list[Field]:
    fields: list[Field] = [
        Number("Value", str(like.value)),
        Number("Maximum", str(like.maximum or ""), "none; a number makes it a clock"),
        Pick("Lasts the", _LIFETIMES, like.lifetime),
    ]
    return (
        [*fields, Pick("Players see it", {"yes": "open", "no": "hidden"}, "hidden" * like.hidden)]
        if sitting.gm
        else fields
    )


def _clauses(value: str, maximum: str, lifetime: str, sight: str = "") -> str:
    return f"= {value or 0} max {maximum or 0} for {lifetime} {sight}"


def _edit_form(sitting: Sitting, meter: Meter) -> None:
    sitting.form(
        meter_label(meter),
        [Text("Name", meter.name), *_settings(sitting, meter)],
        lambda name, *rest: f"meter {meter_words(meter)} rename {quote(name)} {_clauses(*rest)}",
    )


def new_meter_form(sitting: Sitting, owner: str = SCENE, *, clock: bool = False) -> None:
    view = sitting.view
    owners = same(SCENE, PARTY) if sitting.gm else {}
    owners |= {
        one.name: quote(one.name) for one in view.characters if sitting.controls(one) and not one.retired
    }
    owners |= {f"{npc.name} (NPC)": f"npc {quote(npc.name)}" for npc in view.npcs if sitting.gm}
    like = Meter("", 0, 6, lifetime="campaign") if clock else Meter("", 1)
    sitting.form(
        "New clock" if clock else "New Meter",
        [
            Text("Name"),
            Pick("Owner", owners or same(SCENE), owners.get(owner, "")),
            *_settings(sitting, like),
        ],
        lambda name, whose, *rest: f"meter {quote(name)} on {whose} {_clauses(*rest)}",
    )


def excess_form(sitting: Sitting, offer: Offer) -> None:
    def line(name: str, fate: str) -> str:
        return f"excess from {offer.entry} {fate or quote(name or _USUAL_NAME)}"

    fields = [
        Text("Meter", placeholder=_USUAL_NAME),
        Pick("Excess", {"becomes the Meter": "", "is let pass": "pass"}),
    ]
    sitting.form("Excess Power", fields, line, offer_text(offer))


def token_form(sitting: Sitting, pool: str) -> None:
    fields = [
        Text("Reason", placeholder="what it is for"),
        Pick("Way", {"spend": "-", "gain": "+"}),
        Number("Tokens", "1"),
    ]
    sitting.form(
        f"{pool.title()} Tokens",
        fields,
        lambda why, sign, amount: f"tokens {pool} {sign}{amount}{remark(why)}",
    )
