"""Runs one seat's console on an SSH session, beside the other seats' in the same process."""

import asyncio
import sys
from contextlib import suppress
from functools import partial
from typing import Any, cast

from textual.driver import Driver
from textual.message import Message
from textual.message_pump import MessagePump
from textual.pilot import Pilot

from nullpoint_tui import limits
from nullpoint_tui.ssh.colours import draw_for_client
from nullpoint_tui.ssh.driver import LinkDriver
from nullpoint_tui.ssh.keyboard import Keyboard, PasteTooLong
from nullpoint_tui.ssh.link import Link
from nullpoint_tui.ssh.memory import Collector
from nullpoint_tui.ssh.pace import Pace
from nullpoint_tui.table.table import Table
from nullpoint_tui.ui.app import ConsoleApp
from nullpoint_tui.ui.kit.host import DeskApp

_EXIT_SECONDS = 2
_SETTLE_SECONDS = 5
_BYTES_A_KEY = 256
"""Input that is no key at all, such as a paste, still uses up the seat's pace."""


async def run_screen(table: Table, link: Link, pace: Pace, collector: Collector) -> None:
    app = ConsoleApp(
        table, link.seat, remote=True, driver_class=cast(type[Driver], partial(LinkDriver, link))
    )
    draw_for_client(app, no_colour=bool(link.environment.get(b"NO_COLOR")))
    # An app swaps the process's streams for these, and seats do not leave in the order that they came.
    app._capture_stdout, app._capture_stderr = cast(Any, sys.stdout), cast(Any, sys.stderr)
    ready = asyncio.Event()

    async def mounted(pilot: Pilot[Any]) -> None:
        ready.set()

    async def attend() -> None:
        await ready.wait()
        collector.seat_mounted()
        await _relay_input(link, app, pace)

    running = asyncio.create_task(app.run_async(size=link.size, auto_pilot=mounted))
    attending = asyncio.create_task(attend())
    try:
        done, _ = await asyncio.wait([running, attending], return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
        link.end(app.return_code or 0, app.return_value if isinstance(app.return_value, str) else "")
    finally:
        attending.cancel()
        if not running.done():
            app.leave()
            asyncio.get_running_loop().call_later(_EXIT_SECONDS, running.cancel)
        with suppress(asyncio.CancelledError):
            await asyncio.wait([running])
        collector.seat_left()


async def _relay_input(link: Link, app: DeskApp, pace: Pace) -> None:
    keyboard = Keyboard()
    while True:
        try:
            async with asyncio.timeout(keyboard.patience):
                data = await link.read()
        except TimeoutError:
            await _deliver(keyboard.give_up(), link, app, pace)
            continue
        await _deliver(keyboard.feed(data) if data else keyboard.give_up(), link, app, pace)
        if not data:
            # With no more to type, a client can still watch.
            await asyncio.Event().wait()
        await asyncio.sleep(pace.take(len(data) / _BYTES_A_KEY))


async def _deliver(found: list[Message], link: Link, app: DeskApp, pace: Pace) -> None:
    for event in found:
        await pace.wait()
        if not link.is_live() or not app.wants_input:
            return
        with app._context():
            if isinstance(event, PasteTooLong):
                app.notify(
                    f"That paste is past the limit of {limits.COMMAND:,} characters.", severity="error"
                )
            elif not await app.take(event):
                await _give_to_editor(app, event)
        # Each key is painted, and the other seats get their turn, however many came together.
        await asyncio.sleep(0)


async def _give_to_editor(app: DeskApp, event: Message) -> None:
    """Waits for the event to reach the focused widget and bubble back up.

    Keys that a slow network delivers together then act as they would have one by one, and a flood waits
    in the client rather than in the app's queues.
    """
    app.post_message(event)
    with suppress(TimeoutError):
        async with asyncio.timeout(_SETTLE_SECONDS):
            await _reached(app)
            if app.editing:
                for node in (app.focused or app.screen).ancestors_with_self:
                    await _reached(node)


async def _reached(pump: MessagePump) -> None:
    """Returns once the pump has handled all that is queued for it now."""
    handled = asyncio.get_running_loop().create_future()
    if pump.call_later(handled.set_result, None):
        # An editor that the key closed never gets to the end of its queue, but its task ends.
        await asyncio.wait(filter(None, [handled, pump._task]), return_when=asyncio.FIRST_COMPLETED)
