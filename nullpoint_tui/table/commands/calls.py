"""The GM calls for a roll, and may go over the Tags proposed."""

from typing import Literal

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.record import by_name, drop, find, put
from nullpoint_tui.rules.roll import TagRef
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.entry import GMS
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.rolling import RollReader, maybe_tag, part_of
from nullpoint_tui.table.state import Call, Secrecy
from nullpoint_tui.text import because, listing
from nullpoint_tui.words import Words


def _called(act: Action, words: Words) -> list[Character]:
    active = [one for one in act.view.characters if not one.retired]
    groups = {one.seat: [one] for one in active if one.seat} | {one.name: [one] for one in active}
    groups["all"] = active
    called = words.pick(groups, "a character, a seat or all")
    while words.take(","):
        called = called + words.pick(groups, "a character or a seat")
    if not called:
        raise Refusal("There is nobody to call on yet. Make a character with `lifepath` or `runner random`.")
    return list(by_name(called).values())


def _read_call(act: Action, words: Words, character: Character) -> Call:
    kind: Literal["pool", "tags"] = words.expect("pool", "tags")
    flags: set[str | None] = set()

    def read_flag(words: Words) -> bool:
        flags.add(flag := words.take("hidden", "secret", "blind", "review"))
        return flag is not None

    reader = RollReader(act, character, kind).read(words, read_flag)
    if reader.request.difficulty is None:
        raise Refusal("Give the Difficulty, as in `vs 3`.")
    if reader.tags or reader.has_extras:
        raise Refusal("A call sets no dice, Tags or modifiers. Those go with the `answer`, or `call add`.")
    if "review" in flags and kind == "pool":
        raise Refusal("`review` is for going over Tags, and a pool roll has none.")
    secrecy: Secrecy = "blind" if "blind" in flags else "secret" if "secret" in flags else "open"
    wanted = Call(
        character.name,
        kind,
        reader.request.difficulty,
        "hidden" in flags,
        secrecy,
        reader.formula,
        words.comment,
    )
    return replace(wanted, review="wanted") if "review" in flags else wanted


@command(
    "call", "WHO|all pool [ATTR+Skill]|tags vs N [hidden] [secret|blind] [review] [# what]", "Rolls", gm=True
)
def call(act: Action, words: Words) -> None:
    """Call for a roll. `hidden` hides the Difficulty; `review` lets you go over the Tags first."""
    called = _called(act, words)
    wanted = _read_call(act, words, called[0])
    for character in called:
        if wanted.kind == "pool" and character.kind != "runner":
            raise Refusal(f"{character.name} is a Tamer, and cannot roll a pool.")
        act.update(calls=put(act.state.calls, replace(wanted, name=character.name)))
    is_open = wanted.secrecy == "open"
    what = wanted.formula or ("pool" if wanted.kind == "pool" else "Tag")
    what = what if is_open else f"{wanted.secrecy} {what}"
    # Those called in secret are not told who else was.
    named = is_open or len(called) == 1
    whom = listing(by_name(called))
    against = "?" if wanted.hidden else wanted.difficulty
    text = f"calls on {whom if named else 'you'} for a {what} roll vs {against}"
    text += because(wanted.attempt)
    aside = f"Difficulty {wanted.difficulty}. " * wanted.hidden + f"Called: {whom}." * (not named)
    audience = () if is_open else (GMS, *(one.seat.casefold() for one in called if one.seat))
    act.record("call", text, aside=aside and f"({aside.strip()})", audience=audience)


def _waiting(act: Action, words: Words) -> tuple[Call, Character]:
    waiting = words.pick(by_name(act.view.calls), "a character with a call waiting")
    if character := find(act.state.characters, waiting.name):
        return waiting, character
    raise Refusal(f"{waiting.name} is no longer at the table. Use `call cancel`.")


def tag_list(refs: tuple[TagRef, ...]) -> str:
    return listing(ref.tag for ref in refs) or "no Tags"


@command("call cancel", "[WHO]", "Rolls", gm=True)
def cancel(act: Action, words: Words) -> None:
    """Withdraw one call, or all of them."""
    if not act.state.calls:
        raise Refusal("No call is waiting.")
    one = None if words.done else words.pick(by_name(act.view.calls), "a character with a call waiting")
    act.update(calls=drop(act.state.calls, one) if one else ())
    act.record("call", f"withdrew {f'the call on {one.name}' if one else 'every call'}.", audience=(GMS,))


def _amend(act: Action, words: Words, *, add: bool) -> None:
    waiting, character = _waiting(act, words)
    if waiting.kind != "tags":
        raise Refusal("That call is for a pool, which has no Tags.")
    if not (ref := maybe_tag(words, character)):
        raise words.missing(f"one of {character.name}'s Tags")
    if not add and ref not in waiting.tags:
        raise Refusal(f"{ref.tag} is not among the Tags proposed.")
    tags = (*waiting.tags, ref) if add else tuple(other for other in waiting.tags if other != ref)
    part_of(character, tags)
    act.update(calls=put(act.state.calls, replace(waiting, tags=tags, review="proposed")))
    text = f"{'added' if add else 'struck'} {ref.tag} on {character.name}'s roll."
    act.record("call", text, audience=act.between(character))


@command("call strike", "WHO TAG", "Rolls", gm=True, needs="cards")
def strike(act: Action, words: Words) -> None:
    """Strike a Tag that a player proposed."""
    _amend(act, words, add=False)


@command("call add", "WHO TAG", "Rolls", gm=True, needs="cards")
def add(act: Action, words: Words) -> None:
    """Add one of the character's Tags, a negative one too, to a called roll."""
    _amend(act, words, add=True)


@command("call approve", "WHO", "Rolls", gm=True, needs="cards")
def approve(act: Action, words: Words) -> None:
    """Let the player roll the Tags as they now stand."""
    waiting, character = _waiting(act, words)
    if waiting.review != "proposed":
        raise Refusal(f"{character.name} has no proposal waiting.")
    act.update(calls=put(act.state.calls, replace(waiting, review="approved")))
    text = f"approved {tag_list(waiting.tags)} for {character.name}, who can now answer."
    act.record("call", text, audience=act.between(character))
