"""What can follow a roll: marking Potential, a nudge, a reveal."""

from collections.abc import Callable, Iterator
from itertools import islice, takewhile

from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules import cards
from nullpoint_tui.rules.record import drop, find
from nullpoint_tui.rules.roll import Roll, TagRef
from nullpoint_tui.rules.tags import DIE
from nullpoint_tui.table import changes
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.commands.deck import spend_energy
from nullpoint_tui.table.commands.static import pay_burn
from nullpoint_tui.table.entry import Entry
from nullpoint_tui.table.history import with_standing
from nullpoint_tui.table.lookup import read_entry_number
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.settling import resettle, settle, waiting_text
from nullpoint_tui.table.views import may_see
from nullpoint_tui.text import listing
from nullpoint_tui.words import Words


def _recent_rolls(
    act: Action, wanted: Callable[[Entry, Roll], bool], *, this_scene: bool = False
) -> Iterator[tuple[Entry, Roll, list[Entry]]]:
    """Standing rolls, newest first, each with the standing entries that follow it, newest first."""
    followers: dict[int, list[Entry]] = {}
    for entry, undone in islice(with_standing(act.table.store.backward()), limits.LOOK_BACK):
        if undone or entry.targets:
            continue
        if this_scene and (entry.kind == "scene" or entry.session < act.state.session.number):
            return
        if entry.follows:
            followers.setdefault(entry.follows, []).append(entry)
        elif entry.kind == "roll" and entry.roll and wanted(entry, entry.roll):
            yield entry, entry.roll, followers.get(entry.id, [])


@command("mark", "TAG[, TAG...] | all | none", "Rolls", needs="cards")
def mark(act: Action, words: Words) -> None:
    """Mark the Potential that your last Tag roll offers."""
    character = act.character()
    offer = next(
        (o for o in reversed(act.view.offers) if o.kind == "potential" and o.character == character.name),
        None,
    )
    if not offer:
        raise Refusal(
            f"{character.name} has no Potential to mark. It comes of a Double Infinite, or Power 0 or less."
        )
    chosen: list[TagRef] = []
    if (every := words.take_last("all", "none")) == "all":
        chosen = list(offer.tags)
    names = {ref.tag: ref for ref in offer.tags} | {f"{ref.card}/{ref.tag}": ref for ref in offer.tags}
    while not every and not (chosen and words.done):
        chosen.append(words.pick(names, f"one of {listing((ref.tag for ref in offer.tags), 'or')}"))
        words.take(",")
    chosen = list(dict.fromkeys(chosen))
    if len(chosen) > offer.amount:
        raise Refusal("This roll marks one Tag only. A Double Infinite marks any number.")
    if gone := [ref.tag for ref in chosen if not cards.find_tag(character, ref)]:
        raise Refusal(f"{listing(gone)} has left the card since the roll. Mark another Tag, or `mark none`.")
    act.save(cards.with_boxes(character, chosen, potential=True))
    act.update(offers=drop(act.state.offers, offer))
    text = f"marked Potential on {listing(ref.tag for ref in chosen)}." if chosen else "marked no Potential."
    act.record("potential", text, who=character.name, follows=offer.entry)


@command("nudge", "FACE [up|down]", "Rolls", needs="cards")
def nudge(act: Action, words: Words) -> None:
    """Spend 1 Energy to move one die of your last Tag roll by 1. The roll is settled afresh."""
    character = act.character()

    def is_own(entry: Entry, roll: Roll) -> bool:
        return (
            character.name in (roll.character, *(part.character for part in roll.parts))
            and roll.kind == "tags"
        )

    def is_known(entry: Entry, followers: list[Entry]) -> bool:
        return any(may_see(one, act.seat) for one in (entry, *followers))

    rolls = _recent_rolls(act, is_own, this_scene=True)
    if not (found := next((one for one in rolls if is_known(one[0], one[2])), None)):
        raise Refusal(f"{character.name} has made no Tag roll in this scene.")
    entry, _, followers = found
    shown = next(one for one in (*followers, entry) if one.roll)
    if shown.audience or not shown.roll:
        raise Refusal("A secret roll can be nudged once the GM has revealed it.")
    face = words.number("the face to nudge", 1, DIE)
    new_face = face - 1 if words.take("up", "down") == "down" else face + 1
    if face not in shown.roll.faces:
        raise Refusal(
            f"The roll has no {face}: it shows {' '.join(map(str, shown.roll.faces)) or 'no dice'}."
        )
    if not 1 <= new_face <= DIE:
        raise Refusal(f"A d{DIE} has no {new_face}.")
    faces = list(shown.roll.faces)
    faces[faces.index(face)] = new_face
    nudged = replace(shown.roll, faces=tuple(faces))
    spend_energy(act, cards.NUDGE_COST, "A nudge")
    # An earlier nudge has already taken back the marks that came before it.
    for follower in takewhile(lambda one: one.kind != "nudge", followers):
        if follower.kind == "potential":
            act.state = changes.apply(
                act.state, changes.inverse(c for c in follower.changes if c.path[0] != "offers")
            )
    resettle(act, shown.roll, nudged, entry.id)
    if any(follower.kind == "meter" for follower in followers):
        act.update(offers=tuple(o for o in act.state.offers if (o.kind, o.entry) != ("excess", entry.id)))
    text = (
        f"Nudged a {face} to {new_face} for {cards.NUDGE_COST} Energy. {waiting_text(act, entry.id)}".strip()
    )
    act.record(
        "nudge", text, who=entry.who, roll=nudged, follows=entry.id, hides_difficulty=shown.hides_difficulty
    )


def _catch_up(act: Action, roll: Roll, entry: int) -> str:
    """Does to the table what a secret roll held back, and tells what the roll's own line does not."""
    roller = find(act.state.characters, roll.character)
    if roll.character and not roller and (roll.kind == "tags" or roll.effect):
        raise Refusal(f"{roll.character}, who made that roll, is no longer at the table under that name.")
    settle(act, roll, entry)
    if not (roller and roll.effect):
        return ""
    if not (effect := find(act.content.effects, roll.effect)):
        raise Refusal(f"{roll.effect} is in none of the packs now, so its burn is unknown. See `pack list`.")
    return pay_burn(act, roller, effect)


@command("reveal", "[ENTRY]", "Rolls", gm=True)
def reveal(act: Action, words: Words) -> None:
    """Show everyone a secret or blind roll, or a hidden Difficulty: the latest, or one by its number."""
    number = read_entry_number(words)

    def is_secret(entry: Entry, roll: Roll) -> bool:
        return bool(entry.audience or entry.hides_difficulty) and number in (0, entry.id)

    for entry, roll, followers in _recent_rolls(act, is_secret):
        if any(follower.kind == "reveal" for follower in followers):
            continue
        roll = next((follower.roll for follower in followers if follower.roll), roll)
        news = _catch_up(act, roll, entry.id) if entry.audience else ""
        text = " ".join(filter(None, ("Revealed by the GM.", news, waiting_text(act, entry.id))))
        act.record("reveal", text, who=entry.who, roll=roll, follows=entry.id)
        return
    raise Refusal(f"There is no such roll waiting to be revealed in the last {limits.LOOK_BACK:,} entries.")
