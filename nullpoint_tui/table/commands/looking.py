"""Commands that only look: the table, the log, help and the rules."""

from itertools import islice
from typing import get_args

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.table import history, manual
from nullpoint_tui.table.action import Action, Reply
from nullpoint_tui.table.entry import Kind
from nullpoint_tui.table.overview import overview_json, overview_text
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.reports import entry_json, log_line
from nullpoint_tui.text import fold
from nullpoint_tui.words import Words

_SHOWN = 20


@command("show", "", "Looking")
def show(act: Action, words: Words) -> None:
    """The table as it stands: tokens, Meters, the party, and whatever waits for you."""
    act.reply = Reply(overview_text(act.view), overview_json(act.view))


def _read_who(act: Action, words: Words) -> str:
    """Anyone who was ever in the log will do, so a name that is unknown today is not refused."""
    names = [*(one.name for one in (*act.view.characters, *act.view.npcs)), *act.table.seats()]
    if known := words.maybe({name: name for name in names}):
        return known
    first = words.word("a character or a seat")
    fuller = [name for name in names if fold(name).startswith(fold(first) + " ")]
    return fuller[0] if len(fuller) == 1 else first


def read_search(act: Action, words: Words) -> history.Search:
    wanted = history.Search()
    while clause := words.take("by", "kind", "session"):
        if clause == "by":
            wanted = wanted._replace(who=_read_who(act, words))
        elif clause == "kind":
            wanted = wanted._replace(
                kind=words.expect(*(kind for kind in get_args(Kind) if kind != "lifepath"))
            )
        else:
            wanted = wanted._replace(session=words.number("a game session's number", 1))
    return wanted._replace(words=words.rest("words to look for", optional=True))


@command("log", "[COUNT] [by WHO] [kind KIND] [session N] [WORDS]", "Looking")
def log(act: Action, words: Words) -> None:
    """The newest log entries, or a search of the whole log."""
    most = words.number("the number of entries", 1, limits.LOG_SHOWN) if words.at_number() else _SHOWN
    wanted = read_search(act, words)

    def look() -> Reply:
        found = list(islice(history.search(act.table.store, act.seat, wanted), most))[::-1]
        text = "\n".join(log_line(seen, act.seat) for seen in found) or "Nothing in the log matches."
        return Reply(text, {"entries": [entry_json(seen, act.seat) for seen in found]})

    act.reply.job = look


@command("help", "[COMMAND or WORDS]", "Looking")
def help_command(act: Action, words: Words) -> None:
    """List the commands, or explain those that match."""
    articles = manual.command_articles(act.seat, act.view.settings)
    words.offer(article.title.split()[0] for article in articles)
    query = words.rest("a command", optional=True)
    if not query:
        act.reply.text = manual.command_index(act.seat, act.view.settings)
        return
    named = [article for article in articles if f"{article.title} ".startswith(f"{fold(query)} ")]
    act.reply.text = _print(named or manual.matching(articles, query), query)


@command("rules", "[WORDS]", "Looking")
def rules(act: Action, words: Words) -> None:
    """Search the rules reference, in which each rule is marked Core, Full or House."""
    query = words.rest("words to look for", optional=True)
    act.reply.text = _print(manual.matching(manual.rule_articles(act.view.settings), query), query)


def _print(articles: list[manual.Article], query: str) -> str:
    if not articles:
        raise Refusal(f'Nothing matches "{query[:40]}". Try one plain word, or none for the whole list.')
    return "\n\n".join(f"{article.title} [{article.label}]\n{article.text}" for article in articles)
