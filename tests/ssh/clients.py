"""Processes on pipes and on pseudo-terminals, and all that they print. The benchmark uses them too."""

import fcntl
import os
import pty
import re
import signal
import struct
import subprocess
import termios
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import pyte

PATIENCE = 60
"""Seconds before a wait fails. It bounds a hang, and is no measure of speed."""
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ESCAPE = "\x1b[27u"
"""As the kitty protocol spells it, since a bare Escape runs into the key behind it."""


class Client:
    """A process whose output is read as it comes, as a terminal would, for as long as `reading` is set."""

    def __init__(self, process: "subprocess.Popen[bytes]", output: int, keyboard: int) -> None:
        self.process = process
        self.received = bytearray()
        self.arrivals: list[tuple[int, float]] = []
        """For each read, how much had been received with it, and `time.perf_counter()`."""
        self.reading = threading.Event()
        self.reading.set()
        self._output, self._keyboard = output, keyboard
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        # A pseudo-terminal ends with an error, and a pipe with nothing.
        with suppress(OSError):
            while self.reading.wait() and (data := os.read(self._output, 1 << 16)):
                self.arrivals.append((len(self.received) + len(data), time.perf_counter()))
                self.received += data

    @property
    def text(self) -> str:
        return bytes(self.received).decode(errors="replace")

    def send(self, text: str | bytes) -> None:
        data = text.encode() if isinstance(text, str) else text
        while data:
            data = data[os.write(self._keyboard, data) :]

    def wait_for(self, wanted: str | Callable[[str], object]) -> None:
        """Waits until `text` holds a string, or passes a test."""
        passes = wanted if callable(wanted) else lambda text: wanted in text
        deadline = time.monotonic() + PATIENCE
        while True:
            running = self._reader.is_alive()
            if passes(self.text):
                return
            assert running, f"Exited before showing {wanted!r}:\n{self.text[-5000:]}"
            assert time.monotonic() < deadline, f"Never showed {wanted!r}:\n{self.text[-5000:]}"
            time.sleep(0.01)

    def wait_for_exit(self) -> int:
        self._reader.join(PATIENCE)
        return self.process.wait(PATIENCE)

    @property
    def megabytes(self) -> float:
        ps = subprocess.run(["ps", "-o", "rss=", "-p", str(self.process.pid)], capture_output=True)
        return int(ps.stdout) / 1024

    def close(self) -> None:
        """Drops the connection, as a failing network would."""
        self.process.kill()
        self.reading.set()
        self.wait_for_exit()
        for descriptor in {self._output, self._keyboard} - {-1}:
            os.close(descriptor)
        self._output = self._keyboard = -1


class Lines(Client):
    """A process on pipes, with its standard error among its output."""

    def __init__(self, command: Sequence[str], env: Mapping[str, str]) -> None:
        (stdin, keyboard), (output, stdout) = os.pipe(), os.pipe()
        process = subprocess.Popen(command, env=env, stdin=stdin, stdout=stdout, stderr=stdout)
        os.close(stdin)
        os.close(stdout)
        super().__init__(process, output, keyboard)

    def command(self, line: str) -> None:
        self.send(line + "\n")


class Terminal(Client):
    """A process on a pseudo-terminal. `text` is its screen, worked out only when asked for."""

    def __init__(
        self, command: Sequence[str], env: Mapping[str, str], size: tuple[int, int] = (80, 24)
    ) -> None:
        near_end, far_end = pty.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._drawn, self._text = 0, ""
        self._modes = termios.tcgetattr(near_end)
        _set_size(near_end, *size)
        process = subprocess.Popen(
            command, env=env, stdin=far_end, stdout=far_end, stderr=far_end, start_new_session=True
        )
        os.close(far_end)
        super().__init__(process, near_end, near_end)

    @property
    def text(self) -> str:
        if fresh := bytes(self.received[self._drawn :]):
            # pyte would print the end of the kitty keyboard's codes.
            self._stream.feed(re.sub(rb"\x1b\[[<>]\d*u", b"", fresh))
            self._drawn += len(fresh)
            rows, columns = range(self.screen.lines), range(self.screen.columns)
            self._text = "\n".join("".join(self.screen.buffer[y][x].data for x in columns) for y in rows)
        return self._text

    def press(self, keys: str, shown: str | Callable[[str], object]) -> None:
        self.send(keys)
        self.wait_for(shown)

    def command(self, line: str) -> None:
        """Types a table command into the command bar."""
        self.send(f":{line}\r")

    def paste(self, text: str) -> None:
        self.send(f"\x1b[200~{text}\x1b[201~")

    def click(self, label: str, button: int = 0) -> None:
        """Buttons 64 and 65 are the wheel."""
        self.wait_for(label)
        row, line = next((row, line) for row, line in enumerate(self.text.split("\n"), 1) if label in line)
        place = f"\x1b[<{button};{line.index(label) + 1};{row}"
        self.send(f"{place}M" if button >= 64 else f"{place}M{place}m")

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        _set_size(self._output, columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    @property
    def restored(self) -> bool:
        """Whether every mode that was changed is back as a shell expects it."""
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", bytes(self.received)))
        return (
            b"1049" in modes
            and all((on == b"h") == (mode in (b"7", b"25")) for mode, on in modes.items())
            and termios.tcgetattr(self._output) == self._modes
        )


def _set_size(terminal: int, columns: int, rows: int) -> None:
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
