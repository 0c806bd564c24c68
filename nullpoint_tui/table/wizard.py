"""The lifepath wizard as data. The screen draws it and line mode prints it; neither holds a rule.

A reply to a `lifepath` command has the next page in its text, for line mode. A screen that draws the page
itself wants `reply.data["said"]` and `reply.data["undoes"]` instead.
"""

from typing import NamedTuple

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.content import Content
from nullpoint_tui.rules.lifepath.build import DECISIONS
from nullpoint_tui.rules.lifepath.differences import differences
from nullpoint_tui.rules.lifepath.steps import missing, progress
from nullpoint_tui.table.drafting.draft import Drafting, drafting
from nullpoint_tui.table.drafting.edits import EDITS
from nullpoint_tui.table.drafting.options import Option, options, prompt
from nullpoint_tui.table.guards import PACK_TROUBLE
from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.state import Campaign
from nullpoint_tui.text import listing, money
from nullpoint_tui.words import Words

__all__ = ["Option", "Page", "PageStep", "page_of", "page_text", "preview", "wizard_page"]


class PageStep(NamedTuple):
    key: str
    title: str
    summary: str
    done: bool


class Page(NamedTuple):
    steps: tuple[PageStep, ...]
    step: str
    prompt: str
    options: tuple[Option, ...]
    """It can be empty: there are no Tags to reword before any card is dealt."""
    character: Character
    missing: tuple[str, ...]


def wizard_page(content: Content, view: Campaign, seat: Seat) -> Page:
    """Where the seat stands in the wizard. A seat with no draft is at the first step."""
    return page_of(drafting(content, view, seat))


def page_of(draft: Drafting) -> Page:
    path, lacks = draft.path, tuple(missing(draft.path))
    # A step that asks for nothing is done once there is a character for it to apply to.
    formed = len(path.entries) == len(DECISIONS) or not lacks
    steps = []
    for key, title in draft.steps.items():
        state = progress(path, key)
        done = not lacks if key == "review" else not state.lacks and (formed or bool(state.summary))
        steps.append(PageStep(key, title, state.summary, done))
    asked = PACK_TROUBLE if path.content.problems else " ".join((*draft.undone, prompt(path, draft.step)))
    return Page(tuple(steps), draft.step, asked, tuple(options(path, draft.step)), path.character, lacks)


def preview(content: Content, view: Campaign, seat: Seat, option: Option) -> tuple[Character, list[str]]:
    """The character if the option were chosen, and what that changes and undoes, a phrase each.

    An option that is barred, asks for text or rolls dice changes nothing here.
    """
    before = drafting(content, view, seat)._replace(undone=[])
    words = Words(option.command.removeprefix("lifepath "))
    verb = words.take(*EDITS)
    if not verb or option.asks or option.barred:
        return before.path.character, []
    try:
        after = EDITS[verb].apply(before, words)
    except Refusal:
        # The option is from a page that has since changed.
        return before.path.character, []
    character = after.path.character
    return character, differences(content.house, before.path.character, character) + after.undone


def _review(page: Page) -> list[str]:
    runner = page.character
    ratings = (*runner.attributes.items(), *runner.skills.items())
    in_full = {
        "ratings": ", ".join(f"{name} {rating}" for name, rating in ratings),
        "gear": listing([*(item.name for item in runner.gear), money(runner.funds)]),
        "implants": listing(item.name for item in runner.implants),
        "contacts": listing(hook.name for hook in runner.hooks if hook.kind == "contact"),
    }
    return [f"{step.title}: {text}." for step in page.steps if (text := in_full.get(step.key, step.summary))]


def page_text(page: Page) -> str:
    """The page in whole sentences, with nothing told by layout, for a screen reader."""
    at = [step.key for step in page.steps].index(page.step)
    lines, heading = [f"Step {at + 1} of {len(page.steps)}: {page.steps[at].title}. {page.prompt}"], ""
    if page.step == "review":
        lines += _review(page)
    shared_bars: set[str] = set()
    for number, option in enumerate(page.options, 1):
        if option.heading and option.heading != heading:
            lines.append(f"{option.heading}:")
        heading = option.heading
        title = ", ".join(part for part in (option.label, option.note, "chosen" * option.picked) if part)
        gives = f"Gives {option.gives}." if option.gives and not option.barred else ""
        barred = "Barred." if option.barred in shared_bars else f"Barred: {option.barred}"
        shared_bars.add(option.barred)
        how = f"Type `lifepath pick {number}` and your answer." if option.asks else ""
        parts = (f"{number}. {title}.", option.text, gives, barred if option.barred else how)
        lines.append(" ".join(part for part in parts if part))
    lines.append("Use `lifepath pick NUMBER`, `lifepath roll`, `lifepath next` or `lifepath back`.")
    return "\n".join(lines)
