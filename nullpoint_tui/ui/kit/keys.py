"""A key, what it does and what it is called. Dispatch, the hint line and help read the same lists."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

_SYMBOLS = {"enter": "⏎", "left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "esc", "delete": "del"}


class Key(NamedTuple):
    names: str
    """Characters or Textual's key names, with spaces between. The first is the one shown."""
    label: str
    """For the hint line, and after a `|` any longer wording for help."""
    run: Callable[[], object]
    hint: bool = True
    """Whether it earns a place on the hint line. Help lists every key that has a label."""
    shown: str = ""

    @property
    def brief(self) -> str:
        return self.label.partition("|")[0]

    @property
    def meaning(self) -> str:
        return self.label.rpartition("|")[2]

    @property
    def symbol(self) -> str:
        first = self.names.split()[0]
        return self.shown or _SYMBOLS.get(first, first)


def adjust(label: str, change: Callable[[int], object], *, arrows: bool = False) -> list[Key]:
    """The pair of keys that raise and lower a value."""
    more, less = ("right", "left") if arrows else ("+ =", "- _")
    return [
        Key(more, label, lambda: change(+1), shown="←→" if arrows else "+-"),
        Key(less, "", lambda: change(-1)),
    ]


def find_key(keys: Iterable[Key], name: str) -> Key | None:
    return next((key for key in keys if name in key.names.split()), None)


def reachable(keys: Iterable[Key]) -> list[Key]:
    """The labelled keys that no earlier one shadows."""
    taken: set[str] = set()
    found = []
    for key in keys:
        names = key.names.split()
        if key.label and names[0] not in taken:
            found.append(key)
        taken.update(names)
    return found
