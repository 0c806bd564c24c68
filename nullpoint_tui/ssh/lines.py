"""Line mode: one command, or a running table in plain text, for scripts and screen readers."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from itertools import islice

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.ssh.link import Link
from nullpoint_tui.ssh.pace import Pace
from nullpoint_tui.table import history
from nullpoint_tui.table.action import Reply
from nullpoint_tui.table.overview import call_text, offer_text
from nullpoint_tui.table.reports import entry_line
from nullpoint_tui.table.table import Presence, Table
from nullpoint_tui.table.views import Seen, seat_character
from nullpoint_tui.text import clean, count, fold

_JSON_WORD = re.compile(r"^--json(?:\s|$)|\s--json$", re.IGNORECASE)
_RECENT_ENTRIES = 10
_LINE_BYTES = 4 * limits.COMMAND


class LineMode:
    def __init__(self, table: Table, link: Link, pace: Pace) -> None:
        self._table = table
        self._link = link
        self._pace = pace
        self._seat = link.seat
        self._acting = False
        self._answering = False
        self._unsent: list[str] = []
        self._missed = 0
        self._news = asyncio.Event()

    async def run(self) -> None:
        if self._link.command is not None:
            self._link.end(await self._answer(self._link.command))
            return
        presence = Presence(self._seat, self._changed, self._tell)
        self._tell("\n".join(self._greeting()))
        self._table.join(presence)
        catching_up = asyncio.create_task(self._catch_up())
        try:
            self._link.end(await self._converse())
        finally:
            catching_up.cancel()
            self._table.leave(presence)

    def _greeting(self) -> list[str]:
        view = self._table.view(self._seat)
        character = seat_character(view, self._seat)
        recent = list(islice(history.newest_first(self._table.store, self._seat), _RECENT_ENTRIES))
        lines = [
            f"{view.name}. You are {self._seat.title}{f', playing {character.name}' if character else ''}.",
            "Type a command on each line. `help` lists them, and `quit` leaves.",
            *(entry_line(seen) for seen in reversed(recent)),
        ]
        if self._seat.gm:
            return lines
        if view.drafts:
            lines.append("Your character is half made. `lifepath` shows where you left off.")
        elif not character:
            lines.append("You have no character yet. `lifepath` makes one, step by step.")
        lines += [f"The GM is waiting for {call.name} to `answer`: {call_text(call)}" for call in view.calls]
        lines += [f"{offer_text(offer)}. `mark` takes it." for offer in view.offers]
        return lines

    async def _converse(self) -> int:
        """Like a shell, it ends with the status of its last command."""
        status = 0
        async for raw in _lines(self._link):
            try:
                line = _decode(raw)
            except Refusal as refusal:
                status = await self._refuse(refusal)
                continue
            if fold(line) in ("quit", "exit"):
                return 0
            if line and not line.startswith("#"):
                status = await self._answer(line)
            else:
                await asyncio.sleep(self._pace.take(0.1))
        return status

    async def _answer(self, line: str) -> int:
        line, as_json = _JSON_WORD.subn("", line.strip())
        await self._pace.wait()
        await self._link.drain()
        if not self._link.is_live():
            return 1
        try:
            reply = self._run(line)
            if reply.job:
                reply = await asyncio.to_thread(reply.job)
            output = self._output(reply, as_json=bool(as_json))
        except Refusal as refusal:
            return await self._refuse(refusal)
        self._answering = True
        await self._link.send(output)
        if reply.file and reply.text:
            await self._link.send(self._link.line(reply.text), error=True)
        self._answering = False
        self._send_news()
        return 0

    def _run(self, line: str) -> Reply:
        # The reply tells this connection of its own entry, so it is not told twice.
        self._acting = True
        try:
            return self._table.run(self._seat, line)
        finally:
            self._acting = False

    def _output(self, reply: Reply, *, as_json: bool) -> bytes:
        if as_json and reply.file:
            raise Refusal("That command gives a file, not JSON. Leave out --json.")
        if as_json:
            return self._link.line(json.dumps({"text": reply.text} | reply.data, ensure_ascii=False))
        if not reply.file:
            return self._link.line(reply.text) if reply.text else b""
        name, document = reply.file
        if self._link.command is not None:
            return document
        if name.endswith(".pdf"):
            raise Refusal("A PDF cannot be shown here. Fetch it with `ssh SEAT@HOST sheet pdf > sheet.pdf`.")
        return self._link.line(document.decode().rstrip("\n"))

    async def _refuse(self, refusal: Refusal) -> int:
        await self._link.send(self._link.line(str(refusal)), error=True)
        return 1

    def _changed(self, seen: Seen | None) -> None:
        if seen and not self._acting:
            self._tell(entry_line(seen))

    def _tell(self, text: str) -> None:
        """Sends news now or, in the middle of a long reply or to a client that is behind, keeps some."""
        if len(self._unsent) < limits.UNREAD_ENTRIES:
            self._unsent.append(text)
        else:
            self._missed += 1
        self._send_news()

    def _send_news(self) -> None:
        if self._answering or not self._unsent:
            return
        if self._link.congested:
            self._news.set()
            return
        if self._missed:
            missed = count(self._missed, "more entry", "more entries")
            self._unsent.append(f"You fell behind, and {missed} went by. `log` shows them.")
        text, self._unsent, self._missed = "\n".join(self._unsent), [], 0
        self._link.write(self._link.line(text))

    async def _catch_up(self) -> None:
        while await self._news.wait():
            await self._link.drain()
            self._news.clear()
            self._send_news()


async def _lines(link: Link) -> AsyncIterator[bytes]:
    """The client's lines. Of one that is too long, only enough is kept to tell that it is."""
    unfinished = b""
    while data := await link.read():
        *finished, unfinished = (unfinished + data).replace(b"\r", b"\n").split(b"\n")
        unfinished = unfinished[: _LINE_BYTES + 1]
        for line in finished:
            yield line
        await asyncio.sleep(0)
    yield unfinished


def _decode(raw: bytes) -> str:
    if len(raw) > _LINE_BYTES:
        raise Refusal(f"That is too long for a command: the limit is {limits.COMMAND:,} characters.")
    try:
        return clean(raw.decode())
    except UnicodeDecodeError as error:
        raise Refusal("That line is not UTF-8 text. Set your terminal or file to UTF-8.") from error
