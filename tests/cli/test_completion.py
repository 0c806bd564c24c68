import pytest
from click.testing import CliRunner

from nullpoint_tui.cli import nullpoint


def offered(typed):
    words = f"nullpoint {typed}"
    asked = {"_NULLPOINT_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    result = CliRunner().invoke(nullpoint, env=asked, prog_name="nullpoint", catch_exceptions=False)
    return [line.removeprefix("plain,") for line in result.stdout.split()]


@pytest.mark.parametrize("shell", ["bash", "zsh", "Fish"])
def test_each_shell_gets_a_script_that_calls_back(shell):
    assert (
        f"_NULLPOINT_COMPLETE={shell.lower()}_complete"
        in CliRunner().invoke(nullpoint, ["completion", shell]).stdout
    )


def test_commands_options_and_campaigns_are_completed(tmp_path):
    for arguments in (["Neon Rain"], ["Low Tide"], ["Elsewhere", "--saves", str(tmp_path)]):
        CliRunner().invoke(nullpoint, ["new", *arguments])
    assert offered("od") == ["odds"]
    assert offered("show neon-rain --j") == ["--json"]
    assert offered("do N") == ["neon-rain"]
    assert offered(f"log --saves {tmp_path} ") == ["elsewhere"]
