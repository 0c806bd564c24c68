"""Opening the console on this terminal."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nullpoint_tui.cli.common import campaign_argument, library, print_notices, saves_option
from nullpoint_tui.errors import Refusal

if TYPE_CHECKING:
    from textual.app import App


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The console needs a terminal. Without one, use `nullpoint do`, `show` or `serve`.")


def exit_if_crashed(app: "App[Any]") -> None:
    if app.return_code:
        click.echo(app.return_value, err=True)
        sys.exit(app.return_code)


def _play(folder: Path) -> None:
    from nullpoint_tui.opening import open_table
    from nullpoint_tui.table.ports import GM
    from nullpoint_tui.ui.app import ConsoleApp

    require_terminal()
    with open_table(folder) as table:
        app = ConsoleApp(table, GM)
        app.run_here()
    print_notices(table)
    exit_if_crashed(app)


def pick() -> None:
    from nullpoint_tui.ui.lobby import LobbyApp

    require_terminal()
    trouble = ""
    while True:
        lobby = LobbyApp(library(), trouble)
        picked = lobby.run_here()
        exit_if_crashed(lobby)
        try:
            if picked and picked.hosted:
                from nullpoint_tui.cli.hosting import host_with_console

                host_with_console(picked.folder)
            elif picked:
                _play(picked.folder)
            return
        except Refusal as refusal:
            trouble = str(refusal)


@click.command()
@saves_option
@campaign_argument
def play(folder: Path) -> None:
    """Open a campaign in the console, as GM."""
    _play(folder)


@click.command()
@saves_option
def demo() -> None:
    """Open a copy of the example campaign."""
    require_terminal()
    _play(library().demo())
