"""The bottom line: the keys that apply, each of which can be clicked."""

from collections.abc import Callable

from textual.geometry import Region

from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.spans import Line, accent, dim, fit, on, width_of

Target = tuple[Region, Callable[[], object]]


def hint_line(keys: list[Key], width: int, y: int) -> tuple[Line, list[Target]]:
    """As many keys as fit. The command bar and help, which lead to the rest, always do."""
    labelled = [(key, accent(f" {key.symbol}") + dim(f" {key.brief} ")) for key in keys]
    room = width - sum(width_of(text) for key, text in labelled if key.names in (":", "?"))
    line: Line = ()
    targets = []
    for key, text in sorted(labelled, key=lambda pair: pair[0].names in (":", "?")):
        if key.names in (":", "?"):
            line = fit(line, max(room, width_of(line)))
        elif width_of(line + text) > room:
            continue
        targets.append((Region(width_of(line), y, width_of(text), 1), key.run))
        line += text
    return on("bar", fit(line, width)), targets
