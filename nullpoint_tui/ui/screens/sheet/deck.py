"""Cards, Tags and points on the sheet."""

from collections.abc import Iterator
from functools import partial

from nullpoint_tui.rules import cards
from nullpoint_tui.rules.character import Card, Tag
from nullpoint_tui.rules.roll import TagRef
from nullpoint_tui.ui.dialogs.potential import tag_words
from nullpoint_tui.ui.kit.dialogs import choice
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import Row, section
from nullpoint_tui.ui.kit.spans import accent, dim, good, strong
from nullpoint_tui.ui.screens.sheet import cardforms
from nullpoint_tui.ui.screens.sheet.editing import Editing
from nullpoint_tui.ui.widgets.tags import tag_detail, tag_marks, tag_name
from nullpoint_tui.words import quote

_POINTS = {
    "energy": "Invoking your own negative Tag earns it. A nudge or a switch costs 1, an evolution 2.",
    "cool": "A Dare that succeeds earns one. It pays for an Overclock.",
    "trouble": "A Dare that fails earns one. It pays for an Overclock.",
}


def point_rows(edit: Editing) -> Iterator[Row]:
    for kind, about in _POINTS.items():
        yield edit.row(
            dim(kind.title()),
            strong(getattr(edit.character, kind)),
            kind,
            about,
            partial(edit.stepping, f"points {kind}"),
        )


def _card_detail(edit: Editing, card: Card) -> str:
    inherits = " ".join(cards.inherits(edit.character, card))
    track = f"experience {card.experience} of {cards.EXPERIENCE_TRACK}"
    facts = f"{card.name}: {card.kind.title()} card, {cards.level_name(card)}, {track}."
    return f"{facts} Inherit: {inherits}" if inherits else facts


def card_rows(edit: Editing, *, in_play: bool) -> Iterator[Row]:
    active = cards.active_cards(edit.character)
    for card in (one for one in edit.character.cards if (one in active) == in_play):
        if card.kind == "inventory":
            yield section(card.name)
        for tag in card.tags:
            right, detail = tag_marks(tag), tag_detail(tag)
            if tag.kind == "main":
                ready = card.experience >= cards.EXPERIENCE_TRACK
                right += (
                    good(" ready") if ready else accent(f" {card.experience}/6") if card.experience else ()
                )
                detail = _card_detail(edit, card)
            yield edit.row(
                tag_name(tag),
                right,
                f"{card.name}/{tag.name}",
                detail,
                partial(_tag_keys, edit, card, tag, in_play),
            )
    if not in_play:
        yield from edit.adder(
            "Add a card",
            "A Skill, Power or Ally card, as the story gives one.",
            partial(cardforms.new_card, edit),
        )
        yield from edit.adder(
            "Add an Item",
            "An Item Tag goes on an Inventory card, which is always at hand.",
            partial(cardforms.new_item, edit),
        )


def _tag_keys(edit: Editing, card: Card, tag: Tag, active: bool) -> Iterator[Key]:
    ref = TagRef(card.name, tag.name)
    named = tag_words([ref])
    if tag.kind == "main":
        yield from _card_keys(edit, card, active)
    if active:
        yield edit.roll_key(f"{card.name}/{tag.name}", lambda setup: setup.take_only_tag(ref))
    yield Key("e enter", "reword", partial(cardforms.reword, edit, ref, tag))
    yield Key("i", "add a Tag to this card", partial(cardforms.new_tag, edit, card), hint=False)
    if edit.sitting.gm:
        yield (
            edit.key("B", "mend", f"mend {named}")
            if tag.broken
            else edit.key("B", "Break", f"break {named}", hint=False)
        )
        yield edit.key(
            "P",
            "tick or clear Potential",
            f"potential {'off' if tag.potential else 'on'} {named}",
            hint=False,
        )
    removal = f"card remove {quote(card.name)}" if tag.kind == "main" else f"tag remove {named}"
    yield edit.key("delete backspace", "remove", removal, hint=False)


def _card_keys(edit: Editing, card: Card, active: bool) -> Iterator[Key]:
    name = quote(card.name)
    if card.experience >= cards.EXPERIENCE_TRACK:
        yield Key("enter", "advance", partial(cardforms.advance, edit, card))
    if cards.takes_a_slot(card):
        yield Key("s" if card.in_play else "s enter", "switch", partial(_switch, edit, card))
    elif card.in_play:
        yield edit.key("s", "dismiss", f"dismiss {name}")
    else:
        yield edit.key(
            "s enter",
            *(("call, for a ◆", f"ally {name}") if card.kind == "ally" else ("evolve", f"evolve {name}")),
        )
    if active and cards.find_evolution(edit.character.cards, card, in_play=False):
        yield edit.key("E", "evolve", f"evolve {name}")
    write = edit.sitting.asking(
        f"The Inherit of {card.name}", f"{edit.prefix}card inherit {name}", card.inherit
    )
    yield Key("I", "write the Inherit", write, hint=False)
    if edit.sitting.gm:
        yield from (
            key._replace(label=key.label and "card experience", hint=False)
            for key in edit.stepping(f"card experience {name}")
        )


def _switch(edit: Editing, card: Card) -> None:
    others = [one for one in edit.character.cards if cards.takes_a_slot(one) and one.in_play != card.in_play]
    if not card.in_play and len(others) < cards.IN_PLAY:
        edit.do(f"switch {quote(card.name)}")()
        return
    choices = (
        choice(one.name, edit.do(f"switch {quote(card.name)} for {quote(one.name)}"), one.kind.title())
        for one in others
    )
    price = ", for 1 Energy" if edit.sitting.view.scene else ""
    edit.sitting.menu(f"Switch with{price}", choices, "There is no other card in the deck.")
