import re
from pathlib import Path

import click
import pytest

import nullpoint_tui.opening  # noqa: F401 - importing registers the commands
from nullpoint_tui.cli import nullpoint
from nullpoint_tui.table.registry import COMMANDS

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "commands.md").read_text("utf-8").replace("\\|", "|")


def test_every_table_command_has_its_row():
    rows = {f"| `{one.synopsis}` | {'GM. ' * one.gm}{one.summary} |" for one in COMMANDS.values()}
    listed = {line for line in PAGE.partition("## Table commands")[2].split("\n") if line.startswith("| `")}
    assert rows == listed


def test_every_call_is_named():
    assert [
        name for name in nullpoint.list_commands(click.Context(nullpoint)) if f"`{name}" not in PAGE
    ] == []


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
