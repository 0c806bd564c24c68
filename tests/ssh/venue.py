"""A campaign, its server and its clients: the real program and the real OpenSSH client, on loopback."""

import json
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self, TypeVar

from msgspec.structs import replace

from nullpoint_tui.rules.character import Character
from nullpoint_tui.storage.library import Library
from nullpoint_tui.storage.seats import SeatFile
from nullpoint_tui.table.state import new_campaign
from tests.ssh.clients import PATIENCE, Client, Lines, Terminal

C = TypeVar("C", bound=Client)
NULLPOINT = [sys.executable, "-m", "nullpoint_tui"]
_WITH_A_FAULT = """
from nullpoint_tui.cli import main
from nullpoint_tui.table.registry import command

@command("trip", "", "Table")
def trip(act, words):
    raise RuntimeError("THE VAULT COMBINATION".lower())

main()
"""
FAULTY = [sys.executable, "-c", _WITH_A_FAULT]
"""The program with one more command, `trip`, which crashes with a message that is not in its source."""


class Venue:
    """A campaign in `folder`, its server and its clients. As a context manager, it ends them all."""

    server: Client

    def __init__(self, folder: Path, campaign: str = "table") -> None:
        self.folder, self.campaign = folder, campaign
        self.saves = folder / "saves"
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

    def keep(self, client: C) -> C:
        """Has a process ended with the rest."""
        self._started.callback(client.close)
        return client

    def cli(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [*NULLPOINT, *arguments]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=PATIENCE)

    def new(self, *characters: Character) -> Self:
        Library(self.saves).create(replace(new_campaign(self.campaign), characters=characters))
        return self

    def invite(self, *seats: str, gm: bool = False) -> Self:
        """Makes seats without a process for each, which 32 of them would feel."""
        for seat in seats:
            self.codes[seat] = SeatFile(self.saves / self.campaign).invite(seat, gm=gm or seat == "gm").code
        return self

    def serve(self, program: Sequence[str] = NULLPOINT, **env: str) -> None:
        """Starts `nullpoint serve`: on a free port, or on the same one as before."""
        command = [*program, "serve", self.campaign, "--port", str(self.port)]
        self.server = self.keep(Lines(command, self.env | env))
        self.server.wait_for("Host key")
        self.port = int(re.findall(r"ssh -p (\d+)", self.server.text)[0])

    def host(self, program: Sequence[str] = NULLPOINT, size: tuple[int, int] = (80, 24)) -> Terminal:
        """Starts `nullpoint host`, and gives the GM's own terminal."""
        command = [*program, "host", self.campaign, "--port", "0"]
        self.server = console = self.keep(Terminal(command, self.env, size))
        console.wait_for("Positive")
        self.port = json.loads(self.cli("seats", self.campaign, "--json").stdout)["port"]
        return console

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        self.server.process.send_signal(how)
        return self.server.wait_for_exit()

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

    def script(self, seat: str, *commands: str) -> None:
        """Runs table commands that must succeed, on one connection."""
        done = self.ssh(seat, stdin="\n".join(commands).encode())
        assert not (done.returncode or done.stderr), done.stderr.decode()

    def do(self, seat: str, command: str) -> str:
        """Runs a table command that must succeed, and gives its reply."""
        done = self.ssh(seat, command)
        assert done.returncode == 0, f"{command}: {done.stderr.decode()}"
        return done.stdout.decode()

    def lines(self, seat: str) -> Lines:
        """`ssh -T`, once it is seated."""
        client = self.keep(Lines(self.ssh_command(seat, "-T"), self.ssh_env(seat)))
        client.wait_for("`quit` leaves")
        return client

    def screen(
        self, seat: str, size: tuple[int, int] = (80, 24), *, wait: bool = True, **env: str
    ) -> Terminal:
        """`ssh` in a terminal, once its first screen is drawn."""
        client = self.keep(Terminal(self.ssh_command(seat), self.ssh_env(seat) | env, size))
        if wait:
            client.wait_for("Positive")
        return client

    def new_key(self, name: str) -> Path:
        """A private key. Its public half is beside it, ending in .pub."""
        path = self.folder / name
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", name, "-f", path], check=True)
        return path
