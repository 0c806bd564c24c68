"""Asks the roller which Tags gain Potential."""

from collections.abc import Iterable, Iterator
from functools import partial

from nullpoint_tui.rules.roll import TagRef
from nullpoint_tui.table.state import Offer
from nullpoint_tui.ui.kit.dialogs import PaneDialog
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import Pane, Row
from nullpoint_tui.ui.kit.spans import dim, plain
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.ui.widgets.gauges import tick
from nullpoint_tui.words import quote


def tag_words(refs: Iterable[TagRef]) -> str:
    """How a command names exactly these Tags."""
    return ", ".join(quote(f"{ref.card}/{ref.tag}") for ref in refs)


class PotentialDialog(PaneDialog):
    """It opens to the left, clear of the dice."""

    dims = False

    def __init__(self, sitting: Sitting, offer: Offer) -> None:
        self._sitting = sitting
        self._offer = offer
        self._ticked = set(offer.tags)
        title = "Mark Potential on any" if offer.amount > 1 else "Mark Potential on one"
        super().__init__(Pane(title, self._rows), 36, "left")

    @classmethod
    def show(cls, sitting: Sitting, offer: Offer) -> None:
        sitting.desk.open(cls(sitting, offer))

    def _rows(self) -> Iterator[Row]:
        for ref in self._offer.tags:
            box = tick(ref in self._ticked) if self._offer.amount > 1 else ()
            yield Row(box + plain(ref.tag), keys=partial(self._row_keys, ref))
        yield Row(dim("None"), keys=lambda: [Key("enter", "mark none", lambda: self._mark([]))])

    def _row_keys(self, ref: TagRef) -> list[Key]:
        if self._offer.amount == 1:
            return [Key("enter space", "mark", lambda: self._mark([ref]))]
        return [
            Key(
                "enter",
                "mark the ticked",
                lambda: self._mark([one for one in self._offer.tags if one in self._ticked]),
            ),
            Key("space", "tick", lambda: self._ticked.symmetric_difference_update({ref})),
        ]

    def _mark(self, refs: list[TagRef]) -> None:
        self.close()
        self._sitting.run(f"as {quote(self._offer.character)} mark {tag_words(refs) or 'none'}")

    def keys(self) -> list[Key]:
        return [*self.pane.keys(), Key("escape", "later", self.close)]

    def type(self, key: str) -> None:
        """Any other key goes to the screen, so the question never holds up play. The offer waits."""
        self.close()
        self._sitting.desk.press(key)
