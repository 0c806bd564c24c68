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
from nullpoint_tui.table.ports import GM, Seat
from nullpoint_tui.table.reports import entry_json, log_line
from nullpoint_tui.table.table import Table
from nullpoint_tui.words import join_arguments


def _print(reply: Reply, as_json: bool) -> None:
    if reply.file and as_json:
        raise Refusal("That command gives a file, not JSON. Use `nullpoint export`.")
    if reply.file:
        click.echo(reply.file[1], nl=False)
        if reply.text:
            click.echo(reply.text, err=True)
    elif as_json:
        common.print_json({"text": reply.text} | reply.data)
    else:
        click.echo(reply.text)


def _piped_commands() -> Iterator[tuple[str, str]]:
    """Each command, after the words that place a refusal of it."""
    # Bounded, so that an endless line is refused as too long instead of filling memory.
    most = limits.COMMAND * 4 + 8
    for number, raw in enumerate(iter(lambda: sys.stdin.buffer.readline(most), b""), 1):
        if len(raw) == most:
            raise Refusal(f"Line {number} is past the limit of {limits.COMMAND:,} characters for a command.")
        try:
            line = raw.decode("utf-8-sig").strip()
        except UnicodeDecodeError as error:
            raise Refusal(f"Line {number} is not UTF-8 text. Save the commands as UTF-8.") from error
        if line and not line.startswith("#"):
            yield f"Line {number}: ", line


def _seat(table: Table, name: str | None) -> Seat:
    # An empty name, as from a script's unset variable, must not be taken for the GM.
    return GM if name is None else table.seat(name)


@click.command(cls=common.FreeText)
@common.campaign_argument
@click.argument("command", nargs=-1)
@common.seat_option
@common.json_option
@common.saves_option
def do(folder: Path, command: tuple[str, ...], seat: str | None, as_json: bool) -> None:
    """Run one table command or, with none, one a line from standard input. Try `do CAMPAIGN help`."""
    with open_table(folder, purpose="do") as table:
        acting = _seat(table, seat)
        table.check_packs()
        for place, line in [("", join_arguments(command))] if command else _piped_commands():
            common.print_notices(table)
            try:
                _print(table.run(acting, line).finished(), as_json)
            except Refusal as refusal:
                raise Refusal(f"{place}{refusal}") from refusal
    common.print_notices(table)


@click.command()
@common.campaign_argument
@common.seat_option
@common.json_option
@common.saves_option
def show(folder: Path, seat: str | None, as_json: bool) -> None:
    """Print the present state."""
    table = read_table(folder)
    reply = table.run(_seat(table, seat), "show")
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
    looking = _seat(table, seat)
    for seen in history.oldest_first(table.store, looking):
        if as_json:
            common.print_json(entry_json(seen, looking))
        else:
            click.echo(log_line(seen, looking))
    common.print_notices(table)
