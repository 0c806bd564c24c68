"""The table commands that give documents. Each answers with a job, and none writes a file."""

from typing import TYPE_CHECKING

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import by_name
from nullpoint_tui.storage.naming import slug
from nullpoint_tui.table.action import Action, Reply
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.state import Campaign
from nullpoint_tui.words import Words

if TYPE_CHECKING:
    from nullpoint_tui.export.formats import Format, Paper


def chosen_session(view: Campaign, number: int | None) -> int:
    if number and number > view.session.number:
        raise Refusal(f"There is no game session {number} yet. The latest is {view.session.latest}.")
    return number or view.session.latest


def _read_session(act: Action, words: Words) -> int:
    named = words.take("session") or words.at_number()
    return chosen_session(act.view, words.number("a game session's number", 1) if named else None)


def _read_options(words: Words) -> tuple["Format", "Paper | None"]:
    from nullpoint_tui.export.formats import FORMATS, PAPERS

    form, paper = words.take(*FORMATS), words.take(*PAPERS)
    return form or words.take(*FORMATS) or ("pdf" if paper else "text"), paper


@command("sheet", "[RUNNER] [text|pdf|html|md|toml] [a4|letter]", "Looking")
def sheet(act: Action, words: Words) -> None:
    """A character's sheet as text, or as a file to print or to carry to another campaign.
    Over SSH: `ssh SEAT@HOST sheet pdf > sheet.pdf`."""
    from nullpoint_tui.export.formats import export_sheet

    # Keywords are tried first, so that a character named Pdf cannot stand in for everybody's own.
    start = words.position
    words.offer(by_name(act.view.characters))
    form, paper = _read_options(words)
    if words.done:
        name = (act.named or act.character()).name
        character = by_name(act.view.characters)[name]
    else:
        words.position = start
        character = words.pick(by_name(act.view.characters), "a character here, or a format such as pdf")
        form, paper = _read_options(words)

    def draw() -> Reply:
        data, warning = export_sheet(act.table, act.seat, act.view, character, form, paper)
        if form == "text":
            text = data.decode().rstrip()
            return Reply(text, {"name": character.name, "text": text})
        file = f"{slug(f'{character.name} sheet')}.{form}"
        return Reply(warning, {"name": character.name, "file": file, "warning": warning}, file=(file, data))

    act.reply.job = draw


@command("recap", "[SESSION] [md]", "Looking")
def recap(act: Action, words: Words) -> None:
    """The story of a game session as you saw it, by scene. With `md`, as a Markdown file."""
    early = words.take("md")
    session = _read_session(act, words)
    as_file = early or words.take("md")

    def tell() -> Reply:
        from nullpoint_tui.export.linear import markdown, plain_text
        from nullpoint_tui.export.recap import recap_for

        document = recap_for(act.table, act.seat, session)
        if as_file:
            file = f"recap-{session}.md"
            return Reply("", {"session": session, "file": file}, file=(file, markdown(document).encode()))
        text = plain_text(document).rstrip()
        return Reply(text, {"session": session, "text": text})

    act.reply.job = tell


@command("luck", "[SESSION|all]", "Looking")
def luck(act: Action, words: Words) -> None:
    """Each player's successes against the exact odds of the very rolls that they made."""
    session = 0 if words.take("all") else _read_session(act, words)

    def weigh() -> Reply:
        from nullpoint_tui.export.luck import luck_json, luck_text, tally
        from nullpoint_tui.export.rolls import played
        from nullpoint_tui.table import history

        entries = history.search(act.table.store, act.seat, history.Search(session=session))
        found = tally(played(entries), act.view)
        return Reply(luck_text(found, session), luck_json(found, session))

    act.reply.job = weigh
