"""The real Textual app, driven through its Pilot."""

import asyncio
from random import Random

from platformdirs import user_log_path

from nullpoint_tui.opening import open_table
from nullpoint_tui.storage.library import Library
from nullpoint_tui.table.state import new_campaign
from nullpoint_tui.ui.app import ConsoleApp
from tests.support import ALICE, GM, VEX, make_table


def play(table, seat, script):
    async def run():
        async with app.run_test(size=(80, 24)) as pilot:
            await script(pilot)

    app = ConsoleApp(table, seat)
    asyncio.run(run())
    return app


def shown(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


def test_a_first_evening_is_all_there_when_the_campaign_is_opened_again(tmp_path):
    async def evening(pilot):
        await pilot.press("1", "enter", "enter", "enter", "enter", "R", "enter")
        await pilot.press("3", "r", "k", "space", "down", "space", "f", *"8 8", "enter", "enter")
        await pilot.press("4", "n", *"Heat", "enter", "q")

    async def next_week(pilot):
        assert all(words in shown(pilot) for words in ("Positive ◆ 1", "Heat", runner.name[:10]))
        await pilot.press("5")
        await pilot.pause()
        pilot.app.screen.refresh()
        assert all(words in shown(pilot) for words in ("d10 vs 4", "Double Infinite"))

    folder = Library(tmp_path).create(new_campaign("First"))
    with open_table(folder, dice=Random(1)) as table:
        play(table, GM, evening)
        before = table.store.state
        assert table.present == []
    (runner,) = before.characters
    assert sum(tag.potential for card in runner.cards for tag in card.tags) == 2
    with open_table(folder) as table:
        assert table.store.state == before
        play(table, GM, next_week)


def test_notes_are_typed_in_an_editor_and_kept_even_if_the_seat_drops():
    async def write(pilot):
        await pilot.press("n", *"[/]", "enter", *"two", "escape", "n", "!")
        assert "Positive" in shown(pilot)

    table = make_table(characters=[VEX])
    play(table, ALICE, write)
    assert table.store.state.characters[0].notes == "[/]\ntwo!"


def test_an_unexpected_error_is_logged_without_secrets_and_the_campaign_is_called_safe(monkeypatch):
    def trip(seat, line):
        raise RuntimeError(line)

    table = make_table()
    monkeypatch.setattr(table, "run", trip)
    app = ConsoleApp(table, GM)

    async def typing(pilot):
        await pilot.press(":", *"note xyzzy", "enter")

    message = app.run(headless=True, auto_pilot=typing)
    (log,) = user_log_path("nullpoint").iterdir()
    assert (app.return_code, "campaign is safe" in message, str(log) in message) == (1, True, True)
    assert "RuntimeError" in log.read_text()
    assert "xyzzy" not in log.read_text() + message
    assert table.present == []
