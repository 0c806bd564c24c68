"""One whole evening over SSH, from the opening scene to the recap. Typed-in dice fix the story."""

import json
import time

from tests.ssh.clients import DOWN, ESCAPE, PATIENCE, RIGHT

SIZE = (120, 40)
# One word of each, as a phrase may be wrapped, and so be missing from the bytes of a screen that shows it.
SECRETS = {"rattles": "alice", "rota": "bob", "keycard": "cleo", "client": "gm"}


class Evening:
    def __init__(self, venue):
        self.venue = venue
        self.screens = {seat: venue.screen(seat, SIZE) for seat in ("gm", "alice", "bob", "cleo")}
        self.gm, self.alice, self.bob, self.cleo = self.screens.values()

    def all_see(self, text):
        for screen in self.screens.values():
            screen.wait_for(text)

    def ask(self, seat, command):
        return json.loads(self.venue.do(seat, f"{command} --json"))

    @property
    def tokens(self):
        return tuple(self.ask("bob", "show")["tokens"].values())

    @property
    def last_roll(self):
        return self.ask("gm", "log 1 kind roll")["entries"][0]

    def who_was_sent(self, text):
        """Of the players. The GM's word goes out behind it, so each has had all that is coming."""
        word = f"check {len(self.gm.received)}"
        self.venue.do("gm", f"say {word}")
        self.all_see(word)
        return [seat for seat in ("alice", "bob", "cleo") if text.encode() in self.screens[seat].received]


def open_the_scene(evening):
    gm = evening.gm
    gm.command("setting faces on")
    gm.command("session start")
    gm.send("sRooftop chase\r")
    evening.all_see("Rooftop chase")
    gm.press("+", "Positive ◆")
    gm.press("oLobby Guard\r", "Lobby Guard")
    gm.send("Nthe client lies\r")
    gm.wait_for("the client lies")
    assert evening.tokens == (1, 0)
    assert evening.who_was_sent("Lobby") == []
    gm.command("npc reveal Lobby Guard")
    evening.all_see("Lobby Guard")


def call_with_a_hidden_difficulty_and_review(evening):
    gm, alice = evening.gm, evening.alice
    gm.send(f"rvault the gap\tV\t{RIGHT * 2}\t1\tn\r")
    alice.wait_for("vault the gap")
    assert "[2 Sheet]" in alice.text
    alice.press("a ", "Difficulty is hidden")
    alice.send(f"{DOWN} {DOWN} r")
    gm.wait_for("Vex proposes")
    gm.send(f"a{DOWN * 2} \r")
    alice.wait_for("The GM approved these Tags")
    alice.send("f8 8\r")
    evening.all_see("Double Infinite")
    roll = evening.last_roll
    assert (roll["difficulty"], roll["power"], roll["excess"]) == (1, 2, 1)
    assert not evening.ask("alice", "log 1 kind roll")["entries"][0].get("difficulty")
    assert evening.tokens == (2, 0)


def mark_potential_and_turn_excess_into_a_meter(evening):
    evening.alice.press(f"{ESCAPE}m", "Mark Potential")
    evening.alice.press("\r", "Vex marked Potential")
    evening.gm.send("xHead start\r")
    evening.all_see("Head start")
    assert {"name": "Head start", "value": 1}.items() <= evening.ask("cleo", "show")["meters"][-1].items()


def roll_in_secret_and_reveal(evening):
    gm, bob = evening.gm, evening.bob
    bob.send(f"3kh {DOWN} wslip the lock\rf1 2\r")
    gm.wait_for("slip the lock")
    assert (evening.who_was_sent("slip"), evening.tokens) == (["bob"], (2, 0))
    gm.send("v")
    evening.all_see("slip the lock")
    assert evening.tokens[1] > 0


def attack_as_a_team_and_nudge(evening):
    gm, alice, bob, cleo = evening.screens.values()
    gm.command("as Vex points energy +1")
    alice.send(f"j\x1b[H {RIGHT}wrush the door\rr")
    for screen, name in ((bob, "Mara"), (cleo, "Juno")):
        screen.wait_for("join or roll")
        screen.send(f"{ESCAPE}j\x1b[H r")
        alice.wait_for(f"{name} joins")
    alice.send("f6 5 4\r")
    evening.all_see("Power 2, failure")
    alice.send("n4 to 5\r")
    evening.all_see("Power 3, success")


def pass_words_in_private(evening):
    gm = evening.gm
    gm.send("Talice the vent rattles\r")
    gm.send(f"h\rGuard rota\rPatrol at nine{ESCAPE}\x1b[HHbob\r{ESCAPE}")
    evening.bob.wait_for("GM hands out")
    evening.bob.press("4h\r", "Patrol at nine")
    evening.bob.send(ESCAPE * 2)
    evening.cleo.command("secret roll 2d6 # palm the keycard")
    evening.cleo.wait_for("(secret)")


def pause_and_undo(evening):
    gm, alice = evening.gm, evening.alice
    evening.cleo.send("!")
    evening.all_see("paused")
    alice.command("roll d20")
    alice.wait_for("✗ The table is paused")
    assert "cleo" not in evening.venue.do("gm", "log kind safety")
    gm.press("!", "resumes")
    before = evening.tokens
    gm.command("tokens negative +5 # a slip of the hand")
    gm.send("u")
    evening.all_see("(undone)")
    assert evening.tokens == before


def end_the_session(evening):
    evening.gm.send("E\r")
    folder = evening.venue.saves / "table" / "recaps"
    deadline = time.monotonic() + PATIENCE
    while len(list(folder.glob("session-001*.md"))) < 5:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    evening.gm.press(ESCAPE, "session 2")
    return {path.stem.split("-")[-1]: path.read_text() for path in folder.glob("*.md")}


def test_a_gm_and_three_players_play_a_whole_evening(party):
    evening = Evening(party)
    open_the_scene(evening)
    call_with_a_hidden_difficulty_and_review(evening)
    mark_potential_and_turn_excess_into_a_meter(evening)
    roll_in_secret_and_reveal(evening)
    attack_as_a_team_and_nudge(evening)
    pass_words_in_private(evening)
    pause_and_undo(evening)
    for secret, seat in (SECRETS | {"Patrol": "bob"}).items():
        assert evening.who_was_sent(secret) == [seat] * (seat != "gm")
    recaps = end_the_session(evening)
    for whose, recap in recaps.items():
        for told in ("Rooftop chase", "vault the gap", "slip the lock", "rush the door", "Head start"):
            assert told in recap
        assert "a slip of the hand" not in recap
        for secret, seat in SECRETS.items():
            assert (secret in recap) == (whose in (seat, "gm")), (whose, secret)
    assert party.do("alice", "recap md") == recaps["alice"]
