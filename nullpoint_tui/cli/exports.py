"""`nullpoint export`: a sheet, a recap or a whole campaign, as a file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

import click

from nullpoint_tui.cli import common
from nullpoint_tui.errors import Refusal
from nullpoint_tui.export.commands import chosen_session
from nullpoint_tui.export.formats import PAPERS, Format, Paper, export_sheet
from nullpoint_tui.export.linear import markdown, plain_text
from nullpoint_tui.opening import read_table
from nullpoint_tui.rules.record import by_name, find
from nullpoint_tui.storage.files import expanded, refusing, shown, write_atomically
from nullpoint_tui.storage.journal import JOURNAL
from nullpoint_tui.storage.snapshot import CAMPAIGN
from nullpoint_tui.table.views import EVERYONE
from nullpoint_tui.text import listing
from nullpoint_tui.words import Words

T = TypeVar("T")

_SHEETS: dict[str, Format] = {".pdf": "pdf", ".html": "html", ".md": "md", ".toml": "toml", ".txt": "text"}
_RECAPS = {".md": markdown, ".txt": plain_text}
_TAKES = {"sheet": ("RUNNER", "--as", "--paper"), "recap": ("--as", "--session"), "campaign": ()}


@click.command()
@common.campaign_argument
@click.argument("what", type=click.Choice(list(_TAKES), case_sensitive=False))
@click.argument("runner", nargs=-1)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.",
)
@click.option(
    "--paper", type=click.Choice(PAPERS, case_sensitive=False), help="For a sheet. A PDF is A4 without it."
)
@click.option("--session", type=click.IntRange(1), metavar="N", help="For a recap. The latest without it.")
@common.seat_option
@common.saves_option
def export(
    folder: Path,
    what: str,
    runner: tuple[str, ...],
    output: Path,
    paper: Paper | None,
    session: int | None,
    seat: str | None,
) -> None:
    """Write a sheet, a recap or the whole campaign to a file. The campaign may be open.

    \b
      nullpoint export CAMPAIGN sheet RUNNER -o FILE   .pdf, .html, .md, .txt or .toml
      nullpoint export CAMPAIGN recap -o FILE          .md or .txt
      nullpoint export CAMPAIGN campaign -o FILE       .toml

    With no --as, a recap holds only what every player saw.
    """
    given = {"RUNNER": runner, "--as": seat, "--paper": paper, "--session": session}
    if idle := [name for name, value in given.items() if value and name not in _TAKES[what]]:
        raise Refusal(f"Exporting a {what} takes no {listing(idle, 'or')}. Leave that out.")
    with refusing(f"write {shown(output)}"):
        target = _safe_target(output, folder)
        if what == "sheet":
            news = _sheet(folder, " ".join(runner), seat, _by_ending(output, _SHEETS), paper, target)
        elif what == "recap":
            news = _recap(folder, seat, session, output, target)
        else:
            _by_ending(output, {".toml": what})
            news = common.library().export(folder, target)
    for sentence in filter(None, news):
        click.echo(sentence, err=True)
    click.echo(f"Wrote {shown(output)}.")


def _by_ending(output: Path, kinds: Mapping[str, T]) -> T:
    if (ending := output.suffix.lower()) not in kinds:
        raise Refusal(f"{shown(output)} must end in {listing(kinds, 'or')}, which sets its format.")
    return kinds[ending]


def _safe_target(output: Path, folder: Path) -> Path:
    """Where the file really goes, once it is known not to be one of any campaign's own."""
    target = Path(os.path.realpath(expanded(output)))
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {shown(output.parent)}. Make it, or choose another.")
    if target.exists() and not target.is_file():
        raise Refusal(f"{shown(output)} is not an ordinary file. Choose another name.")
    saves = folder.resolve().parent
    for above in target.parents:
        is_campaign = (above / CAMPAIGN).is_file() and (above.parent == saves or (above / JOURNAL).is_dir())
        if is_campaign and target.suffix.lower() not in _SHEETS.keys() - {".toml"}:
            raise Refusal(f"{shown(output)} would be among a campaign's own files. Export it somewhere else.")
    return target


def _sheet(
    folder: Path, name: str, seat: str | None, form: Format, paper: Paper | None, target: Path
) -> list[str]:
    table = read_table(folder)
    looking = table.seat(seat or "gm")
    view = table.view(looking)
    if not view.characters:
        raise Refusal(f"{view.name} has no characters yet. Make one with `do CAMPAIGN runner random`.")
    if not (character := find(view.characters, name)):
        words = Words(name)
        example = f"a character at this table, such as {view.characters[0].name}"
        character = words.pick(by_name(view.characters), example)
        words.end()
    data, warning = export_sheet(table, looking, view, character, form, paper)
    write_atomically(target, data)
    return [*table.notices, warning]


def _recap(folder: Path, seat: str | None, session: int | None, output: Path, target: Path) -> list[str]:
    from nullpoint_tui.export.recap import file_mode, recap_for

    render = _by_ending(output, _RECAPS)
    table = read_table(folder)
    looking = table.seat(seat) if seat else EVERYONE
    document = recap_for(table, looking, chosen_session(table.view(looking), session))
    write_atomically(target, render(document).encode(), file_mode(looking))
    return table.notices
