"""What a player has chosen so far in the wizard. The character is always computed from this alone."""

from nullpoint_tui.rules.record import Label, Record


class Choices(Record, frozen=True):
    origin: Label = ""
    background: Label = ""
    event: Label = ""
    archetype: Label = ""
    name: Label = ""
