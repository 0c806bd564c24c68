"""The least that a Textual app can be: the floor for start-up."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class OneWord(App[None]):
    def compose(self) -> ComposeResult:
        yield Static("Positive")


if __name__ == "__main__":
    OneWord().run()
