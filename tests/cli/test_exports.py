import errno
import os

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from nullpoint_tui.cli import nullpoint
from nullpoint_tui.opening import open_table, read_table
from nullpoint_tui.storage.library import Library, saves_folder
from nullpoint_tui.storage.seats import SeatFile
from nullpoint_tui.table.state import new_campaign
from tests.export.evening import play
from tests.export.samples import pages
from tests.support import MARA, VEX


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cast = (VEX, replace(MARA, name="Mara #2", notes="שלום"))
    folder = Library(saves_folder(None)).create(replace(new_campaign("Rain"), characters=cast))
    SeatFile(folder).invite("alice")
    with open_table(folder) as table:
        play("gm: scene Docks\ngm: whisper alice Psst\nalice: roll 2d6 # swim\ngm: session end", table)
    return folder


def export(*words):
    return CliRunner().invoke(nullpoint, ["export", "rain", *map(str, words)], catch_exceptions=False)


def files_in(*folders):
    return {path: path.read_bytes() for one in folders for path in one.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("file", "start"),
    [("v.PDF", b"%PDF"), ("v.html", b"<!doctype"), ("v.md", b"# Vex"), ("v.txt", b"Vex"), ("v.toml", b"# A")],
)
def test_the_ending_sets_the_format_even_while_the_campaign_is_open(folder, tmp_path, file, start):
    with open_table(folder):
        result = export("Sheet", "vex", "-o", file)
    assert (result.exit_code, result.stdout, result.stderr) == (0, f"Wrote {file}.\n", "")
    assert (tmp_path / file).read_bytes().startswith(start)


def test_paper_and_a_warning(folder, tmp_path):
    result = export("sheet", "mara", "#2", "-o", "m.pdf", "--paper", "Letter")
    assert pages((tmp_path / "m.pdf").read_bytes())[0].mediabox.width == 612
    assert "U+05E9" in result.stderr
    assert export("sheet", "Mara #2", "-o", "m.pdf", "--as", "alice").stderr == ""


def test_a_recap_is_the_groups_unless_a_seat_is_named(folder, tmp_path):
    export("recap", "-o", "all.md")
    export("recap", "--as", "alice", "--session", 1, "-o", "alice.md")
    assert (tmp_path / "all.md").read_bytes() == (folder / "recaps" / "session-001.md").read_bytes()
    assert b"swim" in (tmp_path / "all.md").read_bytes()
    assert [b"Psst" in (tmp_path / name).read_bytes() for name in ("all.md", "alice.md")] == [False, True]


def test_a_campaign_imports_whole(folder, tmp_path):
    assert export("campaign", "-o", "rain.toml").exit_code == 0
    copy = Library(tmp_path / "elsewhere").import_campaign(tmp_path / "rain.toml")
    assert read_table(copy).store.state == read_table(folder).store.state


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sheet Vxe -o old.md", "Did you mean Vex?"),
        ("sheet -o old.md", "such as Vex"),
        ("sheet Vex -o v.docx", "must end in .pdf"),
        ("sheet Vex -o nowhere/v.md", "no folder nowhere"),
        ("sheet Vex -o old.md --paper a4", "paper size"),
        ("recap -o r.pdf", "must end in .md"),
        ("recap -o old.md --session 9", "no game session 9"),
        ("recap -o old.md --as alcie", "Did you mean alice?"),
        ("campaign -o c.toml --as alice", "takes no --as"),
        ("campaign -o old.md", "must end in .toml"),
        ("sheet Vex -o {folder}/campaign.toml", "campaign's own files"),
        ("sheet Vex -o {folder}/journal/../seats.toml", "campaign's own files"),
        ("campaign -o {other}/campaign.toml", "campaign's own files"),
        ("sheet Vex -o link.md", "campaign's own files"),
    ],
)
def test_a_refusal_changes_no_file(folder, tmp_path, words, message):
    other = Library(folder.parent).create(new_campaign("Other"))
    (tmp_path / "old.md").write_text("old")
    (tmp_path / "link.md").symlink_to(folder / "campaign.toml")
    before = files_in(tmp_path, folder.parent)
    result = export(*(word.format(folder=folder, other=other) for word in words.split()))
    assert result.exit_code == 1
    assert message in result.stderr
    assert files_in(tmp_path, folder.parent) == before


@pytest.mark.parametrize("words", ["sheet Vex -o old.toml", "recap -o new.md", "campaign -o old.toml"])
def test_a_full_disk_leaves_no_half_file(folder, tmp_path, monkeypatch, words):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "old.toml").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert "the disk is full" in export(*words.split()).stderr
    assert files_in(tmp_path) == {tmp_path / "old.toml": b"old"}
