import pytest
from markdown_it import MarkdownIt

from nullpoint_tui.export.linear import markdown
from nullpoint_tui.export.recap import recap_for, write_recaps
from nullpoint_tui.table.views import EVERYONE
from tests.export.evening import play
from tests.export.samples import HOSTILE
from tests.support import ALICE, BOB, GM

EVENING = """
    gm: scene Rooftop chase
    alice: say Nobody said that it would hum.
    alice: roll tags Quick hands, Old rig, Shortcuts vs 2 faces 8 8 5 # vault the wall
    alice: mark Quick hands, Old rig
    gm: excess Cool As Hell
    bob: roll pool 3 vs 6 faces 7 2 2 # cover the stairs
    bob: roll pool 1 vs 6 faces 2
    bob: roll pool 2 vs 6 faces 1 1 # a slip of the finger
    gm: undo
    gm: clock Alarm 6
    gm: meter Alarm +1 # the door
    gm: tokens negative +2
    gm: tokens negative -1 # drones
    gm: scene The market
    bob: roll tags Big vs 1 faces 2 # loom
    bob: mark Big
    gm: meter Alarm +2 # gunfire
    gm: meter Alarm +3
    gm: as Vex card experience Duct rat +6
    alice: card advance Duct rat upgrade Crawlspace
    gm: session end faces 6 2 5
"""
TOLD = """\
## At a glance

- **Dice:** 4 rolls, 3 by Mara and 1 by Vex.
- **The moment:** Vex, “vault the wall”, in Rooftop chase (Double Infinite).
- **Tokens:** Positive 1 gained. Negative 3 gained, 1 spent.
- **Luck:** bob was unlucky, winning 1 of 3 where the odds gave 1.9.

## Rooftop chase

- alice: “Nobody said that it would hum.”
- **Double Infinite:** Vex, “vault the wall”. Power 3, success, excess 1 \
(3d8 vs 2: 8 8 5; 40.6% to succeed).
- **Went well:** Mara, “cover the stairs”.
- **Other rolls:** 1 failure.
- **Tokens:** Positive 1 gained. Negative 2 gained, 1 spent (drones).
- **Meter:** Cool As Hell (Vex) appears at 1 (from excess Power).
- **Meter:** Alarm appears, and ends at 1/6 (the door).

## The market

- **Went wrong:** Mara, “loom”.
- **Tokens:** Negative 1 gained.
- **Meter:** Alarm rises by 5 to 6/6, full (gunfire).

## Advances

- Vex advances Duct rat to level 1, gaining the Upgrade Crawlspace.

## Closure Round

- **Vex:** Quick hands 6 (+1 experience), Old rig 2 (stays marked).
- **Mara:** Big 5 (+1 experience).
"""
SECRETS = """
    gm: scene Docks
    gm: meter GmMeter 2 hidden
    gm: npc add GmNpc
    gm: note GmNote
    gm: whisper alice ToAlice
    alice: note AliceNote
    alice: whisper bob AliceToBob
    bob: secret roll pool 2 vs 6 faces 1 1 # BobRoll
    alice: blind roll pool 2 vs 6 faces 1 1 # BlindRoll
    gm: session end
"""
MARKERS = {"GmMeter", "GmNpc", "GmNote", "ToAlice", "AliceNote", "AliceToBob", "BobRoll", "BlindRoll"}
GM_KNOWS = {"GmMeter", "GmNpc", "GmNote", "ToAlice", "BobRoll", "BlindRoll"}


def recap(table, seat=EVERYONE, session=1):
    return markdown(recap_for(table, seat, session))


def secrets_in(text):
    return {marker for marker in MARKERS if marker in text}


def test_an_evening_is_told_by_scene():
    title, _, told = recap(play(EVENING)).split("\n\n", 2)
    assert (title, told) == ("# Test: game session 1", TOLD)


@pytest.mark.parametrize(
    ("script", "title"),
    [
        ("alice: roll pool 2 vs 6 faces 1 1", "Dramatic failure"),
        ("alice: roll pool 4 vs 6 faces 6 7 8 9 # crack the safe", "Exceptional success"),
        ("alice: roll pool 4 vs 4 faces 2 2 3 1", "An upset"),
        ("alice: roll tags 3 vs 3 faces 5 6 7", "Against the odds"),
        ("alice: roll tags 2 vs 1 faces 1 2", "Backfire"),
        ("alice: roll tags 2 vs 2 dare faces 6 7", "Against the odds + Dare"),
        ("alice: roll tags Quick hands, Old rig, Reckless vs 1 faces 4\nalice: nudge 4", "Saved by a nudge"),
        ("alice: secret roll tags 2 vs 1 faces 8 8\ngm: reveal", "Double Infinite"),
        (
            "gm: tokens positive +1\nalice: team start Old rig vs 1\n"
            "bob: team join Big\nalice: team roll faces 5 2",
            "Team Attack",
        ),
    ],
)
@pytest.mark.parametrize("seat", [EVERYONE, GM])
def test_a_turning_point_is_told_once(script, title, seat):
    text = recap(play(script), seat)
    assert text.count(f"- **{title}:** Vex") == 1
    assert "**Dice:** 1 roll," in text


def test_a_token_that_a_nudge_takes_back_was_never_gained():
    table = play("alice: roll tags Quick hands, Old rig, Reckless vs 1 faces 4")
    assert "Negative 1 gained." in recap(table)
    assert "Tokens" not in recap(play("alice: nudge 4", table))


