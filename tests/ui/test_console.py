"""What works on every screen."""

from random import Random

import pytest

from nullpoint_tui.opening import open_table
from nullpoint_tui.storage.library import Library
from nullpoint_tui.table.state import new_campaign
from nullpoint_tui.ui.kit.form import Form
from tests.support import ALICE, BOB, GM, MARA, VEX, make_table
from tests.ui.seated import Seated

SIZES = [(70, 20), (80, 24), (112, 30), (120, 40), (200, 50)]


@pytest.fixture
def table():
    return make_table(characters=[VEX, MARA])


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("screen", "12345")
def test_tokens_and_the_newest_entry_are_in_sight(table, screen, size):
    alice = Seated(table, ALICE, size).press(screen)
    table.run(GM, "roll tags 2 vs 1 faces 8 8 # kick the door")
    assert all(words in alice.text for words in ("Positive ◆ 1", "Negative", "kick the door", "Power 2"))


def test_the_command_bar_completes_and_remembers(table):
    alice = Seated(table, ALICE).press(":").type("roll pool ref+fir").press("tab").type("vs 4").press("enter")
    alice.command("say oops").press(":", "up", "up", "enter")
    assert [entry.roll.formula for entry in table.store.entries if entry.roll] == ["REF+Firearms"] * 2


def test_a_refused_line_is_one_key_away(table):
    alice = Seated(table, ALICE).command("roll pool 5 vs 9")
    assert "✗" in alice.text
    alice.press(":", "up", "backspace", "4", "enter")
    assert table.store.entries[-1].roll.difficulty == 4


@pytest.mark.parametrize(
    ("words", "standing"), [("double infinite", "Core"), ("overclock", "Full"), ("burn", "House")]
)
def test_help_searches_the_rules_and_marks_their_standing(table, words, standing):
    assert standing in Seated(table, ALICE).press("?").type(words).text


def test_a_key_can_be_run_from_help(table):
    Seated(table, ALICE).press("?").type("pause the table, un").press("enter")
    assert table.store.state.paused


def test_the_mouse_changes_screens_ticks_tags_and_presses_hints(table):
    Seated(table, ALICE).click("3 Dice").click("k kind").click("Old rig").click("Old rig").click("r roll")
    assert [ref.tag for ref in table.store.entries[0].roll.parts[0].tags] == ["Old rig"]


def test_the_log_is_searched_beyond_what_the_screen_holds_and_filtered(table):
    table.run(ALICE, "say the needle")
    for number in range(300):
        table.run(BOB, f"say hay {number}")
    gm = Seated(table, GM).press("/").type("NEEDLE").press("enter")
    assert ("the needle" in gm.text, "hay" in gm.text.partition("▌")[0]) == (True, False)
    gm.press("escape", "w").type("alice").press("enter")
    assert ("the needle" in gm.text, "hay" in gm.text.partition("▌")[0]) == (True, False)
    assert "(undone) alice: the needle" in gm.press("u").text


def test_the_log_hides_no_gap_after_a_long_time_on_another_screen(table):
    gm = Seated(table, GM).command("say first").press("5", "4")
    for number in range(100):
        table.run(BOB, f"say hay {number}")
    assert "first" not in gm.press("5", "end").text
    assert "first" in gm.press("enter", "end").text


def test_a_notice_takes_no_keys_from_a_form(table):
    gm = Seated(table, GM).press("s").type("Do")
    table.notice("campaign.toml was edited.")
    assert "campaign.toml was edited." in gm.type("cks").press("enter").text
    assert table.store.state.scene == "Docks"


def test_a_terminal_that_is_too_small_says_so(table):
    assert "too small" in Seated(table, GM, (60, 15)).text


def test_the_theme_is_kept_for_each_seat(table):
    Seated(table, ALICE).press(",", "l", "enter")
    assert (Seated(table, ALICE).desk.theme, Seated(table, BOB).desk.theme) == ("light", "cyberpunk")


@pytest.fixture(params=["both", "nullpoint", "netghosts"])
def table_on_disk(request, tmp_path):
    with open_table(Library(tmp_path).create(new_campaign("Keys", request.param)), dice=Random(1)) as table:
        table.run(GM, "invite alice")
        table.run(GM, "invite bob")
        yield table


def test_no_run_of_keys_breaks_a_screen_or_shows_a_secret(table_on_disk):
    table, chance = table_on_disk, Random(table_on_disk.store.state.settings.rules)
    table.run(ALICE, "runner random " + "影の長い名前 [b]" * 5)
    table.run(BOB, "runner random")
    for line in ("note xyzzy", "npc add xyzzy", "meter xyzzy +1 hidden", "handout write xyzzy xyzzy"):
        table.run(GM, line)
    table.run(BOB, "notes xyzzy")
    for size in SIZES:
        alice = Seated(table, ALICE, size)
        alice.remote = True
        for _ in range(250):
            offered = alice.desk.keys()
            keys = [key.names.split()[0] for key in offered if key.names not in ("!", "p")]
            if isinstance(alice.desk.dialog, Form) and chance.random() < 0.3:
                alice.type(chance.choice(["3", 'Ünï "x" #y']))
            alice.press(chance.choice([chance.choice(keys), chance.choice(keys[:3]), "down"]))
            assert "xyzzy" not in alice.now


def test_a_search_shows_its_progress(table):
    gm = Seated(table, GM).command("say the zeppelin docks")
    gm.press("/").type("zeppelin")
    held = []
    gm.in_background = lambda work, done: held.append((work, done))
    gm.desk.handle(lambda: gm.desk.press("enter"))
    assert "◐ searching the log… 0 found" in gm.now
    [(work, done)] = held
    found = work()
    gm.timers.pop()()
    assert "◓ searching the log… 1 found" in gm.now
    done(lambda: found)
    assert ("searching" in gm.text, "zeppelin docks" in gm.text) == (False, True)
