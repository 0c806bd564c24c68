"""The GM calls for a roll, may go over the Tags proposed, and the player answers."""

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.notation import read_difficulty
from nullpoint_tui.rules.record import by_name, drop, find, put
from nullpoint_tui.rules.roll import TagRef
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.entry import GMS
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.rolling import RollReader, maybe_tag, part_of, require_kind, throw
from nullpoint_tui.table.settling import record_roll
from nullpoint_tui.table.state import Call, Secrecy
from nullpoint_tui.text import listing
from nullpoint_tui.words import Words


def _called(act: Action, words: Words) -> list[Character]:
    active = [one for one in act.view.characters if not one.retired]
    groups = {one.seat: [one] for one in active} | {one.name: [one] for one in active} | {"all": active}
    called = words.pick(groups, "a character, a seat or all")
    while words.take(","):
        called = called + words.pick(groups, "a character or a seat")
    if not called:
        raise Refusal("There is nobody to call on yet. Make a character with `lifepath` or `runner random`.")
    return list(by_name(called).values())


@command(
    "call", "WHO|all pool [ATTR+Skill]|tags vs N [hidden] [secret|blind] [review] [# what]", "Rolls", gm=True
)
def call(act: Action, words: Words) -> None:
    """Call for a roll. `hidden` hides the Difficulty; `review` lets you go over the Tags first."""
    called = _called(act, words)
    kind = words.expect("pool", "tags")
    require_kind(act, kind)
    formula = ""
    if kind == "pool" and words.peek() != "vs":
        words.offer(skill.name for skill in act.content.skills)
        formula = (
            RollReader(act, called[0], "pool").read(Words(words.name("`vs N`", "vs", numbers=False))).formula
        )
    words.expect("vs")
    difficulty = read_difficulty(words, kind)
    secrecy: Secrecy = "open"
    flags = set()
    while flag := words.take("hidden", "secret", "blind", "review"):
        flags.add(flag)
        secrecy = "blind" if "blind" in flags else "secret" if "secret" in flags else "open"
    if "review" in flags and kind == "pool":
        raise Refusal("`review` is for going over Tags, and a pool roll has none.")
    for character in called:
        if kind == "pool" and character.kind != "runner":
            raise Refusal(f"{character.name} is a Tamer, and cannot roll a pool.")
        waiting = Call(character.name, kind, difficulty, "hidden" in flags, secrecy, formula, words.comment)
        act.update(
            calls=put(act.state.calls, replace(waiting, review="wanted") if "review" in flags else waiting)
        )
    what = (
        f"{'' if secrecy == 'open' else secrecy + ' '}{formula or ('pool' if kind == 'pool' else 'Tag')} roll"
    )
    # Those called in secret are not told who else was.
    whom = listing(one.name for one in called) if secrecy == "open" or len(called) == 1 else "you"
    text = f"calls on {whom} for a {what} vs {'?' if 'hidden' in flags else difficulty}"
    asides = [
        f"Difficulty {difficulty}." * ("hidden" in flags),
        f"Called: {listing(by_name(called))}." * (whom == "you"),
    ]
    audience = () if secrecy == "open" else (GMS, *(one.seat.casefold() for one in called if one.seat))
    text += f": {words.comment}" if words.comment else "."
    act.record("call", text, aside=" ".join(filter(None, asides)), audience=audience)


def _waiting(act: Action, words: Words) -> tuple[Call, Character]:
    waiting = words.pick(by_name(act.view.calls), "a character with a call waiting")
    if character := find(act.state.characters, waiting.name):
        return waiting, character
    raise Refusal(f"{waiting.name} is no longer at the table. Use `call cancel`.")


def _tag_list(refs: tuple[TagRef, ...]) -> str:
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
    text = f"approved {_tag_list(waiting.tags)} for {character.name}, who can now answer."
    act.record("call", text, audience=act.between(character))


@command("answer", "[ATTR+Skill | TAG, TAG...] [dare] [faces N...]", "Rolls")
def answer(act: Action, words: Words) -> None:
    """Make the roll that the GM called for. Where the GM wants to see the Tags first, this proposes them."""
    character = act.character()
    waiting = find(act.state.calls, character.name)
    if not waiting:
        raise Refusal(f"The GM has not called on {character.name} for a roll.")
    reader = RollReader(act, character, waiting.kind).read(Words(waiting.formula)).read(words)
    request = reader.request
    if request.difficulty is not None:
        raise Refusal("The call sets the Difficulty. Leave out `vs`.")
    if request.dare and waiting.hidden:
        raise Refusal("A Dare needs a Difficulty that you can see.")
    if waiting.review != "none" and request.count is not None:
        raise Refusal("The GM wants to see your Tags. Name them in place of a number.")
    if waiting.review in ("wanted", "proposed"):
        if waiting.review == "proposed" and not reader.tags:
            raise Refusal("The GM is still going over your Tags.")
        part_of(character, reader.tags)
        proposal = replace(waiting, tags=tuple(reader.tags), review="proposed")
        act.update(calls=put(act.state.calls, proposal))
        act.record(
            "call",
            f"proposes {_tag_list(proposal.tags)}.",
            who=character.name,
            audience=act.between(character),
        )
        return
    if waiting.review == "approved":
        if reader.tags and set(reader.tags) != set(waiting.tags):
            raise Refusal(f"The GM approved {_tag_list(waiting.tags)}. A plain `answer` rolls those.")
        reader.tags = list(waiting.tags)
    request.difficulty, request.attempt = waiting.difficulty, request.attempt or waiting.attempt
    act.named = character
    roll = throw(act, reader.paid_for(reader.plan()), request.faces)
    act.update(calls=drop(act.state.calls, waiting))
    record_roll(act, roll, waiting.secrecy, hides_difficulty=waiting.hidden)
