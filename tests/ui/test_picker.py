import pytest

from nullpoint_tui.opening import open_table, read_table
from nullpoint_tui.storage.library import Library
from nullpoint_tui.table.state import new_campaign
from nullpoint_tui.ui.lobby import Lobby
from tests.support import GM
from tests.ui.seated import Seated


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "saves")


def picker(library):
    return Seated(None, GM, desk=lambda host: Lobby(host, library))


def state_of(folder):
    return read_table(folder).view(GM)


def test_a_campaign_is_made_with_its_rules_and_die(library):
    lobby = picker(library).press("n").type("Low Tide").press("tab", "right", "tab", "right")
    assert "87.5% on d10" in lobby.text
    made = state_of(lobby.press("enter").left_with[0].folder)
    assert (made.name, made.settings.rules, made.settings.die) == ("Low Tide", "nullpoint", 6)


def test_a_name_in_use_is_refused_in_the_form(library):
    library.create(new_campaign("Low Tide"))
    lobby = picker(library).press("n").type("low tide").press("enter")
    assert ("already a campaign" in lobby.text, lobby.left_with) == (True, [])


def test_the_demo_is_a_copy_with_four_runners_in_a_scene(library):
    folder = picker(library).press("d").left_with[0].folder
    demo = state_of(folder)
    assert (folder.parent, len(demo.characters), demo.scene) == (library.folder, 4, "Rooftop chase")


def test_rename_duplicate_archive_export_and_import(library, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    library.create(new_campaign("One"))
    lobby = picker(library).press("r").type(" Night").press("enter", "e", "enter", "c", "enter", "a")
    assert [one.name for one in library.listing()] == ["One Night"]
    lobby.go_to("One Night").press("a", "i").type("one-night.toml").press("enter", "A").type("2").press(
        "enter"
    )
    assert sorted(one.name for one in library.listing()) == ["One Night", "One Night 2"]


def test_a_backup_is_restored(library):
    folder = library.create(new_campaign("One"))
    with open_table(folder) as table:
        for line in ("tokens negative +1", "session end", "tokens negative +5"):
            table.run(GM, line)
    assert "✗" not in picker(library).press("b").type("end").press("enter").text
    assert state_of(folder).tokens.negative == 1


def test_a_broken_campaign_says_why_and_offers_its_last_good_state(library):
    folder = library.create(new_campaign("Broken"))
    library.create(new_campaign("Sound"))
    with open_table(folder) as table:
        table.run(GM, "tokens negative +2")
    (folder / "campaign.toml").write_text("name = = 1")
    lobby = picker(library).go_to("broken")
    assert all(words in lobby.text for words in ("Sound", "cannot be opened", "line 1"))
    assert "cannot be opened" not in lobby.press("R").text
    assert state_of(folder).tokens.negative == 2
