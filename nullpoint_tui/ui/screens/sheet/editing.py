"""Commands for the character on the sheet."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Character
from nullpoint_tui.ui.kit.dialogs import action
from nullpoint_tui.ui.kit.form import Field
from nullpoint_tui.ui.kit.keys import Key, adjust
from nullpoint_tui.ui.kit.pane import Row
from nullpoint_tui.ui.kit.spans import Line
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.words import quote

if TYPE_CHECKING:
    from nullpoint_tui.ui.screens.tray.page import Tray
    from nullpoint_tui.ui.screens.tray.setup import Setup


class Editing:
    def __init__(self, sitting: Sitting, character: Character, tray: Callable[[], "Tray"]) -> None:
        self.sitting = sitting
        self.character = character
        self.allowed = sitting.controls(character)
        self.prefix = f"as {quote(character.name)} "
        self._tray = tray

    def row(
        self, text: Line, right: Line, row_id: str, detail: str, keys: Callable[[], Iterable[Key]] = tuple
    ) -> Row:
        """Anyone can highlight it and read its detail. Its keys are for whoever may edit the sheet."""
        return Row(text, right, keys if self.allowed else tuple, row_id, detail)

    def adder(self, label: str, detail: str, run: Callable[[], object]) -> list[Row]:
        return [action(label, run, detail)] if self.allowed else []

    def do(self, line: str) -> Callable[[], object]:
        return self.sitting.do(self.prefix + line)

    def key(self, names: str, label: str, line: str, *, hint: bool = True) -> Key:
        return Key(names, label, self.do(line), hint)

    def stepping(self, start: str) -> list[Key]:
        return adjust("change", lambda step: self.do(f"{start} {step:+}")())

    def form(self, title: str, fields: Sequence[Field], line: Callable[..., str], about: str = "") -> None:
        self.sitting.form(title, fields, lambda *values: self.prefix + line(*values), about)

    def roll_key(self, row_id: str, change: Callable[["Setup"], object]) -> Key:
        def take_to_tray() -> None:
            if self.character.retired:
                raise Refusal(f"{self.character.name} is retired. Press R to bring them back.")
            self._tray().prepare(row_id, change)

        return Key("r enter", "roll", take_to_tray)
