"""A campaign's present state: what campaign.toml holds. A seat's view has the same shape."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from nullpoint_tui import limits
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.choices import Choices
from nullpoint_tui.rules.opposition import Npc
from nullpoint_tui.rules.record import BOUNDED, Count, Game, Keyed, Label, Name, Named, Prose, Record, Text
from nullpoint_tui.rules.roll import Part, TagRef
from nullpoint_tui.text import fold_name

Lifetime = Literal["scene", "session", "campaign"]
Phase = Literal["Setup", "Adventure", "Showdown", "Cleanup", "Social"]
PHASES: tuple[Phase, ...] = get_args(Phase)
Secrecy = Literal["open", "secret", "blind"]
Difficulty = Annotated[int, Meta(ge=0, le=limits.DIFFICULTY)]
SCENE, PARTY = "scene", "party"


class Settings(Record, frozen=True, omit_defaults=False):
    rules: Game = "both"
    die: Literal[10, 6] = 10
    dice_cap: bool = False
    player_faces: bool = False
    """Whether players may type in real dice."""
    packs: Annotated[tuple[Text, ...], BOUNDED] = ()

    @property
    def has_runners(self) -> bool:
        return self.rules != "netghosts"

    @property
    def has_cards(self) -> bool:
        return self.rules != "nullpoint"


class Tokens(Record, frozen=True, omit_defaults=False):
    positive: Count = 0
    negative: Count = 0


class Session(Record, frozen=True, omit_defaults=False):
    number: Annotated[int, Meta(ge=1, le=limits.NUMBER)] = 1
    """The game session under way or, between two, the next."""
    running: bool = False
    phase: Phase = "Setup"

    @property
    def latest(self) -> int:
        """The game session that a recap means by default."""
        return self.number if self.running else max(1, self.number - 1)


class Meter(Named, frozen=True):
    value: Count
    maximum: Count = 0
    """Above 0, it makes the Meter a clock or, on an NPC, a Limit."""
    owner: Name = SCENE
    """`scene`, `party`, or the name of a character or an NPC."""
    npc: bool = False
    """The owner is an NPC. A hidden one may share a runner's name, or the name would give it away."""
    lifetime: Lifetime = "scene"
    hidden: bool = False

    @property
    def key(self) -> str:
        # A hidden Meter must not block an open one of its name, which would give it away.
        return f"{'hidden ' * self.hidden}{'npc ' * self.npc}{fold_name(self.owner)}: {fold_name(self.name)}"


class Offer(Keyed, frozen=True):
    """Something a Tag roll left to decide: Potential for its roller, or excess Power for the GM."""

    kind: Literal["potential", "excess"]
    entry: Count
    """The roll's log entry."""
    character: Label = ""
    attempt: Text = ""
    amount: Count = 0
    """The excess, or how many Tags may be marked."""
    tags: Annotated[tuple[TagRef, ...], BOUNDED] = ()

    @property
    def key(self) -> str:
        return f"{self.kind} {self.entry} {fold_name(self.character)}"


class Call(Named, frozen=True):
    """A roll that the GM waits for. It is named for the character who is to make it."""

    kind: Literal["pool", "tags"]
    difficulty: Difficulty
    hidden: bool = False
    secrecy: Secrecy = "open"
    formula: Text = ""
    attempt: Text = ""
    review: Literal["none", "wanted", "proposed", "approved"] = "none"
    tags: Annotated[tuple[TagRef, ...], BOUNDED] = ()
    """The Tags proposed, less those that the GM struck, with those that the GM added."""


class Team(Named, frozen=True):
    """A Team Attack that is gathering. It is named for its leader."""

    difficulty: Difficulty
    attempt: Text = ""
    parts: Annotated[tuple[Part, ...], BOUNDED] = ()


class Handout(Named, frozen=True):
    text: Prose
    public: bool = False
    seats: Annotated[tuple[Name, ...], BOUNDED] = ()


class Boundary(Keyed, frozen=True):
    """A line is never in the story; a veil happens off screen."""

    kind: Literal["line", "veil"]
    text: Text

    @property
    def key(self) -> str:
        return fold_name(self.text)


class Turn(Named, frozen=True):
    npc: bool = False
    current: bool = False

    @property
    def key(self) -> str:
        return f"{'npc ' * self.npc}{fold_name(self.name)}"


class Draft(Named, frozen=True):
    """A half-made character. It is named for the seat that is making it."""

    step: Label = ""
    choices: Choices = Choices()


class Playing(Named, frozen=True):
    """Which of a seat's characters its commands mean. It is named for the seat."""

    character: Name


class Campaign(Record, frozen=True, omit_defaults=False):
    name: Name
    scene: Label = ""
    paused: bool = False
    settings: Settings = Settings()
    tokens: Tokens = Tokens()
    session: Session = Session()
    meters: Annotated[tuple[Meter, ...], Meta(max_length=limits.METERS)] = ()
    characters: Annotated[tuple[Character, ...], Meta(max_length=limits.CHARACTERS)] = ()
    npcs: Annotated[tuple[Npc, ...], Meta(max_length=limits.CHARACTERS)] = ()
    turns: Annotated[tuple[Turn, ...], BOUNDED] = ()
    handouts: Annotated[tuple[Handout, ...], BOUNDED] = ()
    boundaries: Annotated[tuple[Boundary, ...], BOUNDED] = ()
    calls: Annotated[tuple[Call, ...], Meta(max_length=limits.CHARACTERS)] = ()
    teams: Annotated[tuple[Team, ...], Meta(max_length=1)] = ()
    offers: Annotated[tuple[Offer, ...], Meta(max_length=limits.METERS)] = ()
    drafts: Annotated[tuple[Draft, ...], BOUNDED] = ()
    playing: Annotated[tuple[Playing, ...], BOUNDED] = ()


def new_campaign(name: str, rules: Game = "both", die: Literal[10, 6] = 10) -> Campaign:
    # The Core Tag roll has no cap, so only a full Netghosts table starts with it.
    return Campaign(name=name, settings=Settings(rules=rules, die=die, dice_cap=rules == "netghosts"))
