"""The wizard's steps: their order, what is chosen in each, and what each still lacks."""

from typing import NamedTuple

from nullpoint_tui.rules.choices import Slot
from nullpoint_tui.rules.lifepath.build import DECISIONS, GROUPS, Lifepath
from nullpoint_tui.rules.lifepath.deck import SLOTS, writing_in
from nullpoint_tui.rules.record import Game
from nullpoint_tui.text import count, listing

_RUNNER = {
    **{str(key): title for key, title in DECISIONS.items()},
    "ratings": "Attributes and Skills",
    "static": "The Static",
    "gear": "Gear",
    "implants": "Cyberware",
    "contacts": "Contacts",
}
_TAMER = {
    "netghost": "Netghost card",
    "tamer": "Tamer card",
    "first": "Skill or Power 1",
    "second": "Skill or Power 2",
    "third": "Skill or Power 3",
    "fourth": "Skill or Power 4",
    "reserve": "Cards in play",
}
_LAST = {"name": "Name", "review": "Review"}
STEPS: dict[Game, dict[str, str]] = {
    "both": {**_RUNNER, "cards": "Tag cards", **_LAST},
    "nullpoint": {**_RUNNER, **_LAST},
    "netghosts": {**_TAMER, **_LAST},
}
"""Each step's key and title."""
SLOT_OF: dict[str, Slot] = {slot: slot for slot in SLOTS}


class Progress(NamedTuple):
    summary: str
    lacks: tuple[str, ...] = ()


def progress(path: Lifepath, step: str) -> Progress:
    choices = path.choices
    if step in DECISIONS or step == "name":
        chosen, title = getattr(choices, step), _RUNNER.get(step, "name")
        return Progress(chosen, () if chosen else (f"{'an' if title[0] in 'AIO' else 'a'} {title}",))
    if step in SLOT_OF:
        card = writing_in(choices, SLOT_OF[step])
        blank = card.tags.count("")
        return Progress(card.main, (f"{count(blank, 'Tag')} for {_TAMER[step]}",) if blank else ())
    match step:
        case "ratings":
            left = {title: path.points[group].left for group, title in GROUPS.items()}
            lacks = tuple(f"{count(n, f'{title} point')} spent" for title, n in left.items() if n)
            return Progress(f"{count(sum(left.values()), 'point')} left" if lacks else "all spent", lacks)
        case "static":
            wanted = {
                "a birth year": f"born {choices.born}" if choices.born else None,
                "a path": choices.path,
                "Brand or Specter": choices.registration,
            }
            lacks = tuple(
                what for what, chosen in list(wanted.items())[: 3 if path.resonance else 1] if not chosen
            )
            return Progress(", ".join(str(chosen) for chosen in wanted.values() if chosen), lacks)
        case "gear" | "implants":
            bought = getattr(choices, step)
            return Progress(f"{len(bought)} bought" if bought else "")
        case "contacts":
            short = path.contacts_due - len(choices.contacts)
            summary = f"{len(choices.contacts)} of {path.contacts_due}" if path.contacts_due else ""
            return Progress(summary, (count(short, "contact"),) if short else ())
        case "cards":
            return Progress(f"{len(choices.rewordings)} reworded" if choices.rewordings else "")
        case "reserve":
            waiting = [writing_in(choices, slot).main for slot in choices.reserve]
            return Progress(f"all but {listing(waiting)}" if all(waiting) else "")
    return Progress("")


def missing(path: Lifepath) -> list[str]:
    """What is needed before finishing."""
    return [lack for step in STEPS[path.game] for lack in progress(path, step).lacks]
