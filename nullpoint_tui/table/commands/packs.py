"""The campaign's content packs."""

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.packs.shelf import pack_key
from nullpoint_tui.table.action import Action, Reply
from nullpoint_tui.table.entry import GMS
from nullpoint_tui.table.guards import read_name
from nullpoint_tui.table.registry import command
from nullpoint_tui.text import listing
from nullpoint_tui.words import Words


def _use(act: Action, packs: tuple[str, ...], told: str) -> None:
    act.update(settings=replace(act.state.settings, packs=packs))
    act.record("setting", told, audience=(GMS,))


@command("pack add", "NAME", "Table", gm=True)
def add(act: Action, words: Words) -> None:
    """Lay a content pack over the starter content and the packs before it."""
    name, packs = read_name(words, "the pack's name"), act.state.settings.packs
    if pack_key(name) in map(pack_key, packs):
        raise Refusal(f'The campaign already names "{name}". `pack reload` reads it again.')
    # A pack that is already broken must not stand in the way of another.
    before = act.table.load_content(packs).problems
    if problems := act.table.load_content((*packs, name)).problems[len(before) :]:
        raise Refusal(problems[0])
    _use(act, (*packs, name), f"adds the pack {name}.")


@command("pack remove", "NAME", "Table", gm=True)
def remove(act: Action, words: Words) -> None:
    """Stop using a pack. Finished characters keep all that it gave them."""
    packs = act.state.settings.packs
    name = words.pick(
        {spelled: one for one in packs for spelled in (pack_key(one), one)}, "one of this campaign's packs"
    )
    _use(act, tuple(one for one in packs if one != name), f"removes the pack {name}.")


def _listing(act: Action) -> Reply:
    packs, problems = act.state.settings.packs, act.content.problems
    named = (
        f"Over the starter content, in order: {listing(packs)}."
        if packs
        else "Only the starter content is in use."
    )
    return Reply("\n".join((named, *problems)), {"packs": list(packs), "problems": list(problems)})


@command("pack list", "", "Table", gm=True)
def list_packs(act: Action, words: Words) -> None:
    """List the campaign's packs, and the mistakes of any that could not be used."""
    act.reply = _listing(act)


@command("pack reload", "", "Table", gm=True)
def reload(act: Action, words: Words) -> None:
    """Read the packs again, after editing one."""

    def read_again() -> Reply:
        act.table.forget_content()
        reply = _listing(act)
        act.table.announce()
        return reply

    act.effect = read_again
