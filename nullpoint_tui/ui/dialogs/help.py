"""Help: the keys, the rules and the commands, in one list to search."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile

from nullpoint_tui.table.manual import command_articles, rule_articles
from nullpoint_tui.ui.kit.dialogs import Menu, Reading, choice
from nullpoint_tui.ui.kit.keys import Key, reachable
from nullpoint_tui.ui.kit.pane import Row, section
from nullpoint_tui.ui.kit.spans import accent, dim, fit, good, plain, warn
from nullpoint_tui.ui.sitting import Sitting

_WIDTH = 84


def key_rows(keys: list[Key]) -> Iterator[Row]:
    """Choosing one presses it."""
    for key in keys:
        row = choice(key.meaning, key.run)
        yield row._replace(text=fit(accent(key.symbol), 6) + row.text, right=dim("key"), id="")


def open_help(
    sitting: Sitting, here: list[Key], everywhere: list[Key], type_command: Callable[[str], None]
) -> None:
    keys, settings = reachable([*here, *everywhere]), sitting.view.settings
    rows = [
        section("On this screen", dim("type to search keys, rules and commands")),
        *key_rows([key for key in keys if key in here]),
        section("Everywhere"),
        *key_rows([key for key in keys if key not in here]),
        section("Rules", dim("Core and Full are published, House is ours")),
    ]
    for rule in rule_articles(settings):
        read = partial(sitting.desk.open, Reading(f"{rule.title} [{rule.label}]", rule.text))
        standing = {"Core": good, "Full": accent}.get(rule.label, warn)(rule.label)
        rows.append(choice(rule.title, read, detail=rule.text)._replace(right=standing))
    rows.append(section("Commands", plain("after :")))
    for command in command_articles(sitting.seat, settings):
        name = " ".join(takewhile(lambda word: word.isalpha() and word.islower(), command.title.split()[:2]))
        start = partial(type_command, f"{name} ")
        rows.append(choice(command.title, start, "command", f"{command.title}\n{command.text}"))
    sitting.desk.open(Menu("Help", rows, width=_WIDTH))
