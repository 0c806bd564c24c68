"""What a sheet or a recap says, apart from how any format draws it. Every string is plain text."""

from typing import NamedTuple

_MOST_PIPS, _MOST_BOXES = 8, 16


class Track(NamedTuple):
    value: int
    maximum: int
    boxes: bool = False
    """It is ticked in play, so it is drawn as boxes. A rating is drawn as pips."""

    @property
    def cells(self) -> list[bool]:
        """Which pips or boxes are filled. A long or endless track has none, and is given in words."""
        length = max(self.value, self.maximum)
        if not self.maximum or length > (_MOST_BOXES if self.boxes else _MOST_PIPS):
            return []
        return [index < self.value for index in range(length)]

    @property
    def words(self) -> str:
        return f"{self.value} of {self.maximum}" if self.maximum else str(self.value)


class Marks(NamedTuple):
    """A Tag's two boxes."""

    potential: bool = False
    broken: bool = False


class Line(NamedTuple):
    name: str = ""
    label: str = ""
    """What kind of thing it is: Origin, Contact, Upgrade."""
    sign: str = ""
    """Stands for the label where room is short."""
    note: str = ""
    """A few words beside the name."""
    text: str = ""
    small: str = ""
    """The rules' small print, under the text."""
    track: Track | None = None
    marks: Marks | None = None
    spare: bool = False
    """It is there to be filled in with a pencil, so formats that are not for paper leave it out."""


class Tile(NamedTuple):
    """A figure to be read from across the table."""

    label: str
    value: str
    caption: str = ""
    track: Track | None = None


class Panel(NamedTuple):
    """A card."""

    head: Line
    caption: str
    experience: Track | None
    lines: tuple[Line, ...]


class Section(NamedTuple):
    title: str
    hint: str = ""
    """A reminder of the rules."""
    tiles: tuple[tuple[Tile, ...], ...] = ()
    """Row by row."""
    lines: tuple[Line, ...] = ()
    panels: tuple[Panel, ...] = ()
    prose: str = ""
    columns: int = 2
    ruled: bool = False
    """It ends in empty lines to write on."""

    @property
    def written(self) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if not line.spare)

    @property
    def blank(self) -> bool:
        """Whether all that it holds is room to write."""
        return not (self.tiles or self.written or self.panels or self.prose)


class Document(NamedTuple):
    title: str
    subtitle: str
    sections: tuple[Section, ...]
    kind: str = ""
    campaign: str = ""
    footer: str = ""


def joined(*parts: object) -> str:
    """The parts that are there, on one line."""
    return " · ".join(str(part) for part in parts if part)
