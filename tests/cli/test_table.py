import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from nullpoint_tui import limits
from nullpoint_tui.cli import nullpoint

PROGRAM = [sys.executable, "-m", "nullpoint_tui"]


def run(*arguments, given=None):
    return CliRunner().invoke(nullpoint, arguments, input=given, catch_exceptions=False)


def data(*arguments, given=None):
    result = run(*arguments, "--json", given=given)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture(autouse=True)
def campaign():
    run("new", "rain")
    run("invite", "rain", "alice")


def test_a_command_comes_as_one_argument_or_as_words_and_show_has_its_fixed_shape():
    run("do", "rain", 'meter "Cool As Hell" +1')
    run("do", "rain", "meter", "Cool As Hell", "+1")
    run("do", "rain", "tokens", "negative", "+3")
    run("do", "rain", "tokens", "negative", "-2")
    run("do", "rain", "--as", "Alice", "runner", "random")
    (shown,) = data("show", "rain")
    assert (shown["name"], shown["tokens"]) == ("rain", {"positive": 0, "negative": 1})
    assert [(meter["name"], meter["value"]) for meter in shown["meters"]] == [("Cool As Hell", 2)]
    (runner,) = shown["runners"]
    assert all(isinstance(runner[key], str) for key in ("name", "origin", "background", "event", "archetype"))
    assert all(isinstance(runner[key], int) for key in ("funds", "resonance", "born"))
    assert set(runner["attributes"]) == {"PHY", "REF", "LOG", "INT", "GRT", "SEN"}
    assert (runner["path"] is None) == (runner["resonance"] == 0)
    assert "Positive 0, Negative 1" in run("show", "rain").stdout


def test_piped_commands_give_a_line_each_and_stop_at_the_first_refusal():
    given = "roll tags 1 vs 1 faces 1\n\ntokens negative -5\ntokens positive +9\n"
    result = run("do", "rain", "--json", given=given)
    assert (result.exit_code, json.loads(result.stdout)["power"]) == (1, -1)
    assert result.stderr == "Line 3: The Negative pool holds 2, and it never goes below 0.\n"
    assert data("show", "rain")[0]["tokens"] == {"positive": 1, "negative": 2}


def test_a_script_saved_on_windows_reads_as_a_clean_one():
    given = "\ufeff# Tonight\r\nSCENE  “Cafe\u0301”\r\n\r\n\tsay -hello\r\nMeter Heat +1".encode()
    texts = ["opens the scene Café.", "-hello", "set Heat at 1, for the scene."]
    assert [entry["text"] for entry in data("do", "rain", given=given)] == texts


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ("say hi".encode("utf-16"), "not UTF-8"),
        (b"#" + b" " * limits.COMMAND * 5 + b"say hi", "past the limit"),
    ],
    ids=["UTF-16", "endless"],
)
def test_unreadable_input_is_refused_whole(given, why):
    result = run("do", "rain", given=given)
    assert result.exit_code == 1 and why in result.stderr and data("log", "rain") == []


def test_each_seat_gets_its_own_log_and_state():
    run("do", "rain", given="say hello\nsecret roll d6\nmeter Doom +1 hidden\nwhisper alice psst\nundo 1")
    assert [entry["id"] for entry in data("log", "rain")] == [1, 2, 3, 4, 5]
    seen = data("log", "rain", "--as", "alice")
    assert [(one["kind"], one["undone"]) for one in seen] == [
        ("say", True),
        ("whisper", False),
        ("undo", False),
    ]
    assert "id" not in seen[0] and len(run("log", "rain", "--as", "alice").stdout.splitlines()) == 3
    assert data("show", "rain", "--as", "alice")[0]["meters"] == []


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["do", "rain", "--as", "alice", "tokens positive +1"], "Only the GM"),
        (["do", "rain", "--as", "alic", "show"], "Did you mean alice?"),
        (["show", "rain", "--as", ""], "no seat"),
        (["log", "rian"], "rain"),
        (["do", "rain", "recap md", "--json"], "gives a file"),
        (["do"], "Missing argument"),
    ],
)
def test_a_refusal_is_one_line_on_standard_error(arguments, why):
    result = run(*arguments)
    assert result.exit_code != 0 and result.stdout == ""
    assert result.stderr.count("\n") == 1 and why in result.stderr


def test_a_file_goes_to_standard_output_and_its_warning_does_not():
    run("do", "rain", "runner random \U00013000")
    result = run("do", "rain", "sheet pdf")
    assert result.stdout_bytes.startswith(b"%PDF") and result.stdout_bytes.rstrip().endswith(b"%%EOF")
    assert result.stderr.strip()


def test_a_reply_is_flushed_once_its_command_is_on_disk():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "do", "rain", "--json"], text=True, bufsize=1, **pipes) as process:
        print("tokens positive +2", file=process.stdin)
        assert json.loads(process.stdout.readline())["kind"] == "tokens"
        assert data("show", "rain")[0]["tokens"]["positive"] == 2
    assert process.returncode == 0


@pytest.mark.parametrize("arguments", [["log", "rain"], ["do", "rain", "say more"]])
def test_a_closed_pipe_ends_the_output_quietly(arguments):
    run("do", "rain", "say hello")
    with subprocess.Popen([*PROGRAM, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
