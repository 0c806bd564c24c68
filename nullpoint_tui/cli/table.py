"""Table commands, the state and the log, from a shell."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from nullpoint_tui import limits
from nullpoint_tui.cli import common
from nullpoint_tui.errors import Refusal
from nullpoint_tui.opening import open_table, read_table
from nullpoint_tui.table import history
from nullpoint_tui.table.action import Reply
from nullpoint_tui.table.reports import entry_json, log_line
from nullpoint_tui.words import join_arguments


def _print(reply: Reply, as_json: bool) -> None:
    if reply.file and as_json:
        raise Refusal("That command gives a file, not JSON. Use `nullpoint export`.")
    if reply.file:
        click.echo(reply.file[1], nl=False)
    elif as_json:
        common.print_json({"text": reply.text} | reply.data)
    else:
        click.echo(reply.text)


def _piped_commands() -> Iterator[str]:
    # Bounded, so that an endless line is refused as too long instead of filling memory.
    lines = iter(lambda: sys.stdin.buffer.readline(limits.COMMAND * 4 + 8), b"")
    for number, raw in enumerate(lines, 1):
        try:
            line = raw.decode("utf-8-sig").strip()
        except UnicodeDecodeError as error:
            raise Refusal(f"Line {number} of the input is not UTF-8 text.") from error
        if line and not line.startswith("#"):
            yield line


@click.command(context_settings=common.FREE_TEXT)
@common.campaign_argument
@click.argument("command", nargs=-1)
@common.seat_option
@common.json_option
@common.saves_option
def do(folder: Path, command: tuple[str, ...], seat: str | None, as_json: bool) -> None:
    """Run one table command or, with none, one a line from standard input. Try `do CAMPAIGN help`."""
    with open_table(folder, purpose="do") as table:
        acting = table.seat(seat or "gm")
        table.check_packs()
        for line in [join_arguments(command)] if command else _piped_commands():
            common.print_notices(table)
            _print(table.run(acting, line).finished(), as_json)
    common.print_notices(table)


@click.command()
@common.campaign_argument
@common.seat_option
@common.json_option
@common.saves_option
def show(folder: Path, seat: str | None, as_json: bool) -> None:
    """Print the present state."""
    table = read_table(folder)
    reply = table.run(table.seat(seat or "gm"), "show")
    common.print_notices(table)
    if as_json:
        common.print_json(reply.data)
    else:
        click.echo(reply.text)


@click.command()
@common.campaign_argument
@common.seat_option
@common.json_option
@common.saves_option
def log(folder: Path, seat: str | None, as_json: bool) -> None:
    """Print the whole log, an entry a line. To search it, use `do CAMPAIGN log WORDS`."""
    table = read_table(folder)
    looking = table.seat(seat or "gm")
    for seen in history.oldest_first(table.store, looking):
        if as_json:
            common.print_json(entry_json(seen, looking))
        else:
            click.echo(log_line(seen, looking))
    common.print_notices(table)
