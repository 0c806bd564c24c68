"""The built-in manual: the commands that a seat can give, and the rules reference."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_args

from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.registry import Topic, available
from nullpoint_tui.table.state import Settings
from nullpoint_tui.text import fold


class Article(NamedTuple):
    title: str
    label: str
    """A rule's standing (Core, Full or House), or a command's topic."""
    text: str


@cache
def _rules() -> list[dict[str, Any]]:
    rules: list[dict[str, Any]] = tomllib.loads(
        Path(__file__).with_name("reference.toml").read_text("utf-8")
    )["rule"]
    return rules


def rule_articles(settings: Settings) -> list[Article]:
    played = {"any": True, "nullpoint": settings.has_runners, "netghosts": settings.has_cards}
    played["both"] = settings.rules == "both"
    return [
        Article(r["name"], r["standing"], " ".join(r["text"].split())) for r in _rules() if played[r["game"]]
    ]


def command_articles(seat: Seat, settings: Settings) -> list[Article]:
    commands = sorted(available(seat, settings), key=lambda one: get_args(Topic).index(one.topic))
    return [Article(one.synopsis, one.topic, one.summary) for one in commands]


def command_index(seat: Seat, settings: Settings) -> str:
    commands = available(seat, settings)
    topics = {
        topic: dict.fromkeys(c.name.split()[0] for c in commands if c.topic == topic)
        for topic in get_args(Topic)
    }
    lines = [f"{topic}: {', '.join(names)}" for topic, names in topics.items() if names]
    return "\n".join([*lines, "`help COMMAND` explains one, and `rules WORDS` searches the rules."])


def matching(articles: list[Article], query: str) -> list[Article]:
    """The articles that hold every word, those with the words in their title first."""
    words = fold(query).split()
    found = [one for one in articles if all(word in fold(" ".join(one)) for word in words)]
    return sorted(
        found,
        key=lambda one: (not fold(one.title).startswith(fold(query)), fold(query) not in fold(one.title)),
    )
