"""Gear and implants on the sheet, and the shop."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from nullpoint_tui.rules.character import Item
from nullpoint_tui.rules.gear import item_effect, price_bar, resale
from nullpoint_tui.rules.lifepath.build import SHOPS, Shop
from nullpoint_tui.rules.static import noise_changes
from nullpoint_tui.text import money
from nullpoint_tui.ui.kit.dialogs import choice
from nullpoint_tui.ui.kit.form import Number, Text
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import Row, section
from nullpoint_tui.ui.kit.spans import dim, plain
from nullpoint_tui.ui.screens.sheet.editing import Editing
from nullpoint_tui.ui.screens.tray.choices import take_skill
from nullpoint_tui.ui.screens.tray.setup import Setup
from nullpoint_tui.ui.sitting import remark
from nullpoint_tui.words import quote

_VERBS: dict[Shop, str] = {"gear": "gear", "implants": "implant"}


def _sentences(*parts: str) -> str:
    return " ".join(part if part.endswith((".", "!", "?")) else f"{part}." for part in parts if part)


def item_rows(edit: Editing, shop: Shop) -> Iterator[Row]:
    for item in getattr(edit.character, shop):
        name = plain(item.name) + dim(f" ×{item.quantity}" * (item.quantity > 1))
        detail = _sentences(
            item.name, item.text, item_effect(item), f"Worth {money(item.price)}" * bool(item.price)
        )
        yield edit.row(
            name,
            dim(f"{item.dice:+}") if item.dice else (),
            f"{shop} {item.name}",
            detail,
            partial(_item_keys, edit, shop, item),
        )
    yield from edit.adder(
        f"Get {shop}", "Buy from the list, or write in something found.", partial(shop_menu, edit, (shop,))
    )


def _item_keys(edit: Editing, shop: Shop, item: Item) -> Iterator[Key]:
    def bring(setup: Setup) -> None:
        take_skill(edit.sitting, setup, item.skill)
        setup.gear = [item.name]

    name = quote(item.name)
    yield Key("enter", "edit", partial(_item_form, edit, shop, item))
    if item.dice:
        yield edit.roll_key(item.name, bring)
    yield edit.key("s", f"sell for {money(resale(edit.sitting.content.house, item))}", f"sell {name}")
    yield edit.key("delete backspace", "drop", f"{_VERBS[shop]} remove {name}")


def _item_form(edit: Editing, shop: Shop, item: Item) -> None:
    fields = [
        Text("Name", item.name),
        Text("About", item.text),
        Number("Price", str(item.price)),
        Number("Extra dice", str(item.dice)),
        Text("For the Skill", item.skill, "any"),
        *[Number("Noise", str(item.noise or 1))] * (shop == "implants"),
    ]

    def line(name: str, text: str, price: str, dice: str, skill: str, noise: str = "") -> str:
        which = f"edit {quote(item.name)} name" if item.name else "add"
        details = f"price {price or 0} dice {dice or 0} {skill and quote(skill)} {noise and f'noise {noise}'}"
        return f"{_VERBS[shop]} {which} {quote(name)} {details}{remark(text)}"

    edit.form(item.name or f"Write in {shop}", fields, line)


def shop_menu(edit: Editing, shops: tuple[Shop, ...] = tuple(SHOPS)) -> None:
    runner, content = edit.character, edit.sitting.content
    rows = [
        choice(f"Write in {shop}, for free…", partial(_item_form, edit, shop, Item(""))) for shop in shops
    ]
    for shop in shops:
        category = None
        for ware in sorted(getattr(content, shop), key=lambda one: one.category):
            if ware.category != category:
                rows.append(section((category := ware.category) or shop))
            chromed = replace(runner, implants=(*runner.implants, ware.as_item()))
            changes = noise_changes(content.house, runner, chromed)
            detail = _sentences(ware.text, item_effect(ware), *changes, price_bar(ware.price, runner.funds))
            rows.append(choice(ware.name, edit.do(f"buy {quote(ware.name)}"), money(ware.price), detail))
    edit.sitting.menu(f"Buy, with {money(runner.funds)}", rows)
