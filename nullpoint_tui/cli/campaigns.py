"""Making, listing and looking after campaigns, from a shell."""

import os
import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, get_args

import click
from msgspec.structs import replace

from nullpoint_tui.cli import common
from nullpoint_tui.documents import to_record
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import Game, Named
from nullpoint_tui.storage.files import shown
from nullpoint_tui.storage.library import is_campaign
from nullpoint_tui.storage.naming import campaign_name
from nullpoint_tui.storage.summary import Summary
from nullpoint_tui.table.ports import GM
from nullpoint_tui.table.state import new_campaign
from nullpoint_tui.text import clean, count

_ANY_PATH = click.Path(path_type=Path, readable=False)


def _say(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        click.echo(sentence)


def _ready(done: str, folder: Path) -> None:
    click.echo(f"{done} {shown(folder)}. Open it with: nullpoint play {shlex.quote(folder.name)}")


@click.command()
@click.argument("name", nargs=-1, required=True)
@click.option(
    "--rules", type=click.Choice(get_args(Game), case_sensitive=False), default="both", show_default=True
)
@click.option(
    "--die", type=click.Choice([10, 6]), default=10, show_default=True, help="The die of pool rolls."
)
@common.saves_option
def new(name: tuple[str, ...], rules: Game, die: Literal[10, 6]) -> None:
    """Make a campaign."""
    campaign = new_campaign(campaign_name(" ".join(name)), rules, die)
    _ready(f'Made "{campaign.name}" in', common.library().create(campaign))


@click.command("list")
@click.option("--archived", is_flag=True, help="List the archive instead.")
@common.json_option
@common.saves_option
def list_campaigns(archived: bool, as_json: bool) -> None:
    """List the campaigns, the most recently played first."""
    library = common.library().archived if archived else common.library()
    found = library.listing()
    if as_json:
        common.print_json(
            [one._asdict() | {"folder": shown(one.folder), "played": one.played.isoformat()} for one in found]
        )
    elif found:
        _say(f"{one.name} ({clean(one.folder.name)}): {_standing(one)}" for one in found)
    elif archived:
        click.echo("Nothing is archived.")
    else:
        click.echo(
            f"No campaigns in {shown(library.folder)} yet. Try `nullpoint new NAME` or `nullpoint demo`."
        )


def _standing(one: Summary) -> str:
    if one.problem:
        return (
            f"cannot be opened. {one.problem.splitlines()[0]}{' See `nullpoint recover`.' * one.recoverable}"
        )
    played = f"played {one.played.astimezone():%Y-%m-%d}"
    return f"rules {one.rules}, session {one.session}, {count(one.characters, 'character')}, {played}"


@click.command()
@common.campaign_argument
@click.argument("name", nargs=-1, required=True)
@common.saves_option
def rename(folder: Path, name: tuple[str, ...]) -> None:
    """Give a campaign, and its folder, another name."""
    _ready("Renamed. It is now in", common.library().rename(folder, " ".join(name)))


@click.command()
@common.campaign_argument
@click.argument("name", nargs=-1, required=True)
@common.saves_option
def duplicate(folder: Path, name: tuple[str, ...]) -> None:
    """Copy a campaign under a new name, with its log and packs but not its seats."""
    _ready("Copied to", common.library().duplicate(folder, " ".join(name)))


@click.command()
@common.campaign_argument
@common.saves_option
def archive(folder: Path) -> None:
    """Take a campaign out of the list. Nothing is deleted."""
    moved = common.library().archive(folder)
    click.echo(
        f"Archived in {shown(moved)}. Bring it back with: nullpoint unarchive {shlex.quote(moved.name)}"
    )


@click.command()
@click.argument("campaign")
@common.saves_option
def unarchive(campaign: str) -> None:
    """Bring an archived campaign back. `list --archived` shows them."""
    library = common.library()
    _ready("Brought back to", library.unarchive(library.archived.find(campaign)))


@click.command()
@common.campaign_argument
@common.json_option
@common.saves_option
def backups(folder: Path, as_json: bool) -> None:
    """List a campaign's backups, newest first."""
    found = common.library().backups(folder)
    if as_json:
        common.print_json(
            [one._asdict() | {"at": one.at.isoformat(), "path": shown(one.path)} for one in found]
        )
    elif found:
        _say(f"{one.number:4}  {one.title}" for one in found)
        click.echo(f"Go back to one with: nullpoint restore {shlex.quote(clean(folder.name))} NUMBER")
    else:
        click.echo("No backups yet. They are made as you play.")


@click.command()
@common.campaign_argument
@click.argument("number", type=int)
@common.saves_option
def restore(folder: Path, number: int) -> None:
    """Go back to a backup, by its number in `backups`. What it replaces is backed up first."""
    _say(common.library().restore(folder, number))


@click.command()
@common.campaign_argument
@common.saves_option
def recover(folder: Path) -> None:
    """Set a broken campaign.toml aside, and go back to the last good state with every action."""
    _say(common.library().recover(folder))


@click.command("import")
@click.argument("file", type=_ANY_PATH)
@click.option("--into", metavar="CAMPAIGN", help="The campaign that a runner joins.")
@click.option("--seat", metavar="SEAT", help="The seat that plays the runner. Without it, the GM does.")
@click.option("--name", metavar="NAME", help="Another name for the campaign or the runner.")
@common.saves_option
def import_file(file: Path, into: str | None, seat: str | None, name: str | None) -> None:
    """Bring in an exported campaign, or a runner file --into a campaign."""
    from nullpoint_tui.storage.checking import kind_of_file

    if is_campaign(file):
        raise Refusal(
            f"{shown(file)} is a campaign's folder, which needs no import. "
            f"Copy it into {shown(common.library().folder)}."
        )
    kind = kind_of_file(file)
    if kind == "pack":
        raise Refusal(
            f"{shown(file)} is neither an exported campaign nor a runner file. "
            "A content pack goes in the campaign's packs folder."
        )
    if kind == "campaign":
        if into or seat:
            raise Refusal(f"{shown(file)} is a whole campaign. Import it without --into and --seat.")
        _ready("Imported to", common.library().import_campaign(file, name))
    elif into:
        _import_runner(file, common.library().find(into), seat, name)
    else:
        raise Refusal(f"{shown(file)} is a runner. Say where it goes with --into CAMPAIGN.")


def _import_runner(file: Path, folder: Path, seat: str | None, name: str | None) -> None:
    from nullpoint_tui.opening import open_table
    from nullpoint_tui.runner_file import read_runner
    from nullpoint_tui.table.commands.arrivals import admit

    found = read_runner(file)
    character = (
        replace(found.character, name=to_record({"name": name}, Named, "--name").name)
        if name
        else found.character
    )
    with open_table(folder, purpose="import") as table:
        click.echo(table.perform(GM, lambda act, _: admit(act, character, found.meters, seat or "")).text)
    common.print_notices(table)


@click.command()
@click.argument("path", type=_ANY_PATH)
@common.saves_option
def check(path: Path) -> None:
    """Find every mistake in a content pack, a runner file, a campaign or an exported campaign."""
    from nullpoint_tui.storage import checking

    is_a_name = not os.path.lexists(path) and len(path.parts) == 1 and path.suffix.lower() != ".toml"
    _say(checking.check(common.library().find(str(path)) if is_a_name else path))
