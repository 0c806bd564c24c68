"""Options and output that several commands share."""

import json
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from nullpoint_tui.storage.library import Library
    from nullpoint_tui.table.table import Table


class FreeText(click.Command):
    """A command whose words may start with a minus, as in `tokens negative -2` and `d20 -2d6kh1`."""

    ignore_unknown_options = True

    def get_help_option_names(self, ctx: click.Context) -> list[str]:
        # click would find -h among the letters of any such word.
        return ["--help"]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, ["--help" if word == "-h" else word for word in args])


def _remember_saves(context: click.Context, _: click.Parameter, folder: Path | None) -> None:
    if folder:
        context.meta["saves"] = folder


saves_option = click.option(
    "--saves",
    type=click.Path(file_okay=False, path_type=Path),
    expose_value=False,
    is_eager=True,
    callback=_remember_saves,
    help="The folder of campaigns.",
)
seat_option = click.option("--as", "seat", metavar="SEAT", help="Act, or look, as this seat.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def library(context: click.Context | None = None) -> "Library":
    from nullpoint_tui.storage.library import Library, saves_folder

    return Library(saves_folder((context or click.get_current_context()).meta.get("saves")))


def _campaign_names(context: click.Context, _: click.Parameter, begun: str) -> list[str]:
    names = (listed.folder.name for listed in library(context).listing())
    return [name for name in names if name.casefold().startswith(begun.casefold())]


def campaign_argument(command: Callable[..., None]) -> Callable[..., None]:
    """Takes CAMPAIGN, and passes its folder as `folder`."""

    @click.argument("campaign", shell_complete=_campaign_names)
    @wraps(command)
    def with_folder(campaign: str, **options: Any) -> None:
        command(folder=library().find(campaign), **options)

    return with_folder


def print_json(data: Any) -> None:
    click.echo(json.dumps(data, ensure_ascii=False))


def print_notices(table: "Table") -> None:
    while table.notices:
        click.echo(table.notices.pop(0), err=True)
