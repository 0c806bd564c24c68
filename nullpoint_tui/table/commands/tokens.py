"""The two pools of tokens."""

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.registry import command
from nullpoint_tui.text import because
from nullpoint_tui.words import Words


@command("tokens", "positive|negative +N|-N|=N [# reason]", "Table", gm=True)
def tokens(act: Action, words: Words) -> None:
    """Gain or spend tokens."""
    pool = words.expect("positive", "negative")
    held = getattr(act.state.tokens, pool)
    new = words.amount("the change in tokens", held)
    if new < 0:
        raise Refusal(f"The {pool.title()} pool holds {held}, and it never goes below 0.")
    if words.take(",") and words.at_number():
        raise Refusal("Write the number of tokens without a comma.")
    reason = words.reason()
    act.update(tokens=replace(act.state.tokens, **{pool: new}))
    act.record("tokens", f"{new - held:+} {pool.title()}, now {new}{because(reason)}")
