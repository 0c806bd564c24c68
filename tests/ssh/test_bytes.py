"""What is in the bytes that a player is sent: no secret, and no escape code but ours."""

import re

from tests.ssh.clients import DOWN, ESCAPE

SIZES = [(80, 24), (170, 50)]
EVERY_ROW = (DOWN * 14 + "\t") * 4
BACK = ESCAPE * 2
TOUR = [
    "1",
    "2" + EVERY_ROW,
    f"cMara\r{EVERY_ROW}cVex\r",
    f"3{DOWN * 25}k{DOWN * 25}k",
    "4" + EVERY_ROW,
    *(f"{dialog}{DOWN * 4}{BACK}h\r{BACK}" for dialog in "ihl"),
    f"5{DOWN * 45}w{BACK}",
    f"?{DOWN * 3}z{BACK}",
    *(
        f":{begun}\t\t{BACK}"
        for begun in (
            "",
            "meter ",
            "meter Heat +1 on ",
            "handout ",
            "roll tags 2 vs 1 helps ",
            "as Mara unsave ",
        )
    ),
]
LOOKS = ["show", "show --json", "log 1000 --json", "sheet Mara", "sheet Mara html", "recap", "luck", "seats"]


def everything_sent(venue, screens, seat):
    """The bytes that a seat gets from every screen and dialog, and from line mode."""
    for number, screen in enumerate(screens):
        screen.send(BACK.join(TOUR))
        screen.command(f"say {seat} has seen it all {number}")
        venue.lines("cleo").wait_for(f"{seat} has seen it all {number}")
    plain = venue.ssh(seat, stdin="\n".join(LOOKS).encode())
    assert plain.stderr == b""
    for screen in screens:
        screen.send("q")
        assert screen.wait_for_exit() == 0
    return b"".join(screen.received for screen in screens), plain.stdout


# Each secret is a word that starts with zq, and the Difficulty 77.
GMS_SECRETS = [
    "note zqplan",
    "whisper bob zqword",
    "secret roll tags 3 vs 1 faces 8 8 8 # zqtry",
    "as Vex blind roll tags Old rig vs 1 faces 8",
    "meter zqdoom +2 hidden # zqwhy",
    "meter zqmark +1 on Vex hidden",
    "clock zqclock 4 on party hidden",
    "npc add zqguard",
    "npc limit zqguard zqlimit 3",
    "turn add all",
    "turn add zqguard",
    "npc add Doorman",
    "npc notes Doorman zqpast",
    "npc reveal Doorman",
    "handout write zqmap zqnorth",
    "handout show zqmap to bob",
    "call Vex tags vs 77 hidden",
]
BOBS_SECRETS = ["whisper gm zqaside", "notes zqdiary", "hook add debt zqhook", "save zqroll 2d6"]


def test_no_secret_is_in_the_bytes_sent_to_a_player(party):
    there_all_along, listening = party.screen("alice", SIZES[0]), party.lines("alice")
    party.script("gm", "session start", *GMS_SECRETS)
    party.script("bob", *BOBS_SECRETS)
    there_all_along.press("a ", "Difficulty is hidden")
    sent = everything_sent(party, [there_all_along, party.screen("alice", SIZES[1])], "alice")
    text = re.sub(rb"\x1b\[[\d;?]*\w", b"", b"".join([*sent, listening.received])).lower()
    assert not re.findall(rb"zq\w*|(?:vs|difficulty)\W+77", text)
    assert b"doorman" in text

    # The same tour shows the GM every one of them, so it does look where they would be.
    drawn, _ = everything_sent(party, [party.screen("gm", SIZES[1])], "gm")
    every = set(re.findall(r"zq\w+", " ".join(GMS_SECRETS + BOBS_SECRETS)))
    assert {secret for secret in every if secret.encode() not in drawn} == set()


MARKUP = "[/][@click=app.quit]"
CODES = "\x1b]0;own\x07\x1b[9z\x9b9z\u202e"
TEXTUALS_POINTER_SHAPE = b"\x1b]22;default\x07"
# Each @ is a new text, and & is the first text of the command before.
FIELDS = """
    scene @; say @; whisper alice @; line @; veil @; tokens positive +1 # @; roll 2d6 # @; meter @ +1 # @
    clock @ 4; handout write @ @; handout show &; npc add Doorman # @; npc tag Doorman @
    npc gimmick Doorman @; npc limit Doorman @ 3; npc pool Doorman @ 3; npc reveal Doorman
    npc add @; npc reveal &
    as Vex notes @; as Vex hook add debt @ # @; as Vex save @ 2d6; as Vex funds +5 @; as Vex item @ # @
    as Vex gear add @; as Vex set origin @ # @; as Vex tag reword Old rig to @ # @
    as Vex card add @, Up, Over, negative Out
    as Juno set name @; turn add all; call Vex tags vs 2 # @; as Mara team start Big vs 2 # @
"""


def test_markup_and_escape_codes_stay_text_in_every_field(party):
    names = (f"{MARKUP}{number:02}" for number in range(100))
    commands = re.sub("@", lambda _: f'"{CODES}{next(names)}"', FIELDS.replace(";", "\n"))
    commands = re.sub(r'(?m)^([^"\n]*("[^"]*").*\n.*)&', r"\1\2", commands)
    screens = [party.screen("alice", size) for size in SIZES]
    party.script("gm", commands)
    alice = screens[0]
    for opening, closing in ((":say ", "\r"), ("3w", "\rr"), ("?", ESCAPE), ("2n", ESCAPE), (":", "\r")):
        alice.send(opening)
        alice.paste(f"{CODES}{MARKUP}pasted")
        alice.wait_for(f"{MARKUP}pasted")
        alice.press(f"{closing}{ESCAPE}4", "[4 Table]")
    drawn, plain = everything_sent(party, screens, "alice")
    sent = (drawn + plain).replace(TEXTUALS_POINTER_SHAPE, b"")
    assert not re.findall(rb"\x1b\]|\x07|\x1b\[9z|\xc2[\x80-\x9f]|\xe2\x80\xae", sent)
    assert b"\x1b" not in plain
    shown = {int(number) for number in re.findall(re.escape(MARKUP).encode() + rb"(\d\d)", drawn)}
    assert shown == set(range(FIELDS.count("@")))
