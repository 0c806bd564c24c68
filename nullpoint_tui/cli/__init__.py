"""The `nullpoint` command. Each call loads only its own module, so a roll never waits for Textual."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from nullpoint_tui import __version__
from nullpoint_tui.errors import Refusal
from nullpoint_tui.text import clean_prose

_COMMANDS = {
    "play": "console:play",
    "demo": "console:demo",
    "host": "hosting:host",
    "serve": "hosting:serve",
    "invite": "hosting:invite",
    "reissue": "hosting:reissue",
    "revoke": "hosting:revoke",
    "seats": "hosting:seats",
    "roll": "dice:roll",
    "odds": "dice:odds",
    "do": "table:do",
    "show": "table:show",
    "log": "table:log",
    "export": "exports:export",
    "new": "campaigns:new",
    "list": "campaigns:list_campaigns",
    "rename": "campaigns:rename",
    "duplicate": "campaigns:duplicate",
    "archive": "campaigns:archive",
    "unarchive": "campaigns:unarchive",
    "backups": "campaigns:backups",
    "restore": "campaigns:restore",
    "recover": "campaigns:recover",
    "import": "campaigns:import_file",
    "check": "campaigns:check",
    "completion": "completion:completion",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if not (place := _COMMANDS.get(cmd_name.casefold())):
            return None
        module, name = place.split(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(clean_prose(str(refusal)), err=True)
            sys.exit(1)
        except click.UsageError as error:
            where = error.ctx.command_path if error.ctx else "nullpoint"
            click.echo(clean_prose(f"{error.format_message()} See `{where} --help`."), err=True)
            sys.exit(2)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            click.echo(clean_prose(f"Could not read or write: {where}{error.strerror}."), err=True)
            # Or Python would try the same output again as it exits.
            sys.stdout = None
            sys.exit(1)
        except Exception as error:  # noqa: BLE001 - a traceback could quote a secret
            from nullpoint_tui.crashes import report_crash

            click.echo(report_crash(error), err=True)
            sys.exit(1)


@click.group(
    cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option("--saves", type=click.Path(file_okay=False, path_type=Path), help="The folder of campaigns.")
@click.version_option(__version__, prog_name="nullpoint")
@click.pass_context
def nullpoint(context: click.Context, saves: Path | None) -> None:
    """A console for Null_Point() and Netghosts campaigns. With no command, it opens the campaign picker."""
    context.meta["saves"] = saves
    if context.invoked_subcommand is None:
        from nullpoint_tui.cli.console import pick

        pick()


def main() -> None:
    # A key waits this long for a search or a PDF on another thread, each time that it touches a file.
    sys.setswitchinterval(0.0005)
    nullpoint(prog_name="nullpoint")
