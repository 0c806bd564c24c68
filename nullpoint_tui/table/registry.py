"""The table's commands. Dispatch, rights, help and completion all read this one registry."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from nullpoint_tui.errors import Refusal
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.state import Settings
from nullpoint_tui.words import Words

Handler = Callable[[Action, Words], None]
Topic = Literal["Rolls", "Runners", "Cards", "Table", "Opposition", "Words", "Seats", "Looking"]
Needs = Literal["runners", "cards"]


class Command(NamedTuple):
    name: str
    """One to three keywords."""
    usage: str
    summary: str
    topic: Topic
    gm: bool
    needs: Needs | None
    handler: Handler

    @property
    def synopsis(self) -> str:
        return f"{self.name} {self.usage}".strip()

    def suits(self, settings: Settings) -> bool:
        return {"runners": settings.has_runners, "cards": settings.has_cards, None: True}[self.needs]


COMMANDS: dict[str, Command] = {}


def command(
    name: str, usage: str, topic: Topic, *, gm: bool = False, needs: Needs | None = None
) -> Callable[[Handler], Handler]:
    """Registers a handler. The first paragraph of its docstring is its help."""

    def register(handler: Handler) -> Handler:
        summary = " ".join((handler.__doc__ or "").split("\n\n")[0].split())
        COMMANDS[name] = Command(name, usage, summary, topic, gm, needs, handler)
        return handler

    return register


def available(seat: Seat, settings: Settings) -> list[Command]:
    return [one for one in COMMANDS.values() if one.suits(settings) and (seat.gm or not one.gm)]


def _refuse_unfinished(words: Words, names: list[list[str]]) -> None:
    """Where the words begin commands of several keywords, says which keyword could come next."""
    word = words.peek()
    if rests := [name[1:] for name in names if name[0] == word and name[1:]]:
        words.skip()
        _refuse_unfinished(words, rests)
        words.expect(*dict.fromkeys(rest[0] for rest in rests))


def dispatch(act: Action, words: Words) -> None:
    """Runs the command at the cursor."""
    usable = {one.name: one for one in available(act.seat, act.view.settings)}
    found = words.maybe(COMMANDS, offer=usable)
    if not found:
        _refuse_unfinished(words, [name.split() for name in usable])
        raise Refusal(f"{words.missing('a command', usable)} `help` lists them.")
    if not found.suits(act.view.settings):
        raise Refusal(f"`{found.name}` needs {found.needs}, and this campaign's rules have none.")
    if found.gm:
        act.require_gm(f"use `{found.name}`")
    bare = words.done
    try:
        found.handler(act, words)
        words.end()
    except Refusal as refusal:
        if bare and str(refusal).startswith("Give "):
            raise Refusal(f"{refusal} Usage: {found.synopsis}") from refusal
        raise
