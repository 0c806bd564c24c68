"""Funds, the ledger, buying and selling."""

import re

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.gear import item_effect, paid, price_bar, resale
from nullpoint_tui.rules.lifepath.build import SHOPS
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.commands.belongings import gained, lost, noise_words, read_quantity, times
from nullpoint_tui.table.guards import refuse, require_packs
from nullpoint_tui.table.registry import command
from nullpoint_tui.text import fold, money
from nullpoint_tui.words import Words

_AMOUNT = re.compile(r"([+=-]?) ?¢?([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?= |$)")


@command("funds", "[+N|-N|N] [REASON]", "Runners", needs="runners")
def funds(act: Action, words: Words) -> None:
    """Gain, spend or set funds, with a line in the ledger."""
    runner = act.runner()
    if words.done:
        act.reply.text, act.reply.data = f"{runner.name} has {money(runner.funds)}.", {"funds": runner.funds}
        return
    # Funds are shown as ¢1,200, so people type them that way too.
    typed = _AMOUNT.match(words.remainder)
    if not typed:
        raise words.missing("an amount such as +500 or -1,200")
    amount = Words(typed[1] + typed[2].replace(",", "")).amount("the amount", runner.funds) - runner.funds
    reason = Words(words.rest("an amount")[typed.end() :]).reason()
    if not amount:
        raise Refusal(f"{runner.name} already has {money(runner.funds)}.")
    act.save(after := paid(runner, amount, reason))
    told = f"{'gains' if amount > 0 else 'spends'} {money(abs(amount))}{f' ({reason})' if reason else ''}"
    act.record("funds", f"{told}, and has {money(after.funds)}.", who=runner.name)
    act.reply.data["funds"] = after.funds


@command("ledger", "", "Runners", needs="runners")
def ledger(act: Action, words: Words) -> None:
    """List your latest gains and spending, oldest first."""
    runner = act.runner()
    lines = [f"{'+' * (line.amount > 0)}{money(line.amount)} {line.reason}".strip() for line in runner.ledger]
    act.reply.text = "\n".join([*lines, f"{runner.name} has {money(runner.funds)}."])
    act.reply.data = {
        "funds": runner.funds,
        "ledger": [{"amount": line.amount, "reason": line.reason} for line in runner.ledger],
    }


@command("shop", "[gear | implants | WORDS]", "Runners", needs="runners")
def shop(act: Action, words: Words) -> None:
    """List what is on sale, with what each implant would do to your Static."""
    words.offer(SHOPS)
    wanted, runner = words.rest("what to look for", optional=True), act.own_character()
    lines, found = [], []
    for kind in SHOPS:
        for ware in getattr(act.content, kind):
            line = (
                f"{ware.name}, {', '.join(filter(None, (money(ware.price), item_effect(ware))))}. {ware.text}"
            )
            if all(word in fold(f"{kind} {ware.category} {line}") for word in fold(wanted).split()):
                if runner and runner.path and ware.noise:
                    line += noise_words(
                        act, runner, replace(runner, implants=(*runner.implants, ware.as_item()))
                    )
                lines.append(line)
                found.append({"name": ware.name, "price": ware.price, "noise": ware.noise})
    act.reply.text = "\n".join(lines) or "Nothing like that is on sale. `gear add` writes in anything else."
    act.reply.data = {"wares": found}


@command("buy", "NAME [QUANTITY]", "Runners", needs="runners")
def buy(act: Action, words: Words) -> None:
    """Buy gear or an implant at its listed price."""
    runner = act.runner()
    require_packs(act)
    stock = {ware.name: (kind, ware) for kind in SHOPS for ware in getattr(act.content, kind)}
    kind, ware = words.pick(stock, "on sale")
    quantity = read_quantity(words)
    after, price, what = (
        gained(runner, kind, ware.as_item(), quantity),
        ware.price * quantity,
        times(ware.name, quantity),
    )
    refuse(price_bar(price, runner.funds))
    act.save(after := paid(after, -price, f"Bought {what}"))
    told = f"buys {what} for {money(price)}, and has {money(after.funds)}."
    act.record("funds", told + noise_words(act, runner, after), who=runner.name)


@command("sell", "NAME [QUANTITY] [for PRICE]", "Runners", needs="runners")
def sell(act: Action, words: Words) -> None:
    """Sell gear or an implant, for half its price unless the story says otherwise."""
    runner = act.runner()
    held = {item.name: (kind, item) for kind in SHOPS for item in getattr(runner, kind)}
    kind, item = words.pick(held, f"something that {runner.name} has")
    quantity = read_quantity(words, item.quantity)
    price = words.number("the price") if words.take("for") else resale(act.content.house, item) * quantity
    what = times(item.name, quantity)
    act.save(after := paid(lost(runner, kind, item, quantity), price, f"Sold {what}"))
    told = f"sells {what} for {money(price)}, and has {money(after.funds)}."
    act.record("funds", told + noise_words(act, runner, after), who=runner.name)
