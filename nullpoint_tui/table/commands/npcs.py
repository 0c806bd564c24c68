"""The opposition: NPCs and enemies, hidden until the GM reveals them."""

from itertools import count

from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.opposition import Npc, QuickPool
from nullpoint_tui.rules.record import by_name, drop, find, put
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.commands.pacing import leave_turns, pass_turn_from
from nullpoint_tui.table.entry import GMS
from nullpoint_tui.table.lookup import owns, pick_npc
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.rolling import RollReader, throw
from nullpoint_tui.table.state import Meter, Turn
from nullpoint_tui.text import fold, listing, shorten
from nullpoint_tui.words import Words

_HOOK_CLOCK = 6


def _keep(act: Action, npc: Npc, text: str, *, told: bool = False) -> None:
    act.update(npcs=put(act.state.npcs, npc))
    act.record("npc", text, audience=() if told else (GMS,))


def _limit(npc: Npc, name: str, maximum: int) -> Meter:
    return Meter(name, 0, maximum, npc.name, npc=True, lifetime="campaign")


def _unused(act: Action, name: str) -> str:
    """The name or, where it is taken, the name with a number: a second guard is Guard 2."""
    numbered = (name if number == 1 else f"{shorten(name, limits.NAME - 5)} {number}" for number in count(1))
    return next(one for one in numbered if not find(act.state.npcs, one))


@command("npc add", "NAME | READY-MADE [named NAME] [# description]", "Opposition", gm=True)
def add(act: Action, words: Words) -> None:
    """Add a hidden NPC: a blank one, or a ready-made one from the packs."""
    words.offer(by_name(act.content.npcs))
    name = words.name("the NPC's name", "named")
    ready = find(act.content.npcs, name)
    name = _unused(
        act, words.name("the NPC's name") if words.take("named") else ready.name if ready else name
    )
    npc = Npc(name, words.comment)
    if ready:
        npc = Npc(name, npc.text or ready.text, tags=ready.tags, gimmicks=ready.gimmicks, pools=ready.pools)
        act.update(
            meters=(*act.state.meters, *(_limit(npc, limit.name, limit.maximum) for limit in ready.limits))
        )
    _keep(act, npc, f"readies {name}, hidden.")


@command("npc reveal", "NPC", "Opposition", gm=True)
def reveal(act: Action, words: Words) -> None:
    """Show the players an NPC with its Limits, Tags and Gimmicks. Your notes on it stay yours."""
    npc = pick_npc(act, words)
    if npc.revealed:
        raise Refusal(f"{npc.name} is already revealed.")
    _keep(
        act,
        replace(npc, revealed=True),
        f"reveals {npc.name}{f': {npc.text}' if npc.text else '.'}",
        told=True,
    )


@command("npc hide", "NPC", "Opposition", gm=True)
def hide(act: Action, words: Words) -> None:
    """Take an NPC out of the players' sight."""
    npc = pick_npc(act, words)
    if not npc.revealed:
        raise Refusal(f"{npc.name} is already hidden.")
    pass_turn_from(act, Turn(npc.name, npc=True))
    _keep(act, replace(npc, revealed=False), f"hides {npc.name}.")


@command("npc remove", "NPC", "Opposition", gm=True)
def remove(act: Action, words: Words) -> None:
    """Remove an NPC with its Limits."""
    npc = pick_npc(act, words)
    leave_turns(act, Turn(npc.name, npc=True))
    act.update(
        npcs=drop(act.state.npcs, npc),
        meters=tuple(meter for meter in act.state.meters if not owns((npc.name, True), meter)),
    )
    act.record("npc", f"removes {npc.name}.", audience=() if npc.revealed else (GMS,))


@command("npc limit", "NPC NAME N", "Opposition", gm=True)
def limit(act: Action, words: Words) -> None:
    """Give an NPC a Limit: a Meter that beats it when full."""
    npc = pick_npc(act, words)
    new = _limit(npc, words.name("the Limit's name", numbers=False), words.number("the Limit", 1, 99))
    old = next((meter for meter in act.state.meters if meter.key == new.key), new)
    act.update(meters=put(act.state.meters, replace(new, value=min(old.value, new.maximum))))
    _keep(act, npc, f"gives {npc.name} the Limit {new.name} {new.maximum}.")


@command("npc tag", "NPC TAG", "Opposition", gm=True, needs="cards")
def tag(act: Action, words: Words) -> None:
    """Give an NPC a Tag."""
    npc = pick_npc(act, words)
    name = words.name("the Tag")
    if fold(name) in map(fold, npc.tags):
        raise Refusal(f"{npc.name} already has the Tag {name}.")
    _keep(act, replace(npc, tags=(*npc.tags, name)), f"gives {npc.name} the Tag {name}.")


