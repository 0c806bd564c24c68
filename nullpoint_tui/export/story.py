"""A game session's log, boiled down to its story."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.cells import cell_len

from nullpoint_tui.export import moments
from nullpoint_tui.export.document import Document, Line, Section, joined
from nullpoint_tui.export.luck import tally
from nullpoint_tui.export.rolls import Played, played
from nullpoint_tui.export.swings import meter_moves, token_swings
from nullpoint_tui.storage.backups import RESTORED
from nullpoint_tui.table.entry import Kind
from nullpoint_tui.table.reports import privacy
from nullpoint_tui.table.state import Campaign
from nullpoint_tui.table.views import Seen
from nullpoint_tui.text import count, listing

_EVENTS: set[Kind] = {"npc", "handout", "draw", "runner", "static", "funds", "whisper", "note"}
_MOST_EVENTS = 12
"""Of one kind in one scene."""
_MOST_QUOTED = 3
_SHORTEST_QUOTED = 6
_CLOSURE = " Closure Round. "


def story(newest_first: Sequence[Seen], view: Campaign, session: int, witness: str) -> Document:
    """`witness` says whose view of the game session this is."""
    entries = [seen for seen in reversed(newest_first) if not seen.undone and not seen.targets]
    rolls = {one.first.id: one for one in played(newest_first)}
    parts = [list(group) for _, group in groupby(entries, key=_SceneCounter())]
    scenes = [
        _scene(part, part[0].scene or _interval(index, len(parts)), rolls) for index, part in enumerate(parts)
    ]
    advances = tuple(_event(seen) for seen in entries if seen.kind == "advance")
    sections = [
        Section("At a glance", lines=tuple(_glance(entries, list(rolls.values()), view))),
        *scenes,
        Section("Advances", lines=advances),
        Section("Closure Round", lines=tuple(_closure(entries, view))),
    ]
    if all(section.blank for section in sections):
        sections = [Section("Nothing to tell yet", prose="Open a scene and roll some dice, then look again.")]
    days = dict.fromkeys(f"{seen.at.astimezone():%Y-%m-%d}" for seen in (*entries[:1], *entries[-1:]))
    under_way = view.session.running and view.session.number == session
    subtitle = joined(" to ".join(days), under_way and "still under way", witness)
    return Document(f"{view.name}: game session {session}", subtitle, tuple(sections))


class _SceneCounter:
    """Tells scenes apart even where two in a row have the same name."""

    def __init__(self) -> None:
        self._opened = 0

    def __call__(self, seen: Seen) -> tuple[int, str]:
        self._opened += seen.kind == "scene" and seen.text.startswith("opens")
        return self._opened, seen.scene


def _glance(entries: Sequence[Seen], rolls: Sequence[Played], view: Campaign) -> Iterator[Line]:
    if rolls:
        cast = Counter(
            one.final.character or one.first.who for one in sorted(rolls, key=lambda one: one.first.id)
        )
        by_each = listing(f"{times} by {name}" for name, times in cast.most_common())
        yield Line(label="Dice", text=f"{count(len(rolls), 'roll')}, {by_each}.")
    if best := moments.worth_telling(rolls):
        one, turn = best[0]
        where = f", in {one.first.scene}" if one.first.scene else ""
        yield Line(label="The moment", text=f"{moments.deed(one)}{where} ({turn.title}).")
    yield from token_swings(entries, with_reasons=False)
    luck = [
        f"{name} was {one.verdict}, winning {one.successes} of {one.rolls} "
        f"where the odds gave {float(one.expected):.1f}"
        for name, one in tally(rolls, view).players.items()
        if one.verdict.endswith("lucky")
    ]
    if luck:
        yield Line(label="Luck", text="; ".join(luck) + ".")


def _interval(index: int, parts: int) -> str:
    """The title of what happened outside any scene."""
    if parts == 1:
        return "At the table"
    return {0: "Before the first scene", parts - 1: "After the last scene"}.get(index, "Between scenes")


def _scene(entries: Sequence[Seen], title: str, rolls: dict[int, Played]) -> Section:
    here = [rolls[seen.id] for seen in entries if seen.id in rolls]
    timeline = {one.first.id: moments.told(one, turn) for one, turn in moments.worth_telling(here)}
    ordinary = [one for one in here if one.first.id not in timeline]
    # The longest remarks are the likeliest to be the story and not table talk.
    said = (seen for seen in entries if seen.kind == "say" and cell_len(seen.text) >= _SHORTEST_QUOTED)
    remarks = sorted(said, key=lambda seen: -len(seen.text))
    timeline |= {seen.id: Line(text=f"{seen.who}: “{seen.text}”") for seen in remarks[:_MOST_QUOTED]}
    kinds: Counter[Kind] = Counter()
    for seen in entries:
        # What a restore took back is still in the log, so the story says where it turned back.
        if seen.kind in _EVENTS or (seen.kind == "setting" and seen.text.startswith(RESTORED)):
            kinds[seen.kind] += 1
            if kinds[seen.kind] <= _MOST_EVENTS:
                timeline[seen.id] = _event(seen)
    lines = [line for _, line in sorted(timeline.items())]
    if untold := sum(max(0, times - _MOST_EVENTS) for times in kinds.values()):
        lines.append(Line(text=f"The log has {count(untold, 'more such entry', 'more such entries')}."))
    lines += [*moments.the_rest(ordinary), *token_swings(entries, with_reasons=True), *meter_moves(entries)]
    quiet = "It passed without a roll." if entries[0].scene and not lines else ""
    return Section(title, prose=quiet, lines=tuple(lines))


def _event(seen: Seen) -> Line:
    mark = f"({privacy(seen)}) " if seen.private else ""
    follows_name = seen.kind != "note" and seen.text[:1].islower()
    stop = "." * seen.text[-1:].isalnum()
    return Line(text=f"{mark}{seen.who}{' ' if follows_name else ': '}{seen.text}{stop}")


def _closure(entries: Sequence[Seen], view: Campaign) -> Iterator[Line]:
    names = "|".join(re.escape(character.name) for character in view.characters)
    for seen in entries:
        if seen.kind == "session" and _CLOSURE in seen.text:
            reports = seen.text.partition(_CLOSURE)[2].partition(" Expired unseen: ")[0]
            for report in re.split(rf"(?<=\.) (?=(?:{names}): )", reports):
                name, _, dice = report.partition(": ")
                yield Line(label=name, text=dice)
