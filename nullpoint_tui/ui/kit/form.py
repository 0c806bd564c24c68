"""A few fields to fill in. A refusal shows inside the form, which keeps what was typed."""

import re
from collections.abc import Callable, Mapping, Sequence

from textual.geometry import Region

from nullpoint_tui.errors import Refusal
from nullpoint_tui.ui.kit.dialogs import Dialog
from nullpoint_tui.ui.kit.editor import LineEditor
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import box
from nullpoint_tui.ui.kit.spans import Line, accent, bad, cells, dim, fit, heading, on, plain, strong, wrap

_WIDTH = 66


class Field:
    label: str

    @property
    def value(self) -> str:
        raise NotImplementedError

    @property
    def note(self) -> str:
        return ""

    def press(self, key: str) -> None:
        raise NotImplementedError

    def draw(self, width: int, active: bool) -> Line:
        raise NotImplementedError


class Text(Field):
    def __init__(self, label: str, value: str = "", placeholder: str = "") -> None:
        self.label = label
        self.editor = LineEditor(value)
        self._placeholder = placeholder

    @property
    def value(self) -> str:
        return self.editor.text.strip()

    def press(self, key: str) -> None:
        self.editor.press(key)

    def draw(self, width: int, active: bool) -> Line:
        return self.editor.draw(width, active=active, placeholder=self._placeholder)


class Number(Text):
    """Left and Right step it. The first digit typed replaces what it started with."""

    _untouched = True

    def press(self, key: str) -> None:
        if key in ("left", "right") and re.fullmatch(r"([+-]?[0-9]{1,9})?", self.value):
            self.editor.set(str(int(self.value or 0) + (1 if key == "right" else -1)))
            return
        if self._untouched and len(key) == 1:
            self.editor.set("")
        self._untouched = False
        super().press(key)


class Pick(Field):
    """One of several values. `options` maps what is shown to what is submitted."""

    def __init__(
        self, label: str, options: Mapping[str, str], value: str = "", notes: Sequence[str] = ()
    ) -> None:
        self.label = label
        self._options = list(options.items())
        self._notes = notes
        self._index = next((n for n, (_, one) in enumerate(self._options) if one == value), 0)

    @property
    def value(self) -> str:
        return self._options[self._index][1]

    @property
    def note(self) -> str:
        return self._notes[self._index] if self._notes else ""

    def press(self, key: str) -> None:
        order = [*range(self._index + 1, len(self._options)), *range(self._index + 1)]
        if key == "left":
            self._index = (self._index - 1) % len(self._options)
        elif key in ("right", "space"):
            self._index = order[0]
        else:
            self._index = next(
                (n for n in order if self._options[n][0].casefold().startswith(key.casefold())), self._index
            )

    def draw(self, width: int, active: bool) -> Line:
        spread_out = [
            strong(f"[{shown}]") if n == self._index else dim(f" {shown} ")
            for n, (shown, _) in enumerate(self._options[:12])
        ]
        if len(self._options) <= 12 and sum(cells(one[0][0]) for one in spread_out) <= width:
            return fit(sum(spread_out, ()), width)
        return fit(accent("‹ ") + strong(self._options[self._index][0]) + accent(" ›"), width)


def same(*values: object) -> dict[str, str]:
    """Options that are submitted as they are shown."""
    return {str(value): str(value) for value in values}


class Form(Dialog):
    def __init__(
        self, title: str, fields: Sequence[Field], submit: Callable[..., object], about: str = ""
    ) -> None:
        """`submit` gets the fields' values in order."""
        self._title = title
        self._fields = fields
        self._submit = submit
        self._about = about
        self._at = 0
        self._problem = ""
        self._field_at: dict[int, int] = {}

    def keys(self) -> list[Key]:
        several = len(self._fields) > 1
        picking = isinstance(self._fields[self._at], Pick | Number)
        return [
            Key("enter", "done", self._finish),
            Key("tab down", "next field" * several, lambda: self._move(+1)),
            Key("shift+tab up", "", lambda: self._move(-1)),
            Key("right", "change" * picking, lambda: self.type("right"), shown="←→"),
            Key("escape", "cancel", self.close),
        ]

    def _move(self, step: int) -> None:
        self._at = (self._at + step) % len(self._fields)

    def _finish(self) -> None:
        try:
            self._submit(*(field.value for field in self._fields))
            self.close()
        except Refusal as refusal:
            self._problem = str(refusal)

    def type(self, key: str) -> None:
        self._fields[self._at].press(key)

    def paste(self, text: str) -> None:
        if isinstance(field := self._fields[self._at], Text):
            field.editor.insert(text)

    def click(self, y: int) -> None:
        if self._field_at.get(y) == self._at and isinstance(self._fields[self._at], Pick):
            self.type("right")
        self._at = self._field_at.get(y, self._at)

    def draw(self, area: Region) -> list[Line]:
        width = min(_WIDTH, area.width)
        room = width - 4
        labels = max(cells(field.label) for field in self._fields)
        labels += 2 * bool(labels)
        lines: list[Line] = []

        def add(text: Line, indent: int = 0) -> None:
            lines.extend(
                fit(plain(" " * (indent + 1)) + part, width - 2) for part in wrap(text, room - indent)
            )

        if self._about:
            add(dim(self._about))
        for index, field in enumerate(self._fields):
            active = index == self._at
            line = accent("▸" if active else " ") + fit(plain(field.label), labels)
            line += field.draw(room - labels, active) + plain(" ")
            lines.append(on("cursor", line) if active else line)
            self._field_at[len(lines)] = index
            if field.note:
                add(dim(field.note), labels)
        if self._problem:
            add(bad(f"✗ {self._problem}"))
        lines = lines[: area.height - 2]
        self.place(area, width, len(lines) + 2)
        return box(lines, width, heading(self._title), focused=True)
