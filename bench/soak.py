"""Kills the real program at random moments, and checks that nothing it acknowledged is lost.

    python bench/soak.py [--kills 200] [--seed 1]

Most kills land in `nullpoint do`, which is fed actions that roll the journal over, end game sessions
and make backups. Every fifth lands in `nullpoint restore`. Each is checked by opening the campaign.
"""

import argparse
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from nullpoint_tui.opening import open_table, read_table
from nullpoint_tui.storage.checking import check
from nullpoint_tui.storage.library import Library
from nullpoint_tui.table import changes
from nullpoint_tui.table.state import Campaign, new_campaign

FRESH = new_campaign("Soak")
ACTIONS = ["tokens positive +1", "roll tags 4 vs 2", "roll pool 5 vs 3", "say " + "static " * 500]
KILLS_A_CAMPAIGN = 20
"""Every kill is followed by a replay of the whole log, so the log is kept short."""


def nullpoint(folder: Path, command: str, *arguments: str) -> list[str]:
    return [
        sys.executable,
        "-m",
        "nullpoint_tui",
        "--saves",
        str(folder.parent),
        command,
        folder.name,
        *arguments,
    ]


def kill_in_play(folder: Path, chance: Random) -> bool:
    """Whether the kill found the process alive."""
    before = read_table(folder).store
    script = ["session end"] if before.state.session.running else []
    while len(script) < 260:
        script += ["session start", *chance.choices(ACTIONS, k=chance.randrange(60)), "session end"]
    with tempfile.TemporaryFile() as commands:
        commands.write("\n".join(script).encode())
        commands.seek(0)
        with subprocess.Popen(
            nullpoint(folder, "do", "--json"), stdin=commands, stdout=subprocess.PIPE
        ) as process:
            assert process.stdout
            # Waiting for all of them puts the kill in the saving that is done on closing.
            awaited = len(script) if chance.random() < 0.2 else chance.randrange(1, len(script))
            output = [process.stdout.readline() for _ in range(awaited)]
            time.sleep(chance.random() * 0.004)
            process.kill()
            output += process.stdout.readlines()
    assert process.returncode in (0, -signal.SIGKILL), "an action was refused"
    acknowledged = sum(line.endswith(b"\n") for line in output)
    saved = reopened(folder)[1] - before.last_id
    assert acknowledged <= saved <= acknowledged + 1, f"{acknowledged} acknowledged, and {saved} saved"
    return process.returncode != 0


def kill_in_restore(folder: Path, chance: Random) -> bool:
    library, before = Library(folder.parent), read_table(folder).store
    number = chance.choice(library.backups(folder)).number
    with subprocess.Popen(nullpoint(folder, "restore", str(number)), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (folder / ".holder").exists():
            time.sleep(0.0005)
        time.sleep(chance.random() * 0.015)
        process.kill()
    assert process.returncode in (0, -signal.SIGKILL), "the restore was refused"
    state, last_id = reopened(folder)
    if last_id == before.last_id:
        assert state == before.state and process.returncode != 0
    else:
        assert last_id == before.last_id + 1 and library.backups(folder)[0].reason == "restore"
    return process.returncode != 0


def reopened(folder: Path) -> tuple[Campaign, int]:
    """Opens it with no cleanup, and checks that its state is exactly what its whole log adds up to."""
    with open_table(folder) as table:
        replayed, entries = FRESH, 0
        for entries, entry in enumerate(table.store.forward(), 1):
            assert entry.id == entries
            replayed = changes.apply(replayed, entry.changes)
    assert (replayed, entries) == (table.store.state, table.store.last_id)
    assert all("unfinished entry" in news for news in table.notices), table.notices
    check(folder)
    return replayed, entries


def soak(saves: Path, kills: int, seed: int) -> Counter[str]:
    chance, library, tally = Random(seed), Library(saves), Counter[str]()
    while tally.total() < kills:
        folder = library.create(FRESH)
        for turn in range(1, min(KILLS_A_CAMPAIGN, kills - tally.total()) + 1):
            if turn % 5 == 0 and library.backups(folder):
                tally["in a restore"] += kill_in_restore(folder, chance)
            else:
                tally["in play"] += kill_in_play(folder, chance)
        for backup in library.backups(folder):
            check(backup.path)
        shutil.rmtree(folder)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description="Kills nullpoint at random moments, and checks its saves.")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as saves:
        tally = soak(Path(saves), options.kills, options.seed)
    places = ", ".join(f"{kills} {place}" for place, kills in tally.items())
    print(f"{tally.total()} kills ({places}): every acknowledged action was kept, and no half of one.")


if __name__ == "__main__":
    main()