def test_a_use_of_the_static_is_told_with_its_burn():
    table = play("gm: awaken Vex 1 the wire sang\nalice: path TechMage")
    effect = next(one for one in table.content.effects if (one.path, one.level) == ("TechMage", 1))
    text = recap(play(f"alice: static use {effect.name}", table))
    assert "the wire sang" in text
    assert any(effect.name in line and "burn" in line.lower() for line in text.splitlines())


def test_each_seat_is_told_only_what_it_saw():
    table = play(SECRETS)
    assert {seat.name: secrets_in(recap(table, seat)) for seat in (EVERYONE, ALICE, BOB, GM)} == {
        "": set(),
        "alice": {"ToAlice", "AliceNote", "AliceToBob"},
        "bob": {"AliceToBob", "BobRoll"},
        "gm": GM_KNOWS,
    }
    assert recap(table) == recap(play("gm: scene Docks\ngm: session end"))


def test_the_files_hold_nothing_that_was_kept_from_the_gm(tmp_path):
    files = write_recaps(play(SECRETS), tmp_path, 1)
    assert sorted(files) == sorted((tmp_path / "recaps").iterdir())
    assert {file.name: secrets_in(file.read_text("utf-8")) for file in files} == {
        "session-001.md": set(),
        "session-001-SECRETS-gm.md": GM_KNOWS,
        "session-001-seat-alice.md": {"ToAlice"},
        "session-001-seat-bob.md": {"BobRoll"},
    }
    assert {file.stat().st_mode & 0o777 for file in files[1:]} == {0o600}


def test_a_hidden_difficulty_changes_nothing_that_a_player_reads():
    call = "gm: call Vex tags vs {} hidden\nalice: answer Quick hands, Old rig faces 8 8"
    easy, hard = (play(call.format(difficulty)) for difficulty in (1, 5))
    assert "Double Infinite" in recap(easy, ALICE)
    assert recap(easy, ALICE) == recap(hard, ALICE)
    assert recap(easy, GM) != recap(hard, GM)


def test_a_long_scene_is_no_dump_of_the_log():
    chatter = "alice: roll pool 7 vs 3 # again\nbob: say hm\ngm: meter Heat +1\ngm: as Vex funds +1\n"
    text = recap(play("gm: scene Siege\n" + chatter * 60))
    assert len(text.splitlines()) < 45
    assert "Heat appears, and ends at 60." in text


def test_table_talk_and_an_easy_nameless_roll_are_not_the_story():
    text = recap(play("alice: say brb\nalice: roll pool 5 vs 2 faces 5 6 7 8 9"))
    assert text.endswith("## At the table\n\n- **Other rolls:** 1 success.\n")


def test_an_outcome_is_named_once():
    text = recap(play("alice: roll pool 3 vs 4 faces 1 1 1 # cut the lights"))
    assert "- **Dramatic failure:** Vex, “cut the lights”. 0 Hits (3d10 vs 4: 1 1 1;" in text


def test_what_happens_outside_scenes_is_placed_among_them():
    roll = "alice: roll 2d6\n"
    text = recap(play(f"{roll}gm: scene A\ngm: scene end\n{roll}gm: scene B\ngm: scene end\n{roll}"))
    titles = [line[3:] for line in text.splitlines() if line.startswith("## ")]
    assert titles[1:] == ["Before the first scene", "A", "Between scenes", "B", "After the last scene"]


@pytest.mark.parametrize(
    ("ticks", "told"), [(["-2"], "Heat falls by 2 to 1."), (["+1", "-1"], "Heat ends where it began, at 3.")]
)
def test_a_meter_is_told_by_its_net_change(ticks, told):
    script = "gm: meter Heat 3 for campaign\ngm: scene A\n" + "\n".join(f"gm: meter Heat {n}" for n in ticks)
    assert told in recap(play(script))


def test_two_scenes_of_one_name_stay_two():
    assert recap(play("gm: scene Bar\nalice: roll 2d6\ngm: scene Bar\nbob: roll 2d6")).count("## Bar") == 2


def test_players_words_stay_words():
    table = play(
        f"gm: scene {HOSTILE[:40]}\nalice: say {HOSTILE}\nalice: roll pool 1 vs 6 faces 1 # {HOSTILE}"
    )
    inlines = [token for token in MarkdownIt().parse(recap(table)) if token.children]
    assert {child.type for token in inlines for child in token.children} == {
        "text",
        "strong_open",
        "strong_close",
    }
    assert sum(HOSTILE in child.content for token in inlines for child in token.children) == 3


def test_only_that_game_session_is_read():
    table = play("alice: roll 2d6\n" * 50 + "gm: session end\ngm: scene Two\nalice: roll 2d6")
    read = []
    table.store.backward = lambda clue="": (
        read.append(entry) or entry for entry in reversed(table.store.entries)
    )
    assert "1 roll," in recap(table, session=2)
    assert len(read) == 3


def test_the_command_gives_the_latest_game_session():
    table = play(EVENING)
    assert "  Double Infinite: Vex, “vault the wall”." in table.run(BOB, "recap").finished().text
    assert table.run(BOB, "recap 1 md").finished().file == ("recap-1.md", recap(table, BOB).encode())
    assert "Nothing to tell yet" in play("gm: session start", table).run(BOB, "recap").finished().text
