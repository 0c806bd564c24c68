"""A half-made character in brief, with what a choice would change picked out."""

from collections.abc import Iterable, Iterator

from nullpoint_tui.rules import static
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.house import House
from nullpoint_tui.rules.record import Named
from nullpoint_tui.text import money
from nullpoint_tui.ui.kit.pane import Row, paragraph, section
from nullpoint_tui.ui.kit.spans import Line, accent, dim, heading, join, plain, strong, unbroken, warn
from nullpoint_tui.ui.widgets.tags import tag_name

_COMMA = dim(", ")


def _value(value: object, was: object) -> Line:
    return strong(value) if value == was else warn(f"{value}*")


def _names(now: Iterable[Named], before: Iterable[Named]) -> Line:
    known = {one.name for one in before}
    return join(_COMMA, (plain(one.name) if one.name in known else warn(f"{one.name}*") for one in now))


def _lifepath(runner: Character) -> list[str]:
    return [
        step.name for step in (runner.origin, runner.background, runner.event, runner.archetype) if step.name
    ]


def forming_rows(now: Character, before: Character, house: House, *, in_full: bool) -> Iterator[Row]:
    if now.name:
        yield Row(heading(now.name))
    if now.kind == "runner":
        yield from _runner_rows(now, before, house, in_full)
    cards = [card for card in now.cards if card.tags]
    if cards and (in_full or now.kind == "tamer"):
        yield from [section("Cards")] * (now.kind == "runner")
        for card in cards:
            reserve = dim(" (in reserve)") if not card.in_play else ()
            tags = card.tags if in_full or card not in before.cards else card.tags[:1]
            main, *others = map(tag_name, tags)
            yield paragraph(join(plain("  "), map(unbroken, (main + reserve, *others))), 2)
    elif now.kind == "tamer":
        yield paragraph(dim("Each card shows here as you write it."))


def _runner_rows(now: Character, before: Character, house: House, in_full: bool) -> Iterator[Row]:
    if in_full and _lifepath(now):
        yield paragraph(join(accent(" › "), map(plain, _lifepath(now))))
    ratings = [
        dim(f"{name}\u00a0") + _value(rating, before.attributes.get(name))
        for name, rating in now.attributes.items()
    ]
    yield paragraph(join(plain(" "), ratings))
    facts = {
        "": (money(now.funds), money(before.funds)),
        "standing": (f"{now.standing:+}", f"{before.standing:+}"),
    }
    numbers = {"Resonance": (now.resonance, before.resonance), "Noise": (now.noise, before.noise)}
    numbers["ceiling"] = (static.ceiling(house, now), static.ceiling(house, before))
    facts |= {name: (str(pair[0]), str(pair[1])) for name, pair in numbers.items() if any(pair)}
    yield paragraph(
        join(_COMMA, (dim(name and f"{name}\u00a0") + _value(*pair) for name, pair in facts.items()))
    )
    skills = (
        plain(f"{name}\u00a0") + _value(rating, before.skills.get(name))
        for name, rating in now.skills.items()
    )
    lists = {
        "Skills": join(_COMMA, skills),
        "Gear": _names(now.gear + now.implants, before.gear + before.implants),
        "Hooks": _names(now.hooks, before.hooks),
        "Cards": () if in_full else _names(now.cards, before.cards),
    }
    for title, line in lists.items():
        if line:
            yield from (
                (section(title), paragraph(line)) if in_full else (paragraph(heading(f"{title} ") + line),)
            )
