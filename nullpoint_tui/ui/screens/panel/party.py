"""The party at a glance, and the turn list."""

from collections.abc import Callable, Iterator
from functools import partial

from nullpoint_tui.rules.cards import with_potential
from nullpoint_tui.rules.character import Character
from nullpoint_tui.table.overview import role
from nullpoint_tui.table.ports import seat_title
from nullpoint_tui.table.state import Turn
from nullpoint_tui.text import listing, money
from nullpoint_tui.ui.dialogs.calls import call_form
from nullpoint_tui.ui.dialogs.meters import new_meter_form
from nullpoint_tui.ui.dialogs.seats import give_menu, presence_dot
from nullpoint_tui.ui.kit.dialogs import action, choice
from nullpoint_tui.ui.kit.form import Number, Pick, Text
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import Row, paragraph
from nullpoint_tui.ui.kit.spans import Line, accent, bad, dim, join, plain, strong, warn
from nullpoint_tui.ui.sitting import Sitting, remark
from nullpoint_tui.words import quote

_ROOMY_PARTY = 6


def _glance(character: Character, has_cards: bool) -> Line:
    burn = bad(f"burn {character.burn}") if character.burn else ()
    if not has_cards:
        return join(plain(" "), (burn, dim(money(character.funds))))
    marked = len(with_potential(character))
    energy = accent(f"E{character.energy}") if character.energy else ()
    return join(plain(" "), (burn, energy, warn(f"★{marked}") if marked else ()))


def _second_line(character: Character) -> Line:
    if character.kind == "tamer":
        return dim(", ".join(card.name for card in character.cards if card.in_play))
    return join(
        plain(" "), (dim(name) + plain(f" {rating}") for name, rating in character.attributes.items())
    )


def _summary(character: Character) -> str:
    player = character.seat and f", played by {seat_title(character.seat)}"
    facts = [f"{character.name}, {role(character)}{player}."]
    if character.kind == "runner":
        best = sorted(character.skills.items(), key=lambda skill: -skill[1])[:3]
        facts.append(" ".join(f"{name} {rating}" for name, rating in character.attributes.items()) + ".")
        facts.append(
            ", ".join([*(f"{name} {rating}" for name, rating in best), money(character.funds)]) + "."
        )
    else:
        facts.append(f"In play: {listing(card.name for card in character.cards if card.in_play)}.")
    return " ".join(facts)


def party_rows(sitting: Sitting, open_sheet: Callable[[], None], *, roomy: bool) -> Iterator[Row]:
    view, present = sitting.view, sitting.present()
    party = [one for one in view.characters if not one.retired]
    for character in party:
        text = presence_dot(character.seat in present) + strong(character.name) + dim(f" {role(character)}")
        keys = partial(_party_keys, sitting, character, open_sheet)
        yield Row(
            text, _glance(character, view.settings.has_cards), keys, character.name, _summary(character)
        )
        if roomy and len(party) <= _ROOMY_PARTY:
            yield Row(plain("  ") + _second_line(character))
    if not party:
        yield paragraph(dim("Nobody yet. Make a character on screen 1, or invite players with i."))
        yield action("Roll a random character", sitting.do("runner random"))


def _party_keys(sitting: Sitting, character: Character, open_sheet: Callable[[], None]) -> Iterator[Key]:
    def show() -> None:
        sitting.choose(character.name)
        open_sheet()

    name = character.name
    yield Key("enter", "sheet|open their sheet", show)
    if not sitting.gm:
        return
    yield Key("r", "call|call on them for a roll", partial(call_form, sitting, name))
    yield Key("n", "Meter|new Meter on them", partial(new_meter_form, sitting, name))
    if character.hooks and character.kind == "runner":
        yield Key("p", "hooks|turn a hook into an NPC or a clock", partial(_hook_menu, sitting, character))
    yield Key("G", "give to a seat", partial(give_menu, sitting, name), hint=False)
    if character.kind == "runner":
        fields = [Number("Experience", "1"), Pick("To", {"everyone": "all", name: quote(name)}), Text("For")]
        award = partial(
            sitting.form,
            "Award experience",
            fields,
            lambda gain, who, why: f"xp {who} {'+' * gain.isdigit()}{gain}{remark(why)}",
        )
        yield Key("X", "award experience", award, hint=False)


def _hook_menu(sitting: Sitting, runner: Character) -> None:
    choices = (
        choice(
            hook.name,
            sitting.do(f"as {quote(runner.name)} pull {shape} {quote(hook.name)}"),
            f"{hook.kind} → {label}",
            hook.text,
        )
        for hook in runner.hooks
        for shape, label in (("npc", "NPC"), ("clock", "clock"))
    )
    sitting.menu(f"Pull one of {runner.name}'s hooks", choices)


def turn_rows(sitting: Sitting) -> Iterator[Row]:
    for turn in sitting.view.turns:
        text = warn("▶ ") + strong(turn.name) if turn.current else plain(f"  {turn.name}")
        yield Row(
            text, dim("NPC" * turn.npc), partial(_turn_keys, sitting, turn) if sitting.gm else None, turn.key
        )


def _turn_keys(sitting: Sitting, turn: Turn) -> list[Key]:
    who = f"{'npc ' * turn.npc}{quote(turn.name)}"
    return [
        sitting.key("enter", "their turn", f"turn {who}"),
        sitting.key("+ =", "earlier", f"turn up {who}"),
        sitting.key("delete backspace", "remove", f"turn remove {who}"),
        sitting.key("A", "add all who are missing", "turn add all", hint=False),
        sitting.key("C", "clear the turn list", "turn remove all", hint=False),
    ]
