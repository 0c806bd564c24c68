"""Shell completion."""

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a shell's completion script. For bash: eval "$(nullpoint completion bash)"."""
    completer = get_completion_class(shell)
    assert completer, "click knows all three shells"
    click.echo(completer(context.find_root().command, {}, "nullpoint", "_NULLPOINT_COMPLETE").source())