@command("npc gimmick", "NPC TEXT", "Opposition", gm=True)
def gimmick(act: Action, words: Words) -> None:
    """Give an NPC a Gimmick: a trick that the table applies."""
    npc = pick_npc(act, words)
    text = words.rest("the Gimmick")
    _keep(act, replace(npc, gimmicks=(*npc.gimmicks, text)), f"gives {npc.name} a Gimmick: {text}")


@command("npc pool", "NPC NAME DICE", "Opposition", gm=True, needs="runners")
def pool(act: Action, words: Words) -> None:
    """Give an NPC a quick pool."""
    npc = pick_npc(act, words)
    new = QuickPool(
        words.name("the pool's name", numbers=False), words.number("the pool's dice", 1, limits.DICE)
    )
    _keep(act, replace(npc, pools=put(npc.pools, new)), f"gives {npc.name} the pool {new.name} {new.dice}.")


@command("npc drop", "NPC TAG|POOL|GIMMICK-NUMBER", "Opposition", gm=True)
def drop_trait(act: Action, words: Words) -> None:
    """Take a Tag, a quick pool or a Gimmick (by its number) from an NPC."""
    npc = pick_npc(act, words)
    without = {name: replace(npc, tags=tuple(t for t in npc.tags if t != name)) for name in npc.tags}
    without |= {one.name: replace(npc, pools=drop(npc.pools, one)) for one in npc.pools}
    without |= {
        str(index + 1): replace(npc, gimmicks=npc.gimmicks[:index] + npc.gimmicks[index + 1 :])
        for index in range(len(npc.gimmicks))
    }
    _keep(
        act, words.pick(without, f"a Tag, a pool or a Gimmick's number of {npc.name}"), f"trims {npc.name}."
    )


@command("npc notes", "NPC [TEXT]", "Opposition", gm=True)
def notes(act: Action, words: Words) -> None:
    """Read or replace your notes on an NPC, which players never see."""
    npc = pick_npc(act, words)
    if not words.remainder:
        act.reply.text, act.reply.data = npc.notes or "No notes yet.", {"notes": npc.notes}
        return
    text = words.rest("the notes", limit=limits.PROSE, prose=True, optional=True)
    _keep(act, replace(npc, notes=text), f"changes the notes on {npc.name}.")


@command("npc roll", "NPC POOL vs N [# what]", "Opposition", gm=True, needs="runners")
def roll(act: Action, words: Words) -> None:
    """Roll one of an NPC's quick pools. A hidden NPC rolls in secret."""
    npc = pick_npc(act, words)
    quick = words.pick(by_name(npc.pools), f"one of {npc.name}'s quick pools")
    reader = RollReader(act, None, "pool")
    reader.request.count, reader.request.formula = quick.dice, quick.name
    thrown = throw(act, reader.read(words).plan(), reader.request.faces)
    act.record("roll", who=npc.name, roll=thrown, audience=() if npc.revealed else (GMS,))


@command("pull", "npc|clock HOOK", "Opposition", gm=True, needs="runners")
def pull(act: Action, words: Words) -> None:
    """Turn a runner's hook into a hidden NPC or a hidden clock."""
    shape = words.expect("npc", "clock")
    runners = [act.named] if act.named else act.state.characters
    hooks = {hook.name: (one, hook) for one in runners for hook in one.hooks}
    runner, hook = words.pick(hooks, "a hook on a runner's sheet")
    if len(holders := [one.name for one in runners if find(one.hooks, hook.name)]) > 1:
        raise Refusal(f"{listing(holders[:5])} each have that hook. Start with `as NAME` to say whose.")
    whose = f"{runner.name}'s {hook.kind}"
    if shape == "npc":
        # The hook's story is the runner's secret, so it goes in the notes, which a reveal does not show.
        npc = Npc(_unused(act, hook.name), notes=f"{whose}. {hook.text}".strip())
        _keep(act, npc, f"readies {npc.name}, {whose}, hidden.")
        return
    clock = Meter(hook.name, 0, _HOOK_CLOCK, runner.name, lifetime="campaign", hidden=True)
    if any(fold(meter.name) == hook.key and owns((runner.name, False), meter) for meter in act.state.meters):
        raise Refusal(f"{runner.name} already has a Meter {hook.name}.")
    act.update(meters=(*act.state.meters, clock))
    act.record(
        "meter", f"starts the hidden clock {hook.name} at 0/{_HOOK_CLOCK}, from {whose}.", audience=(GMS,)
    )
