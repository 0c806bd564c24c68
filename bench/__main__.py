"""Times the real program, and prints a Markdown table. It exits with 1 if a target is missed."""

import compileall
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bench import chores, scale, seats, starting
from bench.figures import HEADING

SECTIONS = {
    section.__name__: section
    for section in (
        starting.start,
        seats.seats,
        seats.keys,
        seats.idle,
        scale.history,
        scale.crowd,
        chores.chores,
    )
}


def _compile_bytecode() -> None:
    here = Path(__file__).parent
    for folder in (here, here.parent / "nullpoint_tui", sysconfig.get_path("purelib")):
        compileall.compile_dir(folder, quiet=2)


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS), case_sensitive=False))
def main(sections: tuple[str, ...]) -> None:
    _compile_bytecode()
    click.echo(HEADING)
    missed = False
    with TemporaryDirectory(prefix="nullpoint-bench-") as scratch:
        for name in sections or SECTIONS:
            for figure in SECTIONS[name](Path(scratch)):
                click.echo(figure)
                missed |= not figure.met
    sys.exit(missed)


if __name__ == "__main__":
    main()
