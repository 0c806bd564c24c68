"""One line of text being typed."""

from nullpoint_tui import limits
from nullpoint_tui.text import printable
from nullpoint_tui.ui.kit.spans import Line, cells, cut, dim, fit, strong


class LineEditor:
    """It handles each key before the next is read, so text typed ahead never lands on a shortcut."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.caret = len(text)

    def set(self, text: str) -> None:
        self.text, self.caret = text, len(text)

    def insert(self, text: str) -> None:
        # One character over the limit is kept, so that the table refuses the line and never runs part of it.
        text = printable(text[: limits.COMMAND + 1].strip("\r\n"))[: limits.COMMAND + 1 - len(self.text)]
        self._splice(self.caret, self.caret, text)

    def _splice(self, start: int, end: int, text: str = "") -> None:
        start = max(0, start)
        self.text, self.caret = self.text[:start] + text + self.text[end:], start + len(text)

    def press(self, key: str) -> bool:
        """Whether the key was one for editing."""
        match key:
            case "space":
                self.insert(" ")
            case _ if len(key) == 1:
                self.insert(key)
            case "backspace":
                self._splice(self.caret - 1, self.caret)
            case "delete" | "ctrl+d":
                self._splice(self.caret, self.caret + 1)
            case "ctrl+u":
                self._splice(0, self.caret)
            case "ctrl+k":
                self._splice(self.caret, len(self.text))
            case "ctrl+w":
                self._splice(self.text[: self.caret].rstrip().rfind(" ") + 1, self.caret)
            case "left" | "right":
                self.caret = max(0, min(len(self.text), self.caret + (1 if key == "right" else -1)))
            case "home" | "ctrl+a":
                self.caret = 0
            case "end" | "ctrl+e":
                self.caret = len(self.text)
            case _:
                return False
        return True

    def draw(self, width: int, *, active: bool = True, placeholder: str = "") -> Line:
        if not active:
            return fit(strong(self.text[: width + 1]) if self.text else dim(placeholder), width)
        before = self.text[max(0, self.caret - width) : self.caret]
        under, after = (
            self.text[self.caret : self.caret + 1] or " ",
            self.text[self.caret + 1 : self.caret + width],
        )
        line = (*strong(before), (under, "caret"), *(strong(after) if self.text else dim(placeholder)))
        start = max(0, cells(before) + 2 - width)
        return fit(cut(line, start, start + width), width)
