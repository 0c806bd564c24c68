"""Who a character is: name, lifepath, funds, Meters, hooks and notes."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from nullpoint_tui.rules.character import Hook, HookKind, Step
from nullpoint_tui.rules.lifepath.build import DECISIONS, Decision
from nullpoint_tui.table.lookup import owns
from nullpoint_tui.table.overview import role
from nullpoint_tui.table.ports import seat_title
from nullpoint_tui.text import money
from nullpoint_tui.ui.dialogs.meters import meter_rows, new_meter_form
from nullpoint_tui.ui.dialogs.seats import give_menu
from nullpoint_tui.ui.kit.form import Pick, Text, same
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import Row, paragraph
from nullpoint_tui.ui.kit.spans import Line, accent, bad, dim, good, heading, plain, strong, warn
from nullpoint_tui.ui.screens.sheet.editing import Editing
from nullpoint_tui.ui.screens.sheet.ratings import advance_menu
from nullpoint_tui.ui.sitting import remark
from nullpoint_tui.words import quote

_HOOK_SIGNS: dict[HookKind, Line] = {
    "contact": good("+ "),
    "enemy": bad("✗ "),
    "debt": warn("¢ "),
    "complication": warn("! "),
}
_NOTE_PREVIEW = 600


def name_rows(edit: Editing) -> Iterator[Row]:
    character, sitting = edit.character, edit.sitting

    def keys() -> Iterator[Key]:
        yield Key("enter", "rename", sitting.asking("Name", f"{edit.prefix}set name", character.name))
        if sitting.gm:
            yield Key("g", "give to a seat", partial(give_menu, sitting, character.name))

    played = f"Played by {seat_title(character.seat)}." if character.seat else "No seat plays them."
    detail = f"{character.name}, {role(character)}. {played}{' Retired.' * character.retired}"
    yield edit.row(
        heading(character.name), warn("retired") if character.retired else (), "name", detail, keys
    )


def runner_rows(edit: Editing) -> Iterator[Row]:
    runner = edit.character
    yield from name_rows(edit)
    for (decision, title), joint in zip(DECISIONS.items(), "┌├├└", strict=True):
        step: Step = getattr(runner, decision)
        detail = f"{title}: {step.name}. {step.text} {step.gave and f'Gave {step.gave}.'}"
        keys = partial(_step_keys, edit, decision, step)
        yield edit.row(
            accent(f"{joint} ") + (plain(step.name) if step.name else dim(title)), (), decision, detail, keys
        )
    yield edit.row(
        dim("Funds"),
        strong(money(runner.funds)),
        "funds",
        "Each gain and each purchase goes in the ledger.",
        partial(_funds_keys, edit),
    )
    yield edit.row(
        dim("Standing"),
        strong(f"{runner.standing:+}"),
        "standing",
        "How far the street trusts them.",
        partial(edit.stepping, "set standing"),
    )
    yield edit.row(
        dim("Experience"),
        strong(runner.experience),
        "experience",
        "The GM awards it. It raises Attributes and Skills.",
        partial(_experience_keys, edit),
    )
    age = f"Aged {edit.sitting.content.house.year - runner.born}." if runner.born else ""
    yield edit.row(
        dim("Born"), plain(runner.born or "unknown"), "born", age, partial(edit.stepping, "set born")
    )


def story_rows(edit: Editing) -> Iterator[Row]:
    for step in (getattr(edit.character, decision) for decision in DECISIONS):
        if step.text:
            yield paragraph(accent(f"{step.name}. ") + dim(step.text))


def _step_keys(edit: Editing, decision: Decision, step: Step) -> list[Key]:
    def rewrite() -> None:
        fields = [Text("Name", step.name), Text("Story", step.text)]
        about = "This changes the story only. Ratings and gear are edited where they stand."
        edit.form(
            DECISIONS[decision],
            fields,
            lambda name, text: f"set {decision} {quote(name)}{remark(text)}",
            about,
        )

    return [Key("enter", "rewrite", rewrite)]


def _funds_keys(edit: Editing) -> list[Key]:
    def change(title: str, sign: str) -> None:
        fields = [Text("Amount"), Text("Reason")]
        edit.form(title, fields, lambda amount, why: f"funds {sign}{amount.removeprefix(sign)}{remark(why)}")

    return [
        Key("+ =", "gain", lambda: change("Gain funds", "+")),
        Key("- _", "spend", lambda: change("Spend funds", "-")),
        edit.key("enter", "ledger", "ledger"),
    ]


def _experience_keys(edit: Editing) -> list[Key]:
    keys = [Key("enter", "spend", partial(advance_menu, edit))]
    return keys + edit.stepping("set experience") if edit.sitting.gm else keys


def own_meter_rows(edit: Editing) -> Iterator[Row]:
    name, sitting = edit.character.name, edit.sitting
    yield from meter_rows(
        sitting,
        (one for one in sitting.view.meters if owns((name, False), one)),
        with_owner=False,
        roomy=False,
    )
    yield from edit.adder(
        "Add a Meter", "Harm, Heat, or anything else worth counting.", partial(new_meter_form, sitting, name)
    )


def hook_rows(edit: Editing) -> Iterator[Row]:
    for hook in edit.character.hooks:
        detail = f"{hook.name}, {hook.kind}. {hook.text}"
        yield edit.row(
            _HOOK_SIGNS[hook.kind] + plain(hook.name),
            (),
            f"hook {hook.name}",
            detail,
            partial(_hook_keys, edit, hook),
        )
    yield from edit.adder(
        "Add a hook",
        "A contact, an enemy or a debt. Only you and the GM see hooks.",
        partial(_hook_form, edit, Hook("")),
    )


def _hook_keys(edit: Editing, hook: Hook) -> Iterator[Key]:
    yield Key("enter", "edit", partial(_hook_form, edit, hook))
    if edit.sitting.gm and edit.sitting.view.settings.has_runners:
        yield edit.key("o", "to NPC", f"pull npc {quote(hook.name)}")
        yield edit.key("k", "to clock", f"pull clock {quote(hook.name)}")
    yield edit.key("delete backspace", "remove", f"hook remove {quote(hook.name)}")


def _hook_form(edit: Editing, hook: Hook) -> None:
    fields = [Text("Story", hook.text), Pick("Kind", same(*get_args(HookKind)), hook.kind)]

    def line(name: str, text: str, kind: str) -> str:
        return f"hook add {kind} {quote(name)}{remark(text)}"

    if hook.name:
        edit.form(hook.name, fields, partial(line, hook.name))
    else:
        edit.form("New hook", [Text("Name"), *fields], line)


def edit_notes(edit: Editing) -> None:
    edit.sitting.edit_prose(f"{edit.character.name}'s notes", f"{edit.prefix}notes", edit.character.notes)


def note_rows(edit: Editing) -> Iterator[Row]:
    notes = edit.character.notes[:_NOTE_PREVIEW]
    keys = [Key("enter", "edit", partial(edit_notes, edit))]
    row = edit.row(
        plain(notes) if notes else dim("Write notes…"),
        (),
        "notes",
        "Only this character's player and the GM see the notes.",
        lambda: keys,
    )
    yield row._replace(wraps=True)
