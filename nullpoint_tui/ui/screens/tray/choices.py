"""The tray's list: all that can go into the roll."""

from collections.abc import Callable, Iterator
from functools import partial

from nullpoint_tui.rules import static
from nullpoint_tui.rules.cards import active_cards
from nullpoint_tui.rules.character import ATTRIBUTES, Character
from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.roll import TagRef
from nullpoint_tui.table.overview import meter_label
from nullpoint_tui.table.state import Meter
from nullpoint_tui.text import fold_name
from nullpoint_tui.ui.kit.dialogs import choice
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import Row, section
from nullpoint_tui.ui.kit.spans import Line, bad, dim, good, plain, strong
from nullpoint_tui.ui.screens.tray.setup import Setup, toggle
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.ui.widgets.gauges import pips, radio, tick
from nullpoint_tui.ui.widgets.tags import tag_marks, tag_name

_FREE_DICE = ("d4", "d6", "2d6", "3d6", "d8", "d10", "d12", "d20", "2d20kh1", "d%")


def _row(text: Line, right: Line, row_id: str, act: Callable[[], object], label: str = "choose") -> Row:
    return Row(text, right, lambda: [Key("space enter", label, act)], row_id)


def take_skill(sitting: Sitting, setup: Setup, name: str) -> None:
    listed = find(sitting.content.skills, name)
    setup.take_skill(name, listed.attribute if listed else None)


def pool_rows(sitting: Sitting, setup: Setup, runner: Character) -> Iterator[Row]:
    house, from_sheet = sitting.content.house, setup.count is None
    for short, name in ATTRIBUTES.items():
        text = radio(from_sheet and setup.attribute == short) + strong(short) + dim(f" {name}")
        yield _row(
            text,
            pips(runner.attributes[short], house.attribute_max),
            short,
            partial(setup.take_attribute, short),
        )
    yield section("Skill")
    for name, rating in sorted((({setup.skill: 0} if setup.skill else {}) | runner.skills).items()):
        chosen = from_sheet and setup.skill == name
        act = partial(take_skill, sitting, setup, "" if chosen and not setup.effect else name)
        yield _row(radio(chosen) + plain(name), pips(rating, house.skill_max), name, act)
    untrained = (
        choice(one.name, partial(take_skill, sitting, setup, one.name), one.attribute, one.text)
        for one in sitting.content.skills
        if one.name not in runner.skills
    )
    yield _row(dim("  An untrained Skill…"), (), "untrained", lambda: sitting.menu("Skill", untrained))


def gear_rows(setup: Setup, runner: Character) -> Iterator[Row]:
    useful = [
        item
        for item in runner.gear + runner.implants
        if item.dice and fold_name(item.skill) in ("", fold_name(setup.skill))
    ]
    if useful and setup.count is None:
        yield section("Gear that helps")
        for item in useful:
            text = tick(item.name in setup.gear) + plain(item.name)
            yield _row(
                text,
                dim(f"{item.dice:+}"),
                item.name,
                partial(toggle, setup.gear, item.name),
                "tick",
            )


def static_rows(sitting: Sitting, setup: Setup, runner: Character) -> Iterator[Row]:
    house = sitting.content.house
    usable = [
        one for one in static.effects_of(sitting.content, runner) if not static.effect_bar(house, runner, one)
    ]
    if usable:
        yield section("The Static", dim(f"burn {runner.burn}/{static.burn_track(house, runner)}"))
    for effect in usable:
        take = partial(setup.take_effect, effect.name, effect.skill, effect.difficulty)
        cost = dim(f"{static.cost(house, runner, effect.level)} burn")
        yield _row(radio(setup.effect == effect.name) + plain(effect.name), cost, effect.name, take)


def tag_rows(setup: Setup, character: Character) -> Iterator[Row]:
    for card in active_cards(character):
        if card.kind == "inventory" and card.tags:
            yield section(card.name)
        for tag in card.tags:
            ref = TagRef(card.name, tag.name)
            text = (bad("[/] ") if tag.broken else tick(ref in setup.tags)) + tag_name(tag)
            yield _row(text, tag_marks(tag), f"{card.name}/{tag.name}", partial(setup.take_tag, ref), "tick")


def spend_rows(sitting: Sitting, setup: Setup) -> Iterator[Row]:
    character = sitting.character
    points = character.cool + character.trouble if character else 0
    yield section("Risks and spends")
    for spend, price in (
        ("dare", "Power from 6"),
        ("overclock", f"1 point (have {points})"),
        ("overpowered", f"1 ◆ (have {sitting.view.tokens.positive})"),
    ):
        yield _row(
            tick(spend in setup.spends) + plain(spend.title()),
            dim(price),
            spend,
            partial(toggle, setup.spends, spend),
            "tick",
        )


def meter_rows(setup: Setup, meters: list[Meter]) -> Iterator[Row]:
    def cycle(key: str) -> None:
        now = setup.meters.pop(key, "")
        if now != "hinders":
            setup.meters[key] = "hinders" if now else "helps"

    if meters:
        yield section("Meters")
    for meter in meters:
        way = setup.meters.get(meter.key, "")
        box = {"helps": good("[+] "), "hinders": bad("[-] ")}.get(way, tick(False))
        yield _row(
            box + plain(meter_label(meter)),
            dim(f"{way} {meter.value}"),
            meter.key,
            partial(cycle, meter.key),
            "helps/hinders",
        )


def count_row(setup: Setup, *, optional: bool) -> Row:
    def flip() -> None:
        setup.count, setup.effect = (4 if setup.count is None or not optional else None), ""

    right = strong(setup.count) if setup.count is not None else ()
    return _row(radio(setup.count is not None) + plain("A bare number of dice"), right, "count", flip)


def free_rows(sitting: Sitting, setup: Setup) -> Iterator[Row]:
    def take(formula: str) -> None:
        sitting.planned_roll(f"roll {formula}")
        setup.formula, setup.bonus = formula, 0

    about = "NdS, sums, khN or klN to keep, ! to explode, >=N to count."
    yield _row(
        plain("  Type any dice…"), (), "typed", lambda: sitting.desk.ask("Dice", take, "", "4d6kh3+2", about)
    )
    for formula in _FREE_DICE:
        yield _row(radio(setup.formula == formula) + plain(formula), (), formula, partial(take, formula))
