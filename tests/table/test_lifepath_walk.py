"""Any walk back and forth through the wizard ends where its final choices, made directly, would."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.choices import Choices, Writing
from nullpoint_tui.rules.lifepath.build import DECISIONS
from nullpoint_tui.table.wizard import preview, wizard_page
from nullpoint_tui.words import quote
from tests.support import ALICE, make_table

MOVES = st.tuples(
    st.integers(0, 9),
    st.sampled_from(["command", "command", "command", "more", "less", "roll", "random"]),
    st.integers(0, 100),
    st.sampled_from(["2060", "2090", "Gunhand", 'Ærø "#1"']),
)


def _page(table):
    return wizard_page(table.content, table.view(ALICE), ALICE)


def _move(table, step, how, index, answer):
    table.run(ALICE, f"lifepath step {step + 1 if step < len(_page(table).steps) else 1}")
    options = _page(table).options
    option = options[index % len(options)] if options else None
    if option and how == "command" and not option.asks and option.label not in ("Finish", "Roll a name"):
        if option.barred:
            with pytest.raises(Refusal) as refusal:
                table.run(ALICE, option.command)
            assert str(refusal.value) == option.barred
        elif option.command not in ("lifepath random", "lifepath discard"):
            foreseen, words = preview(table.content, table.view(ALICE), ALICE, option)
            undone = table.run(ALICE, option.command).data["undoes"]
            assert foreseen == _page(table).character and set(undone) <= set(words)
        return
    line = f"lifepath {how}" if how in ("roll", "random") else ""
    if option and not line:
        line = (
            f"{option.command} {quote(answer)}" if option.asks and how == "command" else getattr(option, how)
        )
    with contextlib.suppress(Refusal):
        table.run(ALICE, line.replace("finish", "next"))


def _directly(choices):
    yield from (f"{key} {quote(getattr(choices, key))}" for key in DECISIONS if getattr(choices, key))
    yield from (f"points {quote(name)} +{n}" for name, n in (choices.attributes | choices.skills).items())
    yield from (f"path {name}" for name in (choices.path, choices.registration) if name)
    yield from (f"buy {quote(name)}" for name in choices.gear + choices.implants)
    yield from (f"contact {quote(name)}" for name in choices.contacts)
    yield from (f"tag {quote(old)} {quote(new)}" for old, new in choices.rewordings.items())
    for slot, card in choices.deck.items():
        written = (field for field in Writing.__struct_fields__ if getattr(card, field))
        yield from (
            f"write {slot} {f} {card.kind if f == 'kind' else quote(getattr(card, f))}" for f in written
        )
    yield from (f"reserve {slot}" for slot in choices.reserve if choices.reserve != Choices().reserve)
    yield f"born {choices.born}" if choices.born else "step 1"
    yield f"name {quote(choices.name)}"


@pytest.mark.parametrize("game", ["both", "netghosts"])
@settings(max_examples=40)
@given(moves=st.lists(MOVES, min_size=8, max_size=30), seed=st.integers(0, 99))
def test_any_walk_gives_the_character_of_its_final_choices(game, moves, seed):
    walked, direct = make_table(game, seed=seed), make_table(game)
    for move in moves:
        _move(walked, *move)
    walked.run(ALICE, "lifepath name Kite")

    for command in _directly(walked.store.state.drafts[0].choices):
        assert direct.run(ALICE, f"lifepath {command}").data["undoes"] == []
    assert _page(direct).character == _page(walked).character
    assert _page(direct).missing == _page(walked).missing

    walked.run(ALICE, "lifepath random")
    assert walked.run(ALICE, "lifepath finish").data["name"] == "Kite"
