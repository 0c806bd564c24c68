"""Scenes, game sessions with their phases and Closure Round, and the turn list."""

from itertools import pairwise

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules import cards
from nullpoint_tui.rules.dice import Cup
from nullpoint_tui.rules.notation import read_faces
from nullpoint_tui.rules.record import drop, put
from nullpoint_tui.rules.tags import DIE
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.entry import GMS
from nullpoint_tui.table.guards import read_name
from nullpoint_tui.table.lookup import pick_someone
from nullpoint_tui.table.overview import meter_label
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.state import PHASES, Lifetime, Session, Turn
from nullpoint_tui.table.views import is_open, is_revealed
from nullpoint_tui.text import listing
from nullpoint_tui.words import Words


def _end_scene(act: Action, *lifetimes: Lifetime) -> tuple[str, str]:
    """Clears what lasted only so long. Gives what everyone is told of it, and what only the GM is."""
    state = act.state
    expired = [meter for meter in state.meters if meter.lifetime in lifetimes]
    act.update(
        scene="",
        meters=tuple(meter for meter in state.meters if meter.lifetime not in lifetimes),
        characters=tuple(cards.after_scene(character) for character in state.characters),
        offers=tuple(offer for offer in state.offers if offer.kind != "excess"),
        calls=(),
        teams=(),
        turns=(),
    )
    told = listing(meter_label(meter) for meter in expired if is_open(state, meter))
    untold = listing(meter_label(meter) for meter in expired if not is_open(state, meter))
    return told and f" Expired: {told}.", untold and f"Expired unseen: {untold}."


@command("scene", "NAME | end", "Table", gm=True)
def scene(act: Action, words: Words) -> None:
    """Start a scene, or end this one. Either way scene Meters, calls, turns, evolutions and Allies end."""
    ending, old = words.take_last("end"), act.state.scene
    name = "" if ending else read_name(words, "the scene's name")
    if ending and not old:
        raise Refusal("No scene is under way. Start one with `scene NAME`.")
    told, aside = _end_scene(act, "scene")
    if ending:
        act.record("scene", f"ends the scene {old}.{told}", aside=aside, scene=old)
    else:
        act.update(scene=name, session=replace(act.state.session, running=True))
        act.record("scene", f"opens the scene {name}.{told}", aside=aside)


@command("session start", "", "Table", gm=True)
def start_session(act: Action, words: Words) -> None:
    """Start the next game session. Opening a scene does so too."""
    session = act.state.session
    if session.running:
        raise Refusal(f"Game session {session.number} is under way. End it with `session end`.")
    act.update(session=replace(session, running=True))
    act.record("session", f"starts game session {session.number}.")


@command("session end", "[faces N...]", "Table", gm=True)
def end_session(act: Action, words: Words) -> None:
    """End the game session: run the Closure Round, clear its Meters, and write the recaps."""
    cup = Cup(act.dice, read_faces(words) if words.take("faces") else None)
    number, last_scene = act.state.session.number, act.state.scene
    told, aside = _end_scene(act, "scene", "session")
    closure = _closure_round(act, cup) if act.state.settings.has_cards else ""
    cup.finish()
    act.update(session=Session(number + 1))
    act.record("session", f"ends game session {number}.{told}{closure}", aside=aside, scene=last_scene)


def _closure_round(act: Action, cup: Cup) -> str:
    reports = []
    for character in act.state.characters:
        if character.retired or not (marked := cards.with_potential(character)):
            continue
        faces = cup.throw(len(marked), DIE)
        closed = cards.close_potential(character, faces)
        act.save(closed)
        dice = ", ".join(
            f"{ref.tag} {face} ({'+1 experience' if face >= cards.CLOSURE_FROM else 'stays marked'})"
            for ref, face in zip(marked, faces, strict=True)
        )
        ready = listing(card.name for card in closed.cards if card.experience >= cards.EXPERIENCE_TRACK)
        reports.append(f"{character.name}: {dice}.{ready and f' Ready to advance: {ready}.'}")
    return f" Closure Round. {' '.join(reports)}" if reports else ""


