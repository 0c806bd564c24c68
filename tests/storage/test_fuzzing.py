"""Whatever is in a file, loading it gives a campaign that works or a refusal."""

import re
from contextlib import suppress
from random import Random

import pytest

from nullpoint_tui.errors import Refusal
from nullpoint_tui.opening import read_table
from nullpoint_tui.runner_file import parse_runner, runner_toml
from nullpoint_tui.storage.checking import check
from nullpoint_tui.storage.library import Library
from nullpoint_tui.storage.snapshot import SnapshotWriter, parse_snapshot
from nullpoint_tui.table import history
from nullpoint_tui.table.ports import GM
from nullpoint_tui.table.reports import entry_json, log_line
from tests.storage.campaigns import crash, start, state
from tests.support import ALICE

ROUNDS = 150
VALUES = [
    *(b"0", b"-1", b"3", b"1e999", b"nan", b"9" * 30, b"true", b"[]", b"[[]]", b"[0]", b"{}", b"[{}]", b'""'),
    *(
        b'"x"',
        b'"\\u001b[2J"',
        b'"\\u0000"',
        b"07:00:00",
        b"2087-01-01",
        b"0001-01-01T00:00:00Z",
        b'["tokens"]',
    ),
]
_VALUE = re.compile(rb'(?<== )(?:"[^"\n]*"|\[[^][\n]*\]|[\w:+-]+)')


def spoiled(data: bytes, chance: Random) -> bytes:
    lines, at = data.splitlines(keepends=True), chance.randrange(len(data))
    line = chance.randrange(len(lines))
    value = chance.choice(list(_VALUE.finditer(data)))
    return chance.choice(
        [
            data[:at] + chance.randbytes(1) + data[at + 1 :],
            data[:at] + data[at + chance.randrange(1, 200) :],
            b"".join(lines[:line] + lines[line + 1 :]),
            b"".join([*lines[:line], chance.choice(lines), *lines[line:]]),
            *[data[: value.start()] + chance.choice(VALUES) + data[value.end() :]] * 6,
        ]
    )


def use(folder) -> None:
    table = read_table(folder)
    for seat in (GM, ALICE):
        printed = [table.run(seat, "show").text]
        for seen in history.oldest_first(table.store, seat):
            printed += [log_line(seen, seat), entry_json(seen, seat)["text"]]
        assert "\x1b" not in "".join(printed)


@pytest.fixture
def folder(tmp_path):
    folder = start(tmp_path, "runner random", "meter Heat +2", "session start")
    crash(folder, "roll tags 3 vs 2 faces 8 8 5", "roll pool 4 vs 2", "secret roll 2d6!+1", "say hi", "undo")
    return folder


def test_campaign_files(folder):
    chance, path = Random(1), folder / "campaign.toml"
    data, opened = path.read_bytes(), 0
    for _ in range(ROUNDS):
        path.write_bytes(spoiled(data, chance))
        assert len(Library(folder.parent).listing()) == 1
        with suppress(Refusal):
            use(folder)
            loaded = state(folder)
            assert parse_snapshot(SnapshotWriter().text(loaded, 0), "again").state == loaded
            opened += 1
    assert 0 < opened < ROUNDS


def test_journals_are_never_misread(folder):
    chance, path = Random(2), folder / "journal" / "000001.toml"
    data, written = path.read_bytes(), list(read_table(folder).store.forward())
    for _ in range(ROUNDS):
        path.write_bytes(spoiled(data, chance))
        with suppress(Refusal):
            table = read_table(folder)
            found = list(table.store.forward())
            assert all(entry in written for entry in found)
            # Damage that takes away only the end of the log is the same as a crash before it.
            assert found == written[: len(found)] or table.notices
            use(folder)


def test_exports(folder, tmp_path):
    chance, path, library = Random(3), tmp_path / "out.toml", Library(tmp_path / "other")
    library.export(folder, path)
    data = path.read_bytes()
    log = data.index(b"\n[pack_files]")
    for number in range(ROUNDS):
        path.write_bytes(data[:log] + spoiled(data[log:], chance))
        with suppress(Refusal):
            check(path)
            use(library.import_campaign(path, f"Copy {number}"))
    assert 0 < len(library.listing()) < ROUNDS


def test_runner_files(folder):
    chance, data, opened = Random(4), runner_toml(state(folder).characters[0], state(folder).meters), 0
    for _ in range(ROUNDS):
        with suppress(Refusal):
            found = parse_runner(spoiled(data, chance), "file")
            assert parse_runner(runner_toml(found.character, found.meters), "again") == found
            opened += 1
    assert 0 < opened < ROUNDS
