"""The GM calls for a roll, and goes over the Tags that a player proposes."""

from collections.abc import Iterator
from functools import partial

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.cards import active_cards
from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.roll import TagRef
from nullpoint_tui.ui.dialogs.potential import tag_words
from nullpoint_tui.ui.kit.dialogs import PaneDialog
from nullpoint_tui.ui.kit.form import Field, Number, Pick, Text, same
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import Pane, Row, paragraph
from nullpoint_tui.ui.kit.spans import dim
from nullpoint_tui.ui.sitting import Sitting, remark
from nullpoint_tui.ui.widgets.gauges import tick
from nullpoint_tui.ui.widgets.tags import tag_marks, tag_name
from nullpoint_tui.words import quote


def call_form(sitting: Sitting, name: str = "") -> None:
    view = sitting.view
    party = {one.name: quote(one.name) for one in view.characters if not one.retired}
    if not party:
        raise Refusal("There is nobody to call on yet. Make a character on screen 1.")
    kinds = {"pool": "pool"} if view.settings.has_runners else {}
    kinds |= {"Tags": "tags", "Tags, shown to me first": "tags review"} if view.settings.has_cards else {}
    fields: list[Field] = [
        Text("For what", placeholder="what is at stake"),
        Pick("Who", {"everyone": "all", **party}, party.get(name, "all")),
        Pick("Roll", kinds),
        Number("Difficulty", "4" if view.settings.has_runners else "2"),
        Pick("They are told it", {"yes": "", "no": "hidden"}),
        Pick(
            "Result",
            {"open": "", **same("secret", "blind")},
            notes=("Everyone sees it.", "The roller and you see it.", "Only you see it."),
        ),
    ]
    if view.settings.has_runners:
        fields.append(Text("Pool", placeholder="their choice, or one such as REF+Stealth"))

    def line(
        what: str, who: str, kind: str, difficulty: str, hidden: str, secrecy: str, formula: str = ""
    ) -> str:
        kind, _, review = kind.partition(" ")
        roll = f"{kind} {formula * (kind == 'pool')} vs {difficulty}"
        return f"call {who} {roll} {hidden} {secrecy} {review}{remark(what)}"

    sitting.form("Call for a roll", fields, line)


def review_call(sitting: Sitting, name: str) -> None:
    def approve() -> None:
        sitting.run(f"call approve {quote(name)}")
        dialog.close()

    def row_keys(ref: TagRef, proposed: bool) -> list[Key]:
        verb = "strike" if proposed else "add"
        return [
            sitting.key("space", verb, f"call {verb} {quote(name)} {tag_words([ref])}"),
            Key("enter", "approve", approve),
        ]

    def rows() -> Iterator[Row]:
        call, character = find(sitting.view.calls, name), find(sitting.view.characters, name)
        if not call or not character:
            yield paragraph(dim("That call is no longer waiting."))
            return
        for card in active_cards(character):
            for tag in card.tags:
                ref = TagRef(card.name, tag.name)
                keys = partial(row_keys, ref, ref in call.tags)
                yield Row(tick(ref in call.tags) + tag_name(tag), tag_marks(tag), keys)

    dialog = PaneDialog(
        Pane(f"{name}'s Tags", rows, watch=lambda: (sitting.view.calls, sitting.view.characters))
    )
    sitting.desk.open(dialog)
