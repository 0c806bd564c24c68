"""Attributes, Skills and the Static on the sheet."""

from collections.abc import Iterator
from functools import partial

from nullpoint_tui.rules import static
from nullpoint_tui.rules.character import ATTRIBUTES, Attribute
from nullpoint_tui.rules.content import Effect
from nullpoint_tui.rules.ratings import traits
from nullpoint_tui.rules.record import find
from nullpoint_tui.text import count
from nullpoint_tui.ui.kit.dialogs import choice
from nullpoint_tui.ui.kit.form import Number, Text
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import Row
from nullpoint_tui.ui.kit.spans import dim, plain, strong, warn
from nullpoint_tui.ui.screens.sheet.editing import Editing
from nullpoint_tui.ui.screens.tray.choices import take_skill
from nullpoint_tui.ui.screens.tray.setup import Setup
from nullpoint_tui.ui.widgets.gauges import pips
from nullpoint_tui.words import quote


def attribute_rows(edit: Editing) -> Iterator[Row]:
    def keys(short: Attribute) -> list[Key]:
        def take(setup: Setup) -> None:
            setup.take_skill("", None)
            setup.take_attribute(short)

        return [edit.roll_key(short, take), *edit.stepping(f"set {short}")]

    most = edit.sitting.content.house.attribute_max
    for short, name in ATTRIBUTES.items():
        rating = edit.character.attributes[short]
        yield edit.row(
            strong(short) + dim(f" {name}"),
            pips(rating, most),
            short,
            f"{name} {rating}.",
            partial(keys, short),
        )


def skill_rows(edit: Editing) -> Iterator[Row]:
    runner, content = edit.character, edit.sitting.content

    def keys(name: str) -> list[Key]:
        return [
            edit.roll_key(name, lambda setup: take_skill(edit.sitting, setup, name)),
            *edit.stepping(f"set {quote(name)}"),
        ]

    for name, rating in sorted(runner.skills.items()):
        detail = f"{name} {rating}."
        if skill := find(content.skills, name):
            dice = count(rating + runner.attributes[skill.attribute], "die", "dice")
            detail += f" {skill.text} With {skill.attribute}, {dice}."
        yield edit.row(plain(name), pips(rating, content.house.skill_max), name, detail, partial(keys, name))
    yield from edit.adder(
        "Add a Skill",
        "Write in a Skill at 1. To pay for it with experience, press v.",
        partial(_skill_menu, edit),
    )


def _skill_menu(edit: Editing) -> None:
    own = partial(edit.form, "A Skill of your own", [Text("Name")], lambda name: f"set skill {quote(name)} 1")
    listed = (
        choice(one.name, edit.do(f"set {quote(one.name)} 1"), one.attribute, one.text)
        for one in edit.sitting.content.skills
        if one.name not in edit.character.skills
    )
    edit.sitting.menu("Add a Skill", [*listed, choice("One of your own…", own)])


def advance_menu(edit: Editing) -> None:
    runner, content = edit.character, edit.sitting.content
    open_to = [
        one
        for one in dict.fromkeys(traits(content, runner.skills).values())
        if one.rating(runner) < one.bounds(content.house)[1]
    ]
    choices = (
        choice(
            f"{one.name} {one.rating(runner)} → {one.rating(runner) + 1}",
            edit.do(f"advance {quote(one.name)}"),
            f"costs {one.next_cost(content.house, runner)}",
        )
        for one in sorted(open_to, key=lambda one: (not one.rating(runner), not one.attribute))
    )
    edit.sitting.menu(f"Spend experience (you have {runner.experience})", choices)


def static_rows(edit: Editing) -> Iterator[Row]:
    runner, content = edit.character, edit.sitting.content
    house = content.house
    about = static.path_bar(runner.resonance) + " Only the GM can awaken a runner."
    yield edit.row(
        dim("Resonance"),
        pips(runner.resonance, house.resonance_max),
        "resonance",
        about.strip(),
        partial(_resonance_keys, edit),
    )
    if not runner.resonance:
        return
    about = (
        f"{static.PATHS[runner.path]} {static.REGISTRATIONS[runner.registration or 'Specter']}"
        if runner.path
        else ""
    )
    name = plain(runner.path) if runner.path else warn("Take a path…")
    yield edit.row(
        name,
        dim(runner.registration or ""),
        "path",
        about,
        lambda: [Key("enter", "change", partial(_path_menu, edit))],
    )
    if not runner.path:
        return
    reach = static.ceiling(house, runner)
    about = "The highest level of effect in reach. Implants add Noise, which lowers it and raises each cost."
    yield edit.row(dim("Ceiling ") + strong(reach), dim("Noise ") + strong(runner.noise), "ceiling", about)
    burn = strong(f"{runner.burn}/{static.burn_track(house, runner)}")
    about = "Each effect costs burn. Going past the end of the track causes backlash. Rest clears it."
    yield edit.row(
        dim("Burn"),
        burn,
        "burn",
        about,
        lambda: [edit.key("enter", "rest", "rest"), *edit.stepping("set burn")],
    )
    for effect in (one for one in static.effects_of(content, runner) if one.level <= reach):
        cost = static.cost(house, runner, effect.level)
        detail = (
            f"{effect.text} Level {effect.level}, SEN+{effect.skill} vs {effect.difficulty}, {cost} burn."
        )
        yield edit.row(
            plain(f"≈ {effect.name}"), dim(cost), effect.name, detail, partial(_effect_keys, edit, effect)
        )


def _effect_keys(edit: Editing, effect: Effect) -> list[Key]:
    return [
        edit.roll_key(
            effect.name, lambda setup: setup.take_effect(effect.name, effect.skill, effect.difficulty)
        )
    ]


def _resonance_keys(edit: Editing) -> list[Key]:
    def awaken() -> None:
        fields = [
            Text("Reason", placeholder="what happened, for the log"),
            Number("Resonance", str(edit.character.resonance + 1)),
        ]
        edit.form(
            f"Awaken {edit.character.name}", fields, lambda why, rating: f"awaken {rating} {quote(why)}"
        )

    return [Key("enter", "awaken", awaken)] if edit.sitting.gm else []


def _path_menu(edit: Editing) -> None:
    texts = (*static.PATHS.items(), *static.REGISTRATIONS.items())
    edit.sitting.menu(
        "Path and registration", (choice(name, edit.do(f"path {name}"), detail=text) for name, text in texts)
    )
