"""The command bar, with completion and history."""

from textual.geometry import Region

from nullpoint_tui.ui.kit.dialogs import Dialog
from nullpoint_tui.ui.kit.editor import LineEditor
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import box
from nullpoint_tui.ui.kit.spans import Line, accent, cells, dim, fit, plain, wrap
from nullpoint_tui.ui.sitting import Sitting

_REMEMBERED = 200
_OFFER_LINES = 2


class CommandBar(Dialog):
    dims = False

    def __init__(self, sitting: Sitting, history: list[str], text: str = "") -> None:
        self._sitting = sitting
        self._history = history
        self._recalled = len(history)
        self._editor = LineEditor(text)
        self._typed = text
        """The line before Tab or history replaced it."""
        self._offers: tuple[str | None, list[tuple[str, str]]] = (None, [])
        self._offered = -1

    def keys(self) -> list[Key]:
        return [
            Key("enter", "run", self._run),
            Key("tab", "complete", lambda: self._complete(+1)),
            Key("shift+tab", "", lambda: self._complete(-1)),
            Key("up", "history", lambda: self._recall(-1)),
            Key("down", "", lambda: self._recall(+1)),
            *super().keys(),
        ]

    def type(self, key: str) -> None:
        # A colon typed out of habit at an open bar is not part of any command.
        if (key != ":" or self._editor.text) and self._editor.press(key):
            self._edited()

    def paste(self, text: str) -> None:
        self._editor.insert(text)
        self._edited()

    def _edited(self) -> None:
        self._typed, self._offered = self._editor.text, -1

    def _run(self) -> None:
        self.close()
        if line := self._editor.text.strip():
            # Remembered first, so that a refused line is one Up away.
            self._history[:] = [*(old for old in self._history[-_REMEMBERED:] if old != line), line]
            self._sitting.run(line)

    def _completions(self) -> list[tuple[str, str]]:
        if self._offers[0] != self._typed:
            self._offers = self._typed, self._sitting.completions(self._typed)
        return self._offers[1]

    def _complete(self, step: int) -> None:
        if offers := self._completions():
            self._offered = (max(self._offered, -1 if step > 0 else 0) + step) % len(offers)
            self._editor.set(offers[self._offered][1])
            if len(offers) == 1:
                self._edited()

    def _recall(self, step: int) -> None:
        self._recalled = max(0, min(len(self._history), self._recalled + step))
        self._editor.set([*self._history, self._typed][self._recalled])
        self._offered = -1

    def _offer_lines(self, room: int) -> list[Line]:
        """The page of completions that holds the chosen one."""
        lines: list[Line] = [()]
        used = 0
        for index, (name, _) in enumerate(self._completions()):
            if used and used + cells(name) > room:
                if len(lines) == _OFFER_LINES and index > self._offered:
                    break
                lines, used = [*lines[: len(lines) % _OFFER_LINES], ()], 0
            lines[-1] += ((name, "caret" if index == self._offered else "accent"), *plain("  "))
            used += cells(name) + 2
        return [line[:-1] for line in lines if line]

    def draw(self, area: Region) -> list[Line]:
        self.bar = accent(" : ") + self._editor.draw(area.width - 3)
        room, text = area.width - 4, self._editor.text
        usage = wrap(plain(self._sitting.usage(text)), room, 2)[:2]
        offers = self._offer_lines(room) if text == self._typed or self._offered >= 0 else []
        lines = [plain(" ") + fit(line, room + 1) for line in (*usage, *offers) if line and line[0][0]]
        self.region = Region(0, area.bottom - len(lines) - 2, area.width, len(lines) + 2)
        foot = dim("⏎ run  tab complete  ↑ history  esc close")
        character = self._sitting.character
        whose = dim(f"for {character.name}") if character else ()
        return box(lines, area.width, whose, focused=True, foot=foot)
