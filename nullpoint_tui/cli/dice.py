"""Rolls and odds with no campaign."""

from collections.abc import Callable
from random import Random, SystemRandom

import click

from nullpoint_tui.cli.common import FreeText, json_option, print_json, saves_option
from nullpoint_tui.rules import notation
from nullpoint_tui.rules.results import roll_json, roll_line
from nullpoint_tui.words import Words


def _roll_command(function: Callable[..., None]) -> click.Command:
    die = click.option(
        "--die",
        type=click.Choice(["10", "6", "d10", "d6"], case_sensitive=False),
        default="10",
        help="A pool's die.",
    )
    text = click.argument("text", metavar="ROLL", nargs=-1, required=True)
    return click.command(cls=FreeText)(text(die(json_option(saves_option(function)))))


def _read(text: tuple[str, ...]) -> notation.Request:
    words = Words(" ".join(text))
    words.take("roll")
    return notation.read_request(words, notation.Request())


@_roll_command
@click.option("--seed", type=int, help="Repeat the same dice.")
def roll(text: tuple[str, ...], die: str, seed: int | None, as_json: bool) -> None:
    """Make one roll: `pool 5 vs 4`, `tags 3 vs 2` or `2d6+1`."""
    request = _read(text)
    generator = SystemRandom() if seed is None else Random(seed)
    thrown = notation.throw(notation.plan(request, int(die.lstrip("d"))), generator, request.faces)
    if as_json:
        print_json(roll_json(thrown))
    else:
        click.echo(roll_line(thrown))


@_roll_command
def odds(text: tuple[str, ...], die: str, as_json: bool) -> None:
    """Give a roll's exact odds."""
    from nullpoint_tui.rules.forecast import odds_json, odds_text

    request = _read(text)
    notation.require_unrolled(request)
    planned = notation.plan(request, int(die.lstrip("d")))
    if as_json:
        print_json(odds_json(planned))
    else:
        click.echo(odds_text(planned))
