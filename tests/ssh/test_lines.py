import json

from nullpoint_tui import limits


def test_one_command_gives_its_reply_and_status(served):
    rolled = served.ssh("alice", "roll", "2d6+1")
    assert (rolled.returncode, rolled.stderr) == (0, b"")
    assert rolled.stdout.startswith(b"alice: 2d6+1")
    refused = served.ssh("alice", "tokens positive +1")
    assert (refused.returncode, refused.stdout) == (1, b"")
    assert refused.stderr.startswith(b"Only the GM can")


def test_a_forced_terminal_still_runs_one_command(served):
    assert served.ssh("alice", "say hello", options=["-tt"]).stdout == b"alice: hello\r\n"


def test_json_at_either_end(served):
    roll = "roll tags 5 vs 2 faces 8 8 5 3 1"
    for words in (["--", "--json", roll], [roll, "--json"]):
        assert json.loads(served.ssh("gm", *words).stdout)["faces"] == [8, 8, 5, 3, 1]


def test_a_sheet_arrives_as_a_file(served):
    served.do("alice", "runner random")
    pdf = served.ssh("alice", "sheet pdf").stdout
    assert pdf.startswith(b"%PDF-")
    assert pdf.rstrip().endswith(b"%%EOF")
    assert b"cannot be shown here" in served.ssh("alice", stdin=b"sheet pdf\n").stderr


def test_a_running_table_gives_the_recent_log_and_each_entry_once(served):
    served.do("gm", "say earlier")
    alice, bob = served.lines("alice"), served.lines("bob")
    alice.wait_for("GM: earlier\nYou have no character yet. `lifepath`")
    alice.command("say 影の中で")
    bob.wait_for("alice: 影の中で\n")
    alice.command("QUIT")
    assert alice.wait_for_exit() == 0
    assert alice.text.count("影の中で") == 1


def test_lines_are_read_as_people_save_them_and_a_bad_one_costs_only_itself(served):
    long = b"say " + b"x" * (20 * limits.COMMAND)
    script = b"\xef\xbb\xbfsay one\r\n\r\n# a comment\nsay caf\xe9\n" + long + b"\nnonsense\n  say two"
    done = served.ssh("alice", stdin=script)
    assert done.stdout.endswith(b"alice: one\nalice: two\n")
    not_text, too_long, unknown = done.stderr.decode().splitlines()
    assert ("not UTF-8" in not_text, "too long" in too_long, "not a command" in unknown) == (True,) * 3
    assert done.returncode == 0
    assert served.ssh("alice", stdin=b"nonsense\n").returncode == 1


def test_a_flood_is_slowed_and_loses_nothing(served):
    total = limits.COMMAND_BURST + 100
    done = served.ssh("alice", stdin="".join(f"say n{number}\n" for number in range(total)).encode())
    assert done.stdout.decode().splitlines()[-total:] == [f"alice: n{number}" for number in range(total)]


def test_a_client_that_stops_reading_is_told_what_it_missed(served):
    stalled = served.lines("bob")
    stalled.reading.clear()
    speech = f"say {'𝕏' * limits.TEXT}\n".encode()
    assert served.ssh("alice", stdin=speech * 500).returncode == 0
    stalled.reading.set()
    stalled.wait_for(lambda text: "You fell behind" in text[-200:])
    assert stalled.text.count("alice: ") < 500
    stalled.command("say back")
    stalled.wait_for("bob: back")


def test_two_seats_changing_one_meter_at_once_both_count(served):
    served.invite("cogm", gm=True)
    clients = [served.lines("gm"), served.lines("cogm")]
    for client in clients:
        client.send("meter Heat +1\n" * 25 + "quit\n")
    assert [client.wait_for_exit() for client in clients] == [0, 0]
    [meter] = json.loads(served.do("alice", "show --json"))["meters"]
    assert (meter["name"], meter["value"]) == ("Heat", 50)
