import pytest

from nullpoint_tui.ui.preferences import Preferences, load_preferences, save_preferences
from tests.support import GM

ROLLING = ("3", "f", *"9 1 4 2", "enter")


@pytest.fixture
def size():
    return 80, 24


@pytest.mark.parametrize("theme", ["light", "high contrast"])
def test_theme(looks_right, theme):
    save_preferences("gm", Preferences(theme, animation=False))
    assert looks_right(*ROLLING)
    assert load_preferences("gm").theme == theme


def test_no_colour(looks_right, table, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert looks_right(*ROLLING)
    assert next(table.store.backward()).roll.faces == (9, 1, 4, 2)


def test_the_editors_cursor_and_selection_show_on_a_light_background(looks_right, table):
    save_preferences("gm", Preferences("light", animation=False))
    assert looks_right("2", "n", *["shift+left"] * 8)
    assert table.view(GM).characters[0].notes.endswith("have to.")
