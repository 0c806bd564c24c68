"""The baseline: a shared log made of stock Textual widgets, with no rules, no saving and no tuning.

It prints a loopback port and lets anyone in. A client with a terminal gets an app of its own, and
each line from a client without one appears in every app.
"""

import asyncio
from functools import partial
from typing import Any, cast

import asyncssh
from textual._xterm_parser import XTermParser
from textual.app import App, ComposeResult
from textual.containers import Horizontal
from textual.driver import Driver
from textual.events import Resize
from textual.geometry import Size
from textual.widgets import Footer, OptionList, RichLog, Static

Session = asyncssh.SSHServerProcess[str]


class StockDriver(Driver):
    def __init__(self, session: Session, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._session = session

    def start_application_mode(self) -> None:
        size = Size(*self._session.term_size[:2])
        self.send_message(Resize(size, size))
        self._typing = asyncio.create_task(self._relay_keys())

    async def _relay_keys(self) -> None:
        parser = XTermParser()
        while typed := await self._session.stdin.read(4096):
            for event in parser.feed(typed):
                self.process_message(event)

    def write(self, data: str) -> None:
        self._session.stdout.write(data)

    def disable_input(self) -> None:
        self._typing.cancel()

    def stop_application_mode(self) -> None:
        self._session.exit(0)


class StockConsole(App[None]):
    CSS = """
    Static { height: 1; }
    OptionList { width: 30; }
    RichLog { width: 1fr; }
    """

    def __init__(self, session: Session, watching: list["StockConsole"]) -> None:
        super().__init__(driver_class=cast(type[Driver], partial(StockDriver, session)))
        self._watching = watching

    def compose(self) -> ComposeResult:
        yield Static("Positive 0")
        yield Horizontal(OptionList(*[f"Skill {number}" for number in range(20)]), RichLog())
        yield Footer()

    def on_mount(self) -> None:
        self._watching.append(self)

    def add_line(self, line: str) -> None:
        log = self.query_one(RichLog)
        log.write(line)
        self.query_one(Static).update(f"Positive {len(log.lines)}", layout=False)


class OpenDoor(asyncssh.SSHServer):
    def begin_auth(self, username: str) -> bool:
        return False


async def attend(watching: list[StockConsole], session: Session) -> None:
    if session.term_type:
        await StockConsole(session, watching).run_async(size=session.term_size[:2])
    else:
        async for line in session.stdin:
            for console in watching:
                console.call_later(console.add_line, line.strip())


async def main() -> None:
    server = await asyncssh.create_server(
        OpenDoor,
        "127.0.0.1",
        0,
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        process_factory=partial(attend, []),
        line_editor=False,
    )
    print(server.get_port(), flush=True)
    await server.wait_closed()


if __name__ == "__main__":
    asyncio.run(main())
