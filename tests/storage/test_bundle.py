import os
import tomllib
import unicodedata

import pytest
import tomli_w

from nullpoint_tui.errors import Refusal
from nullpoint_tui.opening import read_table
from nullpoint_tui.storage import bundle
from nullpoint_tui.storage.library import Library
from nullpoint_tui.storage.seats import SeatFile
from tests.storage.campaigns import edit, ids, play, start, state

PACK = 'version = 1\nabout = """\n[[entry]]\nid = 1\n"""\n'


@pytest.fixture
def folder(tmp_path):
    folder = start(
        tmp_path, "runner random", "roll tags 3 vs 1 faces 8 8 5", "note é\\t", "tokens positive +2"
    )
    (folder / "docks.toml").write_text(PACK)
    (folder.parent / "packs" / "shared").mkdir(parents=True)
    (folder.parent / "packs" / "shared" / "gear.toml").write_text("version = 1\n")
    edit(folder / "campaign.toml", "packs = []", 'packs = ["docks", "shared"]')
    return folder


@pytest.fixture
def exported(folder, tmp_path):
    SeatFile(folder).invite("alice")
    assert Library(folder.parent).export(folder, tmp_path / "out.toml") == []
    return tmp_path / "out.toml"


@pytest.fixture
def other(tmp_path):
    return Library(tmp_path / "other")


@pytest.mark.parametrize("block", [50, 2**16])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: tomli_w.dumps(tomllib.loads(text)),
        lambda text: text.replace('\nkind = "note"', '\nKind = "Note"').replace("\nid = 3", '\nid = "3"'),
    ],
    ids=["as written", "windows", "decomposed", "reformatted", "case and quotes"],
)
def test_an_export_imports_whole(folder, exported, other, save, block, monkeypatch):
    monkeypatch.setattr(bundle, "_BLOCK", block)
    exported.write_bytes(save(exported.read_text()).encode())
    imported = other.import_campaign(exported)
    table = read_table(imported)
    assert table.store.state == state(folder)
    assert list(table.store.forward()) == list(read_table(folder).store.forward())
    assert (imported / "packs" / "docks.toml").read_text() == PACK and not table.content.problems
    assert play(imported, "undo") == []


def test_an_export_has_no_credentials(folder, exported, other):
    assert SeatFile(folder).accounts()["alice"].code_hash not in exported.read_text()
    assert SeatFile(other.import_campaign(exported)).seats() == []


def test_an_export_cut_at_any_line_is_refused(exported, other):
    lines = exported.read_bytes().splitlines(keepends=True)
    for length in range(len(lines)):
        exported.write_bytes(b"".join(lines[:length]))
        with pytest.raises(Refusal, match=r"out\.toml"):
            list(bundle.Bundle(exported).entries())
    with pytest.raises(Refusal):
        other.import_campaign(exported)
    assert list(other.folder.iterdir()) == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"docks.toml"', '"../../docks.toml"', "not a pack file"),
        ('"docks.toml"', '"/tmp/docks.toml"', "not a pack file"),
        ("\nid = 3\n", "\nid = 1\n", "out of order"),
        ("\nid = 3\n", "\nid = 3\ncolour = 1\n", 'unknown key "colour"'),
        ('path = ["tokens", "positive"], before', "path = [], before", "make no sense"),
        ("version = 1", "version = 2", "newer"),
    ],
)
def test_a_spoiled_export_is_refused(exported, other, old, new, message):
    edit(exported, old, new)
    with pytest.raises(Refusal, match=message):
        other.import_campaign(exported)
    assert other.listing() == []


def test_an_import_never_replaces_a_campaign(folder, exported):
    library = Library(folder.parent)
    with pytest.raises(Refusal, match="--name"):
        library.import_campaign(exported)
    assert ids(library.import_campaign(exported, "Second")) == ids(folder)


def test_a_campaign_file_alone_imports_without_history(folder, other):
    imported = other.import_campaign(folder / "campaign.toml")
    assert state(imported) == state(folder) and "no history" in play(imported)[0]


def test_an_export_cannot_replace_the_campaigns_own_files(folder):
    with pytest.raises(Refusal, match="somewhere else"):
        Library(folder.parent).export(folder, folder / "campaign.toml")


@pytest.mark.parametrize(("target", "message"), [("pipe", "not a file"), ("no/out.toml", "does not exist")])
def test_an_export_goes_only_to_an_ordinary_file(folder, tmp_path, target, message):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(Refusal, match=message):
        Library(folder.parent).export(folder, tmp_path / target)


def test_a_missing_pack_is_told_of(folder, tmp_path):
    (folder / "docks.toml").unlink()
    assert Library(folder.parent).export(folder, tmp_path / "out.toml") == [
        'The pack "docks" was not found, and is left out.'
    ]