@command("phase", "[setup|adventure|showdown|cleanup|social]", "Table", gm=True)
def phase(act: Action, words: Words) -> None:
    """Move the game session to its next phase, or to the one named."""
    session = act.state.session
    words.offer(PHASES)
    if not words.done:
        chosen = words.pick({name: name for name in PHASES}, listing(PHASES, "or"))
    elif session.phase == PHASES[-1]:
        raise Refusal(f"{session.phase} is the last phase. Name another, or use `session end`.")
    else:
        chosen = PHASES[PHASES.index(session.phase) + 1]
    act.update(session=replace(session, phase=chosen, running=True))
    act.record("session", f"moves to the {chosen} phase.")


def _in_sight(act: Action, turn: Turn) -> bool:
    return not turn.npc or is_revealed(act.state, turn.name)


def _record_turn(act: Action, turn: Turn, text: str) -> None:
    act.record("turn", text, audience=() if _in_sight(act, turn) else (GMS,))


def _pick_turn(act: Action, words: Words) -> Turn:
    wanted = Turn(*pick_someone(act, words))
    if found := next((turn for turn in act.state.turns if turn.key == wanted.key), None):
        return found
    raise Refusal(f"{wanted.name} is not on the turn list. Use `turn add`.")


@command("turn add", "WHO|all", "Table", gm=True)
def add_turn(act: Action, words: Words) -> None:
    """Put a character or an NPC on the turn list, or all the party and the revealed NPCs."""
    if words.take_last("all"):
        everyone = [Turn(one.name) for one in act.state.characters if not one.retired]
        new = everyone + [Turn(npc.name, npc=True) for npc in act.state.npcs if npc.revealed]
    else:
        new = [Turn(*pick_someone(act, words))]
    listed = {turn.key for turn in act.state.turns}
    if not (new := [turn for turn in new if turn.key not in listed]):
        raise Refusal("There is nobody new to put on the turn list.")
    act.update(turns=(*act.state.turns, *new))
    _record_turn(act, new[0], f"adds {listing(turn.name for turn in new)} to the turn list.")


@command("turn", "[WHO]", "Table", gm=True)
def next_turn(act: Action, words: Words) -> None:
    """Pass the turn to the next on the list, or to anyone on it. A hidden NPC waits until it is revealed."""
    order = [turn for turn in act.state.turns if _in_sight(act, turn)]
    if not order:
        raise Refusal("The turn list is empty. Fill it with `turn add all`.")
    if words.take_last("next") or words.done:
        now = next((index for index, turn in enumerate(order) if turn.current), -1)
        chosen = order[(now + 1) % len(order)]
    elif (chosen := _pick_turn(act, words)) not in order:
        raise Refusal(f"{chosen.name} is hidden. Reveal it first, with `npc reveal`.")
    act.update(turns=tuple(replace(turn, current=turn is chosen) for turn in act.state.turns))
    act.record("turn", f"gives the turn to {chosen.name}.")


@command("turn up", "WHO", "Table", gm=True)
def raise_turn(act: Action, words: Words) -> None:
    """Move someone one place up the turn list."""
    turn = _pick_turn(act, words)
    turns = list(act.state.turns)
    if not (place := turns.index(turn)):
        raise Refusal(f"{turn.name} is first already.")
    turns[place - 1 : place + 1] = turn, turns[place - 1]
    act.update(turns=tuple(turns))
    act.record("turn", f"moves {turn.name} up the turn list.", audience=(GMS,))


def pass_turn_from(act: Action, leaving: Turn) -> None:
    """If it is their turn, it passes on, or the round would start again once they are gone."""
    order = [turn for turn in act.state.turns if _in_sight(act, turn)]
    turns = act.state.turns
    for turn, following in pairwise(order + order[:1]):
        if turn.key == leaving.key and turn.current:
            turns = put(put(turns, replace(following, current=True)), replace(turn, current=False))
    act.update(turns=turns)


def leave_turns(act: Action, leaving: Turn) -> None:
    pass_turn_from(act, leaving)
    act.update(turns=drop(act.state.turns, leaving))


@command("turn remove", "WHO|all", "Table", gm=True)
def remove_turn(act: Action, words: Words) -> None:
    """Take someone off the turn list, or clear it."""
    if words.take_last("all"):
        act.update(turns=())
        act.record("turn", "clears the turn list.")
        return
    turn = _pick_turn(act, words)
    leave_turns(act, turn)
    _record_turn(act, turn, f"takes {turn.name} off the turn list.")
