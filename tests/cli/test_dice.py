import json
import resource
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from nullpoint_tui.cli import nullpoint
from tests.support import GM, make_table

FILES = sorted((Path(__file__).parent.parent / "cases").glob("*.toml"))
CASES = [tomllib.loads(file.read_text("utf-8")) for file in FILES]
CAUSES = {
    "Difficulty is 2 to 6": "Difficulty is 2 to 6",
    "a pool has at least one die": "A pool has at least one die",
    "Difficulty is at least 1": "Difficulty (at least 1)",
    "a d8 has no 9": "A d8 has no 9",
    "two faces for three dice": "2 faces for 3 dice",
    "past the limit on dice": "past the limit of 200 dice",
    "would explode for ever": "would explode for ever",
    "the sum is unfinished": "The sum is unfinished",
}


def cases(*verbs):
    found = [(verb, case) for file in CASES for verb in verbs for case in file.get(verb, ())]
    return [pytest.param(verb, case, id=f"{verb} {case['text']}") for verb, case in found]


def run(*arguments):
    return CliRunner().invoke(nullpoint, arguments, catch_exceptions=False)


@pytest.mark.parametrize(("verb", "case"), cases("roll", "odds"))
def test_a_worked_case_holds_on_the_command_line_and_at_a_table(verb, case):
    text, die = case["text"], case.get("die", 10)
    expected = {key: value for key, value in case.items() if key not in ("text", "die")}
    answers = [
        json.loads(run(verb, text, "--die", str(die), "--json").stdout),
        json.loads(run(verb, *text.split(), "--json", f"--die={die}").stdout),
        (table := make_table(die=die)).run(GM, f"{verb} {text}").finished().data,
    ]
    for answer in answers:
        assert {key: answer[key] for key in expected} == expected
    tokens = table.store.state.tokens
    assert (tokens.positive, tokens.negative) == (
        case.get("positive_tokens", 0),
        case.get("negative_tokens", 0),
    )


@pytest.mark.parametrize(("_", "case"), cases("refused"))
def test_a_refused_case_gets_one_line_that_names_the_cause(_, case):
    result = run("roll", case["text"], "--json")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert CAUSES[case["because"]] in result.stderr


def test_a_seed_repeats_the_dice_and_none_does_not():
    seeded = [run("roll", "40d20", "--seed", seed).stdout for seed in ("0", "0", "1")]
    assert seeded[0] == seeded[1] != seeded[2]
    assert run("roll", "40d20").stdout != run("roll", "40d20").stdout


def test_a_roll_and_its_odds_are_put_in_words():
    assert run("roll", "tags 3 vs 2 faces 8 8 5 # vault the wall").stdout == (
        "vault the wall · 3d8 vs 2 · 8 8 5 (real dice, typed in) · Power 3, success, excess 1 · "
        "Double Infinite, +1 Positive.\n"
    )
    assert "87.5%" in run("odds", "pool 3 vs 6").stdout
    assert "42.1%" in run("odds", "pool 3 vs 6", "--die", "D6").stdout


def test_a_word_that_starts_with_a_minus_is_not_an_option():
    assert json.loads(run("roll", "d20", "-2d6kh1", "faces", "9", "1", "3", "--json").stdout)["total"] == 6
    assert run("roll", "-h").stdout.startswith("Usage: nullpoint roll")


def capped(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    command = [sys.executable, "-m", "nullpoint_tui", *arguments]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a memory cap")
class TestUnderAMemoryCap:
    @pytest.mark.parametrize(
        ("verb", "roll"),
        [
            ("roll", "9" * 9000 + "d" + "9" * 9000),
            ("roll", "pool 999999999 vs 4"),
            ("odds", "200d1000!kh100"),
        ],
        ids=["digits", "pool", "odds"],
    )
    def test_a_huge_roll_is_refused(self, verb, roll):
        result = capped(verb, roll)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1) and "limit" in result.stderr

    @pytest.mark.parametrize(
        "roll", ["200d12", "40d6!kh20", "tags 200 vs 99 overclock", "tags 30 vs 9 overpowered"]
    )
    def test_the_largest_odds_are_worked_out(self, roll):
        assert "%" in capped("odds", roll).stdout
