"""Every table command. Importing a module registers its commands."""

from nullpoint_tui.table.commands import (  # noqa: F401
    aftermath,
    calls,
    cardcraft,
    deck,
    lifepath,
    looking,
    meters,
    npcs,
    pacing,
    rolls,
    safety,
    seats,
    settings,
    talk,
    teams,
    undo,
)
