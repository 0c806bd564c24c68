"""A runner's belongings and funds."""

from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Character, Item, LedgerLine
from nullpoint_tui.rules.content import Ware
from nullpoint_tui.rules.house import House
from nullpoint_tui.rules.record import drop, find, put
from nullpoint_tui.text import money

LEDGER_LINES = 100
"""Older lines stay in the log, so that a sheet is no heavier in its third year."""


def with_item(items: tuple[Item, ...], item: Item, quantity: int = 1) -> tuple[Item, ...]:
    held = find(items, item.name)
    return put(items, replace(held or item, quantity=quantity + (held.quantity if held else 0)))


def without_item(items: tuple[Item, ...], item: Item, quantity: int = 1) -> tuple[Item, ...]:
    left = item.quantity - quantity
    return put(items, replace(item, quantity=left)) if left > 0 else drop(items, item)


def item_effect(item: Item | Ware) -> str:
    """An item's numbers, such as `+2 Firearms, Noise 2`."""
    dice = f"{item.dice:+} {item.skill}".strip() if item.dice else ""
    return ", ".join(part for part in (dice, f"Noise {item.noise}" if item.noise else "") if part)


def price_bar(price: int, funds: int) -> str:
    """Why something cannot be paid for, or nothing."""
    return f"That costs {money(price)}, and there is only {money(funds)}." if price > funds else ""


def resale(house: House, item: Item) -> int:
    return item.price * house.resale_percent // 100


def paid(runner: Character, amount: int, reason: str) -> Character:
    """The runner with `amount` added to their funds and written in their ledger."""
    if bar := price_bar(-amount, runner.funds):
        raise Refusal(f"{bar} Funds never go below 0: note a debt with `hook add debt`.")
    if runner.funds + amount > limits.NUMBER:
        raise Refusal(f"Funds cannot pass the limit of {money(limits.NUMBER)}.")
    line = LedgerLine(max((line.number for line in runner.ledger), default=0) + 1, amount, reason)
    return replace(runner, funds=runner.funds + amount, ledger=(*runner.ledger, line)[-LEDGER_LINES:])
