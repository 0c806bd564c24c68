"""The manual's pages agree with the code."""

import re
from pathlib import Path

from nullpoint_tui import limits
from nullpoint_tui.table.manual import rule_articles
from nullpoint_tui.table.state import Settings

DOCS = Path(__file__).parents[2] / "docs"


def test_the_page_of_limits_gives_each_one_with_its_value():
    rows = re.findall(r"\| ([0-9,]+)( MB)? \| `(\w+)` \|", (DOCS / "limits.md").read_text("utf-8"))
    listed = {name: int(number.replace(",", "")) * (2**20 if unit else 1) for number, unit, name in rows}
    assert listed == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_the_page_of_rules_gives_each_rule_of_the_reference_the_same_standing():
    sections = re.findall(r"^### (\w+)\n(.*?)(?=^#|\Z)", (DOCS / "rules.md").read_text("utf-8"), re.M | re.S)
    listed = {name: standing for standing, text in sections for name in re.findall(r"\*\*(.+?)\.?\*\*", text)}
    _about_standings, *rules = rule_articles(Settings())
    assert listed == {rule.title: rule.label for rule in rules}
