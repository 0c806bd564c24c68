"""Sheet edits for gear, implants and hooks. No funds change hands."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Character, Hook, HookKind, Item
from nullpoint_tui.rules.gear import item_effect, with_item, without_item
from nullpoint_tui.rules.lifepath.build import Shop
from nullpoint_tui.rules.ratings import traits
from nullpoint_tui.rules.record import by_name, drop, find, put
from nullpoint_tui.rules.static import noise_changes
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.registry import command
from nullpoint_tui.words import Words

_MOST = 9999
_DETAILS = ("price", "dice", "noise", "name")
_DETAILS_USAGE = "[price N] [dice +N [SKILL]]"
_HOOK_KINDS: tuple[HookKind, ...] = get_args(HookKind)


def times(name: str, quantity: int) -> str:
    return f"{name} ×{quantity}" if quantity > 1 else name


def read_quantity(words: Words, most: int = _MOST) -> int:
    return words.number("the quantity", 1, most) if words.at_number() else 1


def noise_words(act: Action, before: Character, after: Character) -> str:
    return "".join(f" {change}." for change in noise_changes(act.content.house, before, after))


def gained(runner: Character, shop: Shop, item: Item, quantity: int) -> Character:
    items = getattr(runner, shop)
    held = find(items, item.name)
    total = quantity + (held.quantity if held else 0)
    if shop == "implants" and total > 1:
        raise Refusal(f"A body has room for one {item.name}{', and it is already in' * bool(held)}.")
    if total > _MOST or (not held and len(items) >= limits.ITEMS):
        raise Refusal(f"A sheet holds {limits.ITEMS} kinds of {shop}, and {_MOST:,} of each.")
    return replace(runner, **{shop: with_item(items, item, quantity)})


def lost(runner: Character, shop: Shop, item: Item, quantity: int) -> Character:
    return replace(runner, **{shop: without_item(getattr(runner, shop), item, quantity)})


def _detailed(act: Action, words: Words, shop: Shop, item: Item) -> Item:
    while detail := words.take(*_DETAILS):
        if detail == "price":
            item = replace(item, price=words.number("the price"))
        elif detail == "name":
            item = replace(item, name=words.name("the new name", *_DETAILS))
        elif detail == "dice":
            dice = words.number("the bonus in dice", -9, 9)
            skills = {
                name: name
                for name, one in traits(act.content, act.runner().skills).items()
                if not one.attribute
            }
            item = replace(item, dice=dice, skill=words.maybe(skills) or item.skill)
        elif shop == "implants":
            item = replace(item, noise=words.number("an implant's Noise", 1, 99))
        else:
            raise Refusal("Only implants add Noise. Use `implant add`.")
    return replace(item, text=words.comment or item.text)


def _save(act: Action, before: Character, after: Character, told: str) -> None:
    act.save(after)
    act.record("sheet", f"{told}.{noise_words(act, before, after)}", who=before.name)


def _described(item: Item, quantity: int) -> str:
    return times(item.name, quantity) + (f" ({effect})" if (effect := item_effect(item)) else "")


def _held(runner: Character, shop: Shop, words: Words) -> Item:
    items: tuple[Item, ...] = getattr(runner, shop)
    return words.pick(by_name(items), f"among {runner.name}'s {shop}")


def add_item(shop: Shop, act: Action, words: Words) -> None:
    runner, stock = act.runner(), getattr(act.content, shop)
    words.offer(by_name(stock))
    name = words.name("its name", *_DETAILS[:3], numbers=False)
    quantity, ware, held = read_quantity(words), find(stock, name), find(getattr(runner, shop), name)
    listed = held or (ware.as_item() if ware else Item(name, noise=int(shop == "implants")))
    item = _detailed(act, words, shop, listed)
    if held and item != held:
        raise Refusal(
            f"{runner.name} already has {held.name}. Change it with `edit`, or name this one apart."
        )
    _save(act, runner, gained(runner, shop, item, quantity), f"gains {_described(item, quantity)}")


def edit_item(shop: Shop, act: Action, words: Words) -> None:
    runner = act.runner()
    old = _held(runner, shop, words)
    new = _detailed(act, words, shop, old)
    if new == old:
        raise words.missing("something to change: a name, price, dice, noise or # text")
    if new.key != old.key and find(getattr(runner, shop), new.name):
        raise Refusal(f"{runner.name} already has {new.name}.")
    after = replace(runner, **{shop: put(getattr(runner, shop), new, old)})
    _save(act, runner, after, f"edits {old.name}, now {_described(new, 1)}")


def remove_item(shop: Shop, act: Action, words: Words) -> None:
    runner = act.runner()
    item = _held(runner, shop, words)
    quantity = item.quantity if words.take("all") else read_quantity(words, item.quantity)
    _save(act, runner, lost(runner, shop, item, quantity), f"loses {times(item.name, quantity)}")


def _register(word: str, shop: Shop, what: str, quantity: str, details: str) -> None:
    for verb, function, usage, summary in (
        (
            "add",
            add_item,
            f"NAME {quantity}{details}",
            f"Write {what} on your sheet, listed or not, for free.",
        ),
        ("edit", edit_item, f"NAME [name NAME] {details}", f"Change {what} on your sheet."),
        ("remove", remove_item, f"NAME {quantity}", f"Take {what} off your sheet."),
    ):
        handler = partial(function, shop)
        handler.__doc__ = summary
        command(f"{word} {verb}", usage, "Runners", needs="runners")(handler)


_register("gear", "gear", "gear", "[QUANTITY] ", f"{_DETAILS_USAGE} [# text]")
_register("implant", "implants", "an implant", "", f"{_DETAILS_USAGE} [noise N] [# text]")


@command("hook add", f"{'|'.join(_HOOK_KINDS)} NAME [# text]", "Runners")
def add_hook(act: Action, words: Words) -> None:
    """Write or rewrite a loose end on your sheet. Only you and the GM see it."""
    character, kind = act.character(), words.expect(*_HOOK_KINDS)
    name = words.name("its name")
    hook = Hook(name, kind, words.comment or words.rest("its story", optional=True))
    act.save(replace(character, hooks=put(character.hooks, hook)))
    act.record("sheet", f"notes the {kind} {name}.", who=character.name, audience=act.between(character))


@command("hook remove", "NAME", "Runners")
def remove_hook(act: Action, words: Words) -> None:
    """Tie off a loose end."""
    character = act.character()
    hook = words.pick(by_name(character.hooks), f"one of {character.name}'s hooks")
    act.save(replace(character, hooks=drop(character.hooks, hook)))
    told = f"is done with the {hook.kind} {hook.name}."
    act.record("sheet", told, who=character.name, audience=act.between(character))
