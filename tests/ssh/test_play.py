"""Players at their screens, with nothing but keys and a mouse."""

import json
import signal

from tests.ssh.clients import DOWN, ESCAPE


def runners(venue):
    return json.loads(venue.do("gm", "show --json"))["runners"]


def test_a_runner_is_built_by_keys_and_her_roll_is_seen_by_all(served):
    served.do("bob", "runner random Mara")
    gm, alice, bob = (served.screen(seat) for seat in ("gm", "alice", "bob"))
    gm.wait_for("[4 Facilitator]")
    bob.wait_for("[2 Sheet]")
    alice.wait_for("Origin")
    alice.press(DOWN * 2 + "\r", "Background")
    alice.press("\r", "Inciting Event")
    alice.press("R", "Review")
    alice.press("gname\r", "Name")
    alice.send("\r\x15Vex Ono\r")
    alice.press("greview\r", "Review")
    alice.press("\r", "[2 Sheet]")
    assert [(one["name"], one["origin"]) for one in runners(served)][1:] == [("Vex Ono", "Heap")]
    alice.send("3wloop the cameras\rr")
    for screen in (gm, alice, bob):
        screen.wait_for("Vex Ono loop the cameras")
    [roll] = json.loads(served.do("bob", "log kind roll --json"))["entries"]
    assert (roll["who"], roll["attempt"]) == ("Vex Ono", "loop the cameras")


def test_a_dropped_player_comes_back_to_the_same_step_even_after_a_crash(served):
    alice = served.screen("alice")
    alice.press(DOWN * 2 + "\r\r", "Inciting Event")
    left_off = served.do("alice", "lifepath")
    alice.close()
    served.screen("alice").wait_for("Inciting Event")
    served.stop(signal.SIGKILL)
    served.serve()
    served.screen("alice").wait_for("Inciting Event")
    assert served.do("alice", "lifepath") == left_off


def test_another_seats_action_leaves_a_half_filled_form_alone(party):
    alice = party.screen("alice")
    alice.press("3wpick the", "pick the")
    party.script("gm", "call Vex pool vs 4", "tokens negative +2", "say hurry")
    alice.wait_for("hurry")
    alice.send(" lock\rr")
    party.lines("bob").wait_for("pick the lock")


def test_the_log_screen_keeps_up_with_the_table(party):
    alice = party.screen("alice")
    alice.press("5", "[5 Log]")
    party.script("gm", *(f"say line {number}" for number in range(40)))
    alice.wait_for("line 39")


def test_clicks_and_the_wheel(party):
    party.script("gm", *(f"say line {number}." for number in range(40)))
    alice = party.screen("alice")
    alice.click("3 Dice")
    alice.click("r roll")
    alice.wait_for("Vex REF 4d10")
    alice.click("Firearms")
    alice.click("Firearms")
    alice.click("r roll")
    alice.wait_for("Vex REF+Firearms")
    alice.click("5 Log")
    alice.wait_for("line 39.")
    for _ in range(20):
        alice.click("GM: line", button=65)
    alice.wait_for("line 0.")


def test_keys_typed_ahead_into_the_editor_and_out_of_it_act_in_order(party):
    alice = party.screen("alice")
    alice.press(f"nnorth gatx\x7fe\rno guards{ESCAPE}:say saved\r", ": saved")
    assert "north gate\nno guards" in party.do("alice", "notes")


def test_what_was_typed_in_the_editor_outlasts_a_dropped_connection(party):
    alice, watching = party.screen("alice"), party.lines("alice")
    alice.press("nhalf a thought", "half a thought")
    alice.close()
    watching.wait_for("notes")
    assert "half a thought" in party.do("alice", "notes")


def test_keys_typed_after_quitting_do_nothing(party):
    alice = party.screen("alice")
    alice.send("q:say too late\r")
    assert (alice.wait_for_exit(), alice.restored) == (0, True)
    assert "too late" not in party.do("gm", "log")
