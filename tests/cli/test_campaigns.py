import json
import resource
import subprocess
import sys

import pytest
from click.testing import CliRunner

from nullpoint_tui import limits
from nullpoint_tui.cli import nullpoint
from nullpoint_tui.runner_file import runner_toml
from nullpoint_tui.table.state import Meter
from tests.storage.campaigns import edit
from tests.support import VEX


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NULLPOINT_SAVES", "saves")


def said(*arguments: str) -> str:
    result = CliRunner().invoke(nullpoint, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def refused(*arguments: str) -> str:
    result = CliRunner().invoke(nullpoint, arguments, catch_exceptions=False)
    assert result.exit_code != 0 and not result.stdout
    return result.stderr


def shown(campaign: str) -> dict:
    return json.loads(said("show", campaign, "--json"))


def test_a_campaigns_life():
    assert "nullpoint new" in said("list")
    assert "nullpoint play night-market" in said(
        "new", "Night", "Market", "--rules", "NetGhosts", "--die", "6"
    )
    assert "already" in refused("new", "NIGHT MARKET")
    said("rename", "night market", "Dawn Raid")
    said("duplicate", "dawn-raid", "Spare")
    said("archive", "Spare")
    (listed,) = json.loads(said("list", "--json"))
    assert (listed["name"], listed["rules"], listed["die"]) == ("Dawn Raid", "netghosts", 6)
    assert said("list", "--archived").startswith("Spare (spare): rules netghosts, session 1, 0 characters")
    said("unarchive", "spare")
    assert shown("spare")["name"] == "Spare"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["  "], "Give the campaign a name"), (["x" * 81], "up to 80"), (["A", "--die", "8"], "--die")],
)
def test_a_bad_new_campaign_makes_nothing(arguments, message, tmp_path):
    assert message in refused("new", *arguments)
    assert not list(tmp_path.iterdir())


def test_backups_restore_and_recover(tmp_path):
    said("new", "Run")
    said("do", "run", "tokens positive +3")
    assert "during session 1" in said("backups", "run")
    assert "no backup 9" in refused("restore", "run", "9")
    assert "What it replaced is backup 2" in said("restore", "run", "1")
    assert shown("run")["tokens"]["positive"] == 0
    said("restore", "run", str(json.loads(said("backups", "run", "--json"))[0]["number"]))
    edit(tmp_path / "saves/run/campaign.toml", "positive = 3", "positive = three")
    assert "nullpoint recover run" in refused("show", "run") and "cannot be opened" in said("list")
    assert "campaign.broken-1.toml" in said("recover", "run")
    assert shown("run")["tokens"]["positive"] == 3


def test_export_and_import():
    said("new", "Run")
    said("do", "run", "runner random")
    said("export", "run", "campaign", "-o", "run.toml")
    assert "1 character and 1 log entry" in said("check", "run.toml")
    assert "without --into" in refused("import", "run.toml", "--into", "run")
    said("import", "run.toml", "--name", "Again")
    assert shown("again")["runners"] == shown("run")["runners"] and said("log", "again") == said("log", "run")


def test_a_runner_file_joins_a_campaign(tmp_path):
    (tmp_path / "vex.toml").write_bytes(runner_toml(VEX, [Meter("Heat", 2, owner="Vex")]))
    said("new", "Run")
    assert "sound runner file: Vex" in said("check", "vex.toml")
    assert "--into" in refused("import", "vex.toml")
    assert "no seat" in refused("import", "vex.toml", "--into", "run", "--seat", "nobody")
    said("import", "vex.toml", "--into", "run")
    assert "Vex" in refused("import", "vex.toml", "--into", "run")
    said("import", "vex.toml", "--into", "run", "--name", "Vex Two")
    assert [runner["name"] for runner in shown("run")["runners"]] == ["Vex", "Vex Two"]
    assert [meter["value"] for meter in shown("run")["meters"]] == [2, 2]


def test_check_knows_each_kind(tmp_path):
    said("new", "Run")
    said("do", "run", "say hello")
    for path in ("saves/run", "saves/run/campaign.toml", "saves/run/journal/000001.toml", "Run"):
        assert "sound campaign: Run" in said("check", path)
    pack = tmp_path / "saves/run/docks.toml"
    pack.write_text("version = 1\n")
    assert "sound content pack" in said("check", str(pack))
    assert "neither" in refused("import", str(pack))
    pack.write_text("version = 1\ncolour = 1\n")
    edit(tmp_path / "saves/run/campaign.toml", "packs = []", 'packs = ["docks"]')
    assert 'unknown key "colour"' in refused("check", "saves/run")
    assert "cannot be read" in refused("check", "missing.toml")
    assert "too long" in refused("check", "x" * 300 + ".toml")


def test_a_folder_in_the_place_of_a_file_is_explained():
    said("new", "Run")
    assert "such as saves/run" in refused("check", "saves")
    assert "Copy it into saves" in refused("import", "saves/run")


@pytest.mark.parametrize(
    ("name", "more"), [("campaign.toml", ""), ("x.toml", '[[meters]]\nname = "Heat"\nvalue = 1')]
)
def test_a_campaign_written_by_hand_imports(tmp_path, name, more):
    (tmp_path / name).write_text(f'version = 1\nname = "Tiny"\n{more}')
    said("import", name)
    assert shown("tiny")["name"] == "Tiny"


def test_an_unknown_users_home_is_only_a_name():
    assert "No campaigns in ~no-such-user" in said("list", "--saves", "~no-such-user")
    said("new", "Run")
    assert "no folder ~no-such-user" in refused("export", "run", "recap", "-o", "~no-such-user/a.md")


def test_a_recap_tells_of_a_restore():
    said("new", "Run")
    for command in ("session end", "scene Docks"):
        said("do", "run", command)
    said("restore", "run", "1")
    assert "GM restored backup 1" in said("do", "run", "recap 2")


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20, 400 * 2**20))


@pytest.mark.parametrize(
    ("text", "size", "message"),
    [
        ("", limits.FILE_BYTES + 1, "limit of 16 MB"),
        ("", limits.EXPORT_BYTES + 1, "limit of"),
        ("x = " + "[" * 100_000, 0, "nested deeper"),
        ("x" + ".x" * 100_000 + " = 1", 0, "nested deeper"),
        ("[[characters]]\n" * 50_000, 0, "the limit is 1,000"),
        (f'[[handouts]]\nname = "A"\ntext = "{"x" * 10**6}"', 0, "past the limit of 20,000"),
    ],
    ids=["file", "export", "lists", "keys", "characters", "text"],
)
def test_files_past_a_limit_are_refused_under_a_memory_cap(tmp_path, text, size, message):
    said("new", "Run")
    with (tmp_path / "saves/run/campaign.toml").open("a") as file:
        file.write(f"\n{text}\n")
        if size:
            file.truncate(size)
    for arguments in (["show", "run"], ["import", "saves/run/campaign.toml", "--name", "Copy"]):
        command = [sys.executable, "-m", "nullpoint_tui", *arguments]
        result = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap_memory, check=False)
        assert result.returncode == 1 and message in result.stderr and "Traceback" not in result.stderr


def test_a_file_within_the_limits_that_exhausts_memory_is_refused(tmp_path):
    (tmp_path / "x.toml").write_text("".join(f"[a{number}{'.x' * 15}]\n" for number in range(100_000)))
    command = [sys.executable, "-m", "nullpoint_tui", "check", "x.toml"]
    result = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap_memory, check=False)
    assert result.stderr == "x.toml: has too many tables and lists to be read in the memory at hand.\n"
