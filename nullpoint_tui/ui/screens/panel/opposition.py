"""NPCs with their Limits."""

from collections.abc import Iterator
from functools import partial

from nullpoint_tui.rules.opposition import Npc
from nullpoint_tui.table.lookup import owns
from nullpoint_tui.table.state import Settings
from nullpoint_tui.text import listing
from nullpoint_tui.ui.dialogs.meters import meter_rows
from nullpoint_tui.ui.kit.dialogs import Reading, action, choice
from nullpoint_tui.ui.kit.form import Number, Pick, Text
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import Row, paragraph
from nullpoint_tui.ui.kit.spans import dim, faint, strong, warn
from nullpoint_tui.ui.sitting import Sitting, remark
from nullpoint_tui.words import quote


def _facts(npc: Npc, settings: Settings) -> list[str]:
    pools = listing(f"{pool.name} {pool.dice}" for pool in npc.pools)
    facts = (
        npc.text,
        f"Tags: {listing(npc.tags)}." if npc.tags and settings.has_cards else "",
        f"Pools: {pools}." if pools and settings.has_runners else "",
        *(f"Gimmick: {gimmick}" for gimmick in npc.gimmicks),
        npc.notes and f"Notes: {npc.notes}",
    )
    return [fact for fact in facts if fact]


def rows(sitting: Sitting) -> Iterator[Row]:
    view = sitting.view
    limits = [meter for meter in view.meters if meter.npc]
    for npc in view.npcs:
        hidden = () if npc.revealed else warn("⊘ hidden")
        yield Row(
            strong(npc.name),
            hidden,
            partial(_npc_keys, sitting, npc),
            npc.name,
            " ".join(_facts(npc, view.settings)),
        )
        for row in meter_rows(
            sitting, (one for one in limits if owns((npc.name, True), one)), with_owner=False
        ):
            yield row._replace(text=faint("└ ") + row.text)
    if sitting.gm:
        yield action(
            "Add an NPC",
            partial(add_menu, sitting),
            "Ready-made or blank. It stays hidden until you reveal it.",
        )
    elif not view.npcs:
        yield paragraph(dim("Nobody stands against you. Yet."))


def _npc_keys(sitting: Sitting, npc: Npc) -> Iterator[Key]:
    name, settings = quote(npc.name), sitting.view.settings
    yield Key(
        "enter",
        "read",
        lambda: sitting.desk.open(
            Reading(npc.name, "\n\n".join(_facts(npc, settings)) or "Nothing more is known.")
        ),
    )
    if not sitting.gm:
        return
    verb = "hide" if npc.revealed else "reveal"
    yield sitting.key("H", verb, f"npc {verb} {name}")
    if npc.pools and settings.has_runners:
        pools = Pick("Pool", {f"{pool.name} {pool.dice}": quote(pool.name) for pool in npc.pools})
        fields = [pools, Number("Difficulty", "4"), Text("For what")]
        yield Key(
            "r",
            "roll",
            partial(
                sitting.form,
                f"{npc.name} rolls",
                fields,
                lambda pool, against, what: f"npc roll {name} {pool} vs {against}{remark(what)}",
            ),
        )
    yield Key("e", "edit", partial(_edit_menu, sitting, npc))
    yield sitting.key("A", "add to the turn list", f"turn add npc {name}", hint=False)
    yield sitting.key("delete backspace", "remove", f"npc remove {name}")


def _edit_menu(sitting: Sitting, npc: Npc) -> None:
    name, settings = quote(npc.name), sitting.view.settings

    def numbered(title: str, verb: str, number: str) -> Row:
        fields = [Text("Name"), Number(number, "4")]
        return choice(
            f"{title}…",
            partial(
                sitting.form, title, fields, lambda what, size: f"npc {verb} {name} {quote(what)} {size}"
            ),
        )

    traits = {one: one for one in npc.tags if settings.has_cards} | {
        pool.name: pool.name for pool in npc.pools
    }
    traits |= {text: str(number) for number, text in enumerate(npc.gimmicks, 1)}
    choices = [
        numbered("Add a Limit", "limit", "Beaten at"),
        *[choice("Add a Tag…", sitting.asking("Tag", f"npc tag {name}"))] * settings.has_cards,
        *[numbered("Add a quick pool", "pool", "Dice")] * settings.has_runners,
        choice("Add a Gimmick…", sitting.asking("Gimmick", f"npc gimmick {name}")),
        choice(
            "Edit your notes…",
            partial(sitting.edit_prose, f"Notes on {npc.name}", f"npc notes {name}", npc.notes),
        ),
        *(
            choice(f"Drop: {text}", sitting.do(f"npc drop {name} {quote(word)}"))
            for text, word in traits.items()
        ),
    ]
    sitting.menu(npc.name, choices)


def add_menu(sitting: Sitting) -> None:
    blank = partial(
        sitting.form,
        "New NPC",
        [Text("Name"), Text("About")],
        lambda name, text: f"npc add {quote(name)}{remark(text)}",
    )
    ready = (
        choice(
            one.name,
            sitting.do(f"npc add {quote(one.name)}"),
            ", ".join(f"{limit.name} {limit.maximum}" for limit in one.limits),
            one.text,
        )
        for one in sitting.content.npcs
    )
    sitting.menu("Add an NPC", [choice("One of your own…", blank), *ready])
