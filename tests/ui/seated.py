"""A seat's desk with no Textual around it, so that a test can press thousands of keys."""

from nullpoint_tui.ui.console import Console
from nullpoint_tui.ui.kit.spans import text_of, width_of


class Seated:
    def __init__(self, table, seat, size=(80, 24), desk=None):
        self.remote = False
        self.size = size
        self.left_with = []
        self.editing = None
        self.timers = []
        self.desk = desk(self) if desk else Console(self, table, seat)
        if not desk:
            self.desk.join()

    def repaint(self):
        pass

    def leave(self, result=None):
        self.left_with.append(result)

    def later(self, seconds, run):
        self.timers.append(run)

    def in_background(self, work, done):
        self.timers.append(lambda: done(work))

    def edit_prose(self, title, text, save):
        self.editing = (text, save)

    @property
    def now(self):
        """The screen before any timer or background work has run."""
        lines = self.desk.frame(*self.size)
        text = "\n".join(map(text_of, lines))
        assert [width_of(line) for line in lines] == [self.size[0]] * self.size[1], text
        return text

    @property
    def text(self):
        text = self.now
        while self.timers:
            self.timers.pop(0)()
            text = self.now
        return text

    @property
    def highlighted(self):
        return next(line.split("▸")[1] for line in reversed(self.text.split("\n")) if "▸" in line)

    def press(self, *names):
        for name in names:
            self.text  # noqa: B018 - a real screen is drawn between keys
            self.desk.handle(lambda name=name: self.desk.press(name))
        return self

    def type(self, text):
        return self.press(*("space" if letter == " " else letter for letter in text))

    def command(self, line):
        return self.press(":").type(line).press("enter")

    def go_to(self, words):
        """Moves the cursor to a row with arrows and Tab alone."""
        for _ in range(10):
            self.press("home")
            for _ in range(120):
                before = self.text
                if words in self.highlighted.split("┃")[0]:
                    return self
                if self.press("down").text == before:
                    break
            self.press("tab")
        raise AssertionError(f"No row holds {words!r}:\n{self.text}")

    def click(self, words):
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if words in line)
        self.desk.handle(lambda: self.desk.click(line.index(words), y))
        return self
