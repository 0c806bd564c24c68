"""Looking ahead by rehearsing a command: what could be typed next, and what a roll would be."""

from contextlib import suppress

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.registry import available
from nullpoint_tui.table.table import Table
from nullpoint_tui.table.views import see
from nullpoint_tui.text import fold, fold_name
from nullpoint_tui.words import Words, quote


def planned_roll(table: Table, seat: Seat, line: str) -> Roll | None:
    """The roll that the command would make, as far as the seat may know it. Its faces mean nothing."""
    act = table.rehearse(seat, Words(line))
    seen = act.entry and see(act.entry, seat)
    return seen.roll if seen else act.planned


def _is_plain(name: str) -> bool:
    """Whether the name reads the same without quotes."""
    return len(name.split()) <= 8 and all(letter.isalnum() or letter in " '-" for letter in name)


def completions(table: Table, seat: Seat, typed: str) -> list[tuple[str, str]]:
    """Each name that could come next, with the whole line that choosing it gives."""
    found: dict[str, str] = {}
    with suppress(Refusal):
        words = Words(typed)
        with suppress(Refusal):
            table.rehearse(seat, words)
        line = words.line + " " * typed.endswith(" ")
        for offset, names in words.offered:
            begun = line[offset:].lstrip()
            # At the very end, the last word is still being typed until a space or a + follows it.
            if not begun and line and line[-1] not in " +,":
                continue
            start = fold(begun.lstrip('"')) + " " * (begun.endswith(" "))
            for name in names:
                if name != "," and fold_name(name).startswith(start) and name not in found:
                    spelled = name if _is_plain(name) and not begun.startswith('"') else quote(name)
                    found[name] = f"{line[: len(line) - len(begun)]}{spelled} "
    return list(found.items())


def usage(table: Table, seat: Seat, typed: str) -> str:
    """The synopsis of the command being typed."""
    line = fold(typed) + " "
    begun = [one for one in available(seat, table.view(seat).settings) if line.startswith(one.name + " ")]
    return max(begun, key=lambda one: len(one.name)).synopsis if begun else ""
