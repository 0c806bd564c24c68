"""Sections of a column: a pane each where there is the height, and otherwise one pane with headings."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from nullpoint_tui.ui.kit.pane import Pane, Row, section


class Section(NamedTuple):
    rows: Callable[[], Iterable[Row]]
    watch: Callable[[], object] = tuple


class Stacks:
    """Keeps each pane that it makes, so that cursors stay where they were."""

    def __init__(self, sections: dict[str, Section]) -> None:
        self._sections = sections
        self._panes: dict[tuple[str, ...], Pane] = {}

    def pane(self, *titles: str) -> Pane:
        if titles not in self._panes:
            watches = [self._sections[title].watch for title in titles]
            self._panes[titles] = Pane(
                titles[0], lambda: self._rows(titles), watch=lambda: [watch() for watch in watches]
            )
        return self._panes[titles]

    def panes(self, titles: Iterable[str], *, apart: bool) -> list[Pane]:
        return [self.pane(title) for title in titles] if apart else [self.pane(*titles)]

    def _rows(self, titles: tuple[str, ...]) -> Iterator[Row]:
        for title in titles:
            if title != titles[0]:
                yield section(title)
            yield from self._sections[title].rows()
