"""Drives the real program with the real OpenSSH client on loopback. The benchmark uses it too."""

import fcntl
import json
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

import pyte

PATIENCE = 60
"""Seconds before a wait fails. It bounds a hang, and is no measure of speed."""
NULLPOINT = [sys.executable, "-m", "nullpoint_tui"]


def wait_until(condition: Callable[[], Any], what: str = "the condition") -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.01)


class Client:
    """A process, and every byte that it has printed."""

    process: subprocess.Popen[bytes]
    output: int
    """The descriptor to read, for a caller that watches several clients at once."""
    received: bytearray

    def send(self, text: str | bytes) -> None:
        raise NotImplementedError

    @property
    def text(self) -> str:
        return self.received.decode(errors="replace")

    def read(self, seconds: float = 0.05) -> bool:
        """Takes in what has arrived, and says whether anything had."""
        data = b""
        if select.select([self.output], [], [], seconds)[0]:
            with suppress(OSError):
                data = os.read(self.output, 1 << 16)
        self.received += data
        return bool(data)

    def wait_for(self, wanted: str | Callable[[str], Any]) -> None:
        """Reads until `text` holds a string, or passes a test."""
        passes = wanted if callable(wanted) else lambda text: wanted in text
        deadline = time.monotonic() + PATIENCE
        while not passes(self.text):
            running = self.process.poll() is None
            assert self.read() or running, f"Exited before showing {wanted!r}:\n{self.text}"
            assert time.monotonic() < deadline, f"Never showed {wanted!r}:\n{self.text}"

    def wait_for_exit(self) -> int:
        wait_until(lambda: not self.read() and self.process.poll() is not None, "the client to exit")
        while self.read(0):
            pass
        return self.process.returncode

    def close(self) -> None:
        """Drops the connection, as a failing network would."""
        self.process.kill()
        self.process.communicate()


class Lines(Client):
    """A process on pipes, with its standard error among its output."""

    def __init__(self, command: Sequence[str], env: Mapping[str, str]) -> None:
        self.process = subprocess.Popen(
            command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        assert self.process.stdout
        self.output, self.received = self.process.stdout.fileno(), bytearray()

    def send(self, text: str | bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(text.encode() if isinstance(text, str) else text)
        self.process.stdin.flush()

    def command(self, line: str) -> None:
        self.send(line + "\n")

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                pipe.close()


class Terminal(Client):
    """A process on a pseudo-terminal. `text` is its screen, worked out only when asked for."""

    def __init__(
        self, command: Sequence[str], env: Mapping[str, str], size: tuple[int, int] = (80, 24)
    ) -> None:
        self.output, far_end = pty.openpty()
        self.received = bytearray()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._drawn = 0
        self._set_size(*size)
        self.process = subprocess.Popen(
            command, env=env, stdin=far_end, stdout=far_end, stderr=far_end, start_new_session=True
        )
        os.close(far_end)

    @property
    def text(self) -> str:
        self._stream.feed(bytes(self.received[self._drawn :]))
        self._drawn = len(self.received)
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        return "\n".join("".join(self.screen.buffer[y][x].data for x in columns) for y in rows)

    def send(self, text: str | bytes) -> None:
        data = text.encode() if isinstance(text, str) else text
        while data:
            data = data[os.write(self.output, data[:1024]) :]
            self.read(0)

    def command(self, line: str) -> None:
        """Types a table command into the command bar."""
        self.send(f":{line}\r")

    def paste(self, text: str) -> None:
        self.send(f"\x1b[200~{text}\x1b[201~")

    def click(self, label: str) -> None:
        self.wait_for(label)
        row, line = next((row, line) for row, line in enumerate(self.text.split("\n"), 1) if label in line)
        place = f"0;{line.index(label) + 1};{row}"
        self.send(f"\x1b[<{place}M\x1b[<{place}m")

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    @property
    def restored(self) -> bool:
        """Whether every mode that was changed is back as a shell expects it."""
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.received))
        return b"1049" in modes and all((on == b"h") == (mode in (b"7", b"25")) for mode, on in modes.items())

    def close(self) -> None:
        super().close()
        if self.output >= 0:
            os.close(self.output)
            self.output = -1

    def _set_size(self, columns: int, rows: int) -> None:
        fcntl.ioctl(self.output, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))


