"""Hosting a table over SSH, and its seats. The seat commands work while a server holds the campaign."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from nullpoint_tui.cli.common import campaign_argument, json_option, print_json, print_notices, saves_option
from nullpoint_tui.cli.console import exit_if_crashed, require_terminal
from nullpoint_tui.documents import read_bytes
from nullpoint_tui.errors import Refusal
from nullpoint_tui.storage.seats import SeatFile
from nullpoint_tui.table.action import Reply
from nullpoint_tui.table.invitations import doorway_json, doorway_text, invitation_reply, revocation_reply
from nullpoint_tui.table.ports import DEFAULT_PORT, Doorway
from nullpoint_tui.text import clean, count

F = TypeVar("F", bound=Callable[..., Any])


def _where_to_listen(command: F) -> F:
    port = click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=DEFAULT_PORT,
        metavar="N",
        help=f"The SSH port: {DEFAULT_PORT} unless given, or 0 for any that is free.",
    )
    listen = click.option(
        "--listen",
        default="local",
        metavar="ADDR",
        help="Who can connect: local (this machine only, the default), network, or one of its addresses.",
    )
    return port(listen(command))


_key_option = click.option(
    "--key",
    "key_files",
    type=click.Path(path_type=Path),
    multiple=True,
    metavar="FILE.pub",
    help="A public key that logs in without the code. May be given more than once.",
)


@click.command()
@saves_option
@campaign_argument
@_where_to_listen
def host(folder: Path, port: int, listen: str) -> None:
    """Play as GM, with players joining over SSH."""
    host_with_console(folder, port, listen)


def host_with_console(folder: Path, port: int = DEFAULT_PORT, listen: str = "local") -> None:
    from nullpoint_tui.opening import open_table
    from nullpoint_tui.ssh.listener import resolve
    from nullpoint_tui.ssh.running import host_table
    from nullpoint_tui.table.ports import GM
    from nullpoint_tui.ui.app import ConsoleApp

    address = resolve(listen)
    require_terminal()
    with open_table(folder, purpose="host") as table:
        table.check_packs()
        console = ConsoleApp(table, GM)
        host_table(table, SeatFile(folder), address, port, console=console)
    print_notices(table)
    exit_if_crashed(console)


@click.command()
@saves_option
@campaign_argument
@_where_to_listen
def serve(folder: Path, port: int, listen: str) -> None:
    """Host over SSH with no local screen. The GM joins over SSH too."""
    from nullpoint_tui.opening import open_table
    from nullpoint_tui.ssh.listener import resolve
    from nullpoint_tui.ssh.running import host_table

    address, roster = resolve(listen), SeatFile(folder)
    with open_table(folder, purpose="serve") as table:
        table.check_packs()
        for notice in table.notices:
            click.echo(notice, err=True)

        def moved(doorway: Doorway) -> None:
            click.echo(f"Serving {table.store.state.name} on {doorway.address}:{doorway.port}")
            click.echo(doorway_text(doorway))

        host_table(table, roster, address, port, moved)
    print_notices(table)


@click.command()
@saves_option
@campaign_argument
@click.argument("seat")
@click.option("--gm", is_flag=True, help="Give the seat a GM's rights.")
@_key_option
@json_option
def invite(folder: Path, seat: str, gm: bool, key_files: tuple[Path, ...], as_json: bool) -> None:
    """Make a seat, and print its ssh line and code."""
    roster = SeatFile(folder)
    doorway = roster.doorway()
    _print(invitation_reply(roster.invite(seat, gm=gm, keys=_read_keys(key_files)), doorway), as_json)


@click.command()
@saves_option
@campaign_argument
@click.argument("seat")
@_key_option
@json_option
def reissue(folder: Path, seat: str, key_files: tuple[Path, ...], as_json: bool) -> None:
    """Give a seat a new code. Its old code, keys and connections end."""
    roster = SeatFile(folder)
    doorway = roster.doorway()
    _print(invitation_reply(roster.reissue(seat, keys=_read_keys(key_files)), doorway), as_json)


@click.command()
@saves_option
@campaign_argument
@click.argument("seat")
@json_option
def revoke(folder: Path, seat: str, as_json: bool) -> None:
    """Remove a seat and end its connections. Its characters stay."""
    _print(revocation_reply(SeatFile(folder).revoke(seat)), as_json)


@click.command()
@saves_option
@campaign_argument
@json_option
def seats(folder: Path, as_json: bool) -> None:
    """List a campaign's seats, and where it is being hosted."""
    roster = SeatFile(folder)
    accounts, doorway = roster.accounts().values(), roster.doorway()
    lines = [
        f"{one.name}: {'GM' if one.seat.gm else 'player'}, {count(len(one.keys), 'key')}" for one in accounts
    ]
    rows = [{"name": one.name, "gm": one.seat.gm, "keys": len(one.keys)} for one in accounts]
    text = "\n".join(lines) or "No seats yet. `nullpoint invite CAMPAIGN SEAT` makes one."
    _print(Reply(f"{text}\n\n{doorway_text(doorway)}", {"seats": rows, **doorway_json(doorway)}), as_json)


def _read_keys(paths: tuple[Path, ...]) -> str:
    texts = []
    for path in paths:
        try:
            texts.append(read_bytes(path).decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise Refusal(
                f"{clean(str(path))}: not UTF-8 text. Give the .pub file that ssh-keygen wrote."
            ) from error
        if not texts[-1].strip():
            raise Refusal(f"{clean(str(path))}: empty. Give the .pub file that ssh-keygen wrote.")
    return "\n".join(texts)


def _print(reply: Reply, as_json: bool) -> None:
    if as_json:
        print_json(reply.data)
    else:
        click.echo(reply.text)
