"""Making a character, step by step or all at once."""

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import ATTRIBUTES
from nullpoint_tui.rules.choices import Choices
from nullpoint_tui.rules.lifepath.build import Lifepath
from nullpoint_tui.rules.lifepath.chance import filled, rolled
from nullpoint_tui.rules.lifepath.differences import differences
from nullpoint_tui.rules.lifepath.steps import missing, progress
from nullpoint_tui.rules.record import drop, find, put
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.commands.arrivals import admit
from nullpoint_tui.table.drafting.draft import Drafting, drafting
from nullpoint_tui.table.drafting.edits import EDITS, Edit
from nullpoint_tui.table.drafting.options import options
from nullpoint_tui.table.guards import names_taken, read_name, require_packs
from nullpoint_tui.table.registry import COMMANDS, Handler, Needs, command, dispatch
from nullpoint_tui.table.state import Draft
from nullpoint_tui.table.wizard import page_of, page_text, wizard_page
from nullpoint_tui.text import listing
from nullpoint_tui.words import Words, quote


def _open(act: Action) -> Drafting:
    require_packs(act)
    return drafting(act.content, act.view, act.seat)


def _record(act: Action, text: str) -> None:
    act.record("lifepath", text, audience=(act.seat.name,), quiet=True)


def _keep(act: Action, before: Drafting, after: Drafting, about: str = "") -> None:
    """Saves the draft, and tells what changed in the step `about`, what that undid, and what is next."""
    said = ""
    if about:
        summary = progress(after.path, about).summary
        changes = differences(act.content.house, before.path.character, after.path.character)
        said = (
            ". ".join((f"{after.steps[about]}: {summary}" if summary else after.steps[about], *changes)) + "."
        )
    act.update(drafts=put(act.state.drafts, Draft(act.seat.name, after.step, after.path.choices)))
    _record(act, f"lifepath, {after.steps[about or after.step]}")
    page = page_text(page_of(after._replace(undone=[]))) if after.step != before.step or not about else ""
    act.reply.text = "\n".join(line for line in (said, *after.undone, page) if line)
    act.reply.data = {
        "said": said,
        "undoes": after.undone,
        "step": after.step,
        "missing": missing(after.path),
    }


def _step(draft: Drafting, words: Words) -> str:
    if words.at_number():
        return list(draft.steps)[words.number("the step", 1, len(draft.steps)) - 1]
    return words.pick({name: key for key, title in draft.steps.items() for name in (title, key)}, "a step")


@command("lifepath", "", "Runners")
def show_step(act: Action, words: Words) -> None:
    """List the options at your step of the lifepath, which makes a new character."""
    if not words.done:
        words.expect(*(name.split()[1] for name in COMMANDS if name.startswith("lifepath ")))
    page = wizard_page(act.content, act.view, act.seat)
    act.reply.text = page_text(page)
    act.reply.data = {
        "step": page.step,
        "options": [one._asdict() for one in page.options],
        "missing": page.missing,
    }


@command("lifepath pick", "NAME|NUMBER [TEXT]", "Runners")
def pick(act: Action, words: Words) -> None:
    """Take one of the options at your step."""
    draft = _open(act)
    offered = list(options(draft.path, draft.step))
    if not offered:
        raise Refusal("This step has nothing to pick yet. Go on with `lifepath next`.")
    if words.at_number():
        option = offered[words.number("the option", 1, len(offered)) - 1]
    else:
        named = {one.label: one for one in offered}
        named |= {short: named[full] for short, full in ATTRIBUTES.items() if full in named}
        option = words.pick(named, f"an option under {draft.steps[draft.step]}")
    answer = quote(words.rest(f"your answer after it ({option.asks})")) if option.asks else ""
    dispatch(act, Words(f"{option.command} {answer}"))


def _handler(edit: Edit) -> Handler:
    def choose(act: Action, words: Words) -> None:
        before = _open(act)
        if not edit.suits(before.path.game):
            raise Refusal(
                f"This campaign's rules ({before.path.game}) have no such choice. `lifepath` lists yours."
            )
        after = edit.apply(before, words)
        _keep(act, before, after, after.changed)

    choose.__doc__ = edit.summary
    return choose


def _needs(edit: Edit) -> Needs | None:
    return "cards" if not edit.suits("nullpoint") else None if edit.suits("netghosts") else "runners"


for _verb, _edit in EDITS.items():
    command(f"lifepath {_verb}", _edit.usage, "Runners", needs=_needs(_edit))(_handler(_edit))


def _move(act: Action, by: int, edge: str) -> None:
    draft = _open(act)
    keys = list(draft.steps)
    at = keys.index(draft.step) + by
    if not 0 <= at < len(keys):
        raise Refusal(edge)
    _keep(act, draft, draft.at(keys[at]))


@command("lifepath next", "", "Runners")
def next_step(act: Action, words: Words) -> None:
    """Go on to the next step."""
    _move(act, +1, "This is the last step. `lifepath finish` brings your character to the table.")


@command("lifepath back", "", "Runners")
def previous_step(act: Action, words: Words) -> None:
    """Go back a step. Your choices are kept."""
    _move(act, -1, "This is the first step.")


@command("lifepath step", "STEP", "Runners")
def go_to_step(act: Action, words: Words) -> None:
    """Go to any step, by its name or number."""
    draft = _open(act)
    _keep(act, draft, draft.at(_step(draft, words)))


@command("lifepath roll", "[STEP]", "Runners")
def roll_step(act: Action, words: Words) -> None:
    """Leave one step to the dice. Do it again for another result."""
    draft = _open(act)
    step = draft.step if words.done else _step(draft, words)
    _keep(act, draft, draft.at(step, rolled(draft.path, step, act.dice, names_taken(act.view))), step)


@command("lifepath random", "", "Runners")
def roll_the_rest(act: Action, words: Words) -> None:
    """Leave all that is still undecided to the dice, and go to the review."""
    draft = _open(act)
    path, undone = filled(draft.path, act.dice, names_taken(act.view))
    _keep(act, draft, draft._replace(undone=draft.undone + undone).at("review", path))


@command("lifepath finish", "", "Runners")
def finish(act: Action, words: Words) -> None:
    """Bring the finished character to the table."""
    draft = _open(act)
    if lacks := missing(draft.path):
        raise Refusal(f"Still needed: {listing(lacks)}. Choose, or leave them to `lifepath random`.")
    admit(act, draft.path.character, made_here=True)
    act.update(drafts=drop(act.state.drafts, Draft(act.seat.name)))


@command("lifepath discard", "", "Runners")
def discard(act: Action, words: Words) -> None:
    """Forget your half-made character."""
    draft = find(act.view.drafts, act.seat.name)
    if not draft:
        raise Refusal("You have no half-made character. `lifepath` starts one.")
    act.update(drafts=drop(act.state.drafts, draft))
    _record(act, "lifepath, discarded")
    act.reply.text = "Your choices are forgotten. `undo` brings them back."
    act.reply.data = {"said": act.reply.text, "undoes": []}


@command("runner random", "[NAME]", "Runners")
def random_runner(act: Action, words: Words) -> None:
    """Make a whole random runner, or Tamer, at once."""
    require_packs(act)
    blank = Choices(name="" if words.done else read_name(words, "a name"))
    path, _ = filled(Lifepath(act.content, act.view.settings.rules, blank), act.dice, names_taken(act.view))
    admit(act, path.character, made_here=True)