class Venue:
    """A campaign in `folder`, its server and its clients. As a context manager, it ends them all."""

    def __init__(self, folder: Path, campaign: str = "table") -> None:
        self.folder, self.campaign = folder, campaign
        self.saves = folder / "saves"
        self.saves.mkdir(parents=True, exist_ok=True)
        self.address, self.port = "127.0.0.1", 0
        self.codes: dict[str, str] = {}
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            "NULLPOINT_SAVES": str(self.saves),
            "PYTHONPATH": str(Path(__file__).parents[2]),
        }
        self._askpass = folder / "askpass"
        self._askpass.write_text('#!/bin/sh\nprintf "%s\\n" "$SEAT_CODE"\n')
        self._askpass.chmod(0o700)
        self._started = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._started.close()

    def cli(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [*NULLPOINT, *arguments]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=PATIENCE)

    def new(self, *options: str) -> Self:
        made = self.cli("new", self.campaign, *options)
        assert made.returncode == 0, made.stderr
        return self

    def invite(self, *seats: str, gm: bool = False) -> Self:
        """Makes seats without a process for each, which 32 of them would feel."""
        from nullpoint_tui.storage.seats import SeatFile

        for seat in seats:
            self.codes[seat] = SeatFile(self.saves / self.campaign).invite(seat, gm=gm or seat == "gm").code
        return self

    def serve(self, program: Sequence[str] = NULLPOINT, **env: str) -> Lines:
        """Starts `nullpoint serve`: on a free port, or on the same one as before."""
        self.server = Lines([*program, "serve", self.campaign, "--port", str(self.port)], self.env | env)
        self._started.callback(self.server.close)
        self.server.wait_for("Host key")
        self.port = int(re.findall(r"ssh -p (\d+)", self.server.text)[0])
        return self.server

    def host(self, size: tuple[int, int] = (80, 24), **env: str) -> Terminal:
        """Starts `nullpoint host`, and gives the GM's own terminal."""
        console = self.server = Terminal(
            [*NULLPOINT, "host", self.campaign, "--port", "0"], self.env | env, size
        )
        self._started.callback(console.close)
        console.wait_for("Positive")
        self.port = json.loads(self.cli("seats", self.campaign, "--json").stdout)["port"]
        return console

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        self.server.process.send_signal(how)
        return self.server.wait_for_exit()

    def server_megabytes(self) -> float:
        ps = subprocess.run(["ps", "-o", "rss=", "-p", str(self.server.process.pid)], capture_output=True)
        return int(ps.stdout) / 1024

    def ssh_command(self, seat: str, *options: str, key: Path | None = None) -> list[str]:
        """`ssh`, reading none of this user's configuration, keys or agent."""
        settings = [
            f"UserKnownHostsFile={self.folder / 'known_hosts'}",
            "GlobalKnownHostsFile=/dev/null",
            "StrictHostKeyChecking=accept-new",
            "IdentityAgent=none",
            "IdentitiesOnly=yes",
            f"IdentityFile={key or 'none'}",
            f"PreferredAuthentications={'publickey' if key else 'password'}",
            "SendEnv=COLORTERM NO_COLOR",
            "EscapeChar=none",
            "LogLevel=ERROR",
        ]
        words = [word for setting in settings for word in ("-o", setting)]
        return ["ssh", "-F", "/dev/null", *options, *words, "-p", str(self.port), f"{seat}@{self.address}"]

    def ssh_env(self, seat: str, code: str | None = None) -> dict[str, str]:
        code = self.codes.get(seat, "") if code is None else code
        return self.env | {
            "SSH_ASKPASS": str(self._askpass),
            "SSH_ASKPASS_REQUIRE": "force",
            "SEAT_CODE": code,
        }

    def ssh(
        self,
        seat: str,
        *words: str,
        code: str | None = None,
        key: Path | None = None,
        options: Iterable[str] = (),
        stdin: bytes = b"",
    ) -> subprocess.CompletedProcess[bytes]:
        """One connection, run to its end: the command in `words`, or else the lines in `stdin`."""
        command = [*self.ssh_command(seat, *(options or ["-T"]), key=key), *words]
        env = self.ssh_env(seat, code)
        return subprocess.run(command, env=env, input=stdin, capture_output=True, timeout=PATIENCE)

    def do(self, seat: str, *commands: str) -> str:
        """Runs table commands that must succeed, and gives the last one's reply."""
        for command in commands:
            done = self.ssh(seat, command)
            assert done.returncode == 0, f"{command}: {done.stderr.decode()}"
        return done.stdout.decode()

    def lines(self, seat: str) -> Lines:
        """`ssh -T`, once it is seated."""
        client = Lines(self.ssh_command(seat, "-T"), self.ssh_env(seat))
        self._started.callback(client.close)
        client.wait_for("`quit` leaves")
        return client

    def screen(
        self, seat: str, size: tuple[int, int] = (80, 24), *, wait: bool = True, **env: str
    ) -> Terminal:
        """`ssh` in a terminal, once its first screen is drawn."""
        client = Terminal(self.ssh_command(seat), self.ssh_env(seat) | env, size)
        self._started.callback(client.close)
        if wait:
            client.wait_for("Positive")
        return client

    def new_key(self, name: str) -> Path:
        """A private key. Its public half is beside it, ending in .pub."""
        path = self.folder / name
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", name, "-f", path], check=True)
        return path
