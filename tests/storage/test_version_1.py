"""Every release must open the files of format version 1. Never edit or regenerate the fixture."""

import tomllib
from pathlib import Path

import pytest

from nullpoint_tui.opening import read_table
from nullpoint_tui.runner_file import read_runner
from nullpoint_tui.storage.checking import check
from nullpoint_tui.storage.library import Library
from nullpoint_tui.table import changes, history
from nullpoint_tui.table.ports import GM
from nullpoint_tui.table.reports import entry_line
from nullpoint_tui.table.state import new_campaign
from tests.storage.campaigns import copy, play, state

FIXTURE = Path(__file__).parents[1] / "fixtures" / "version-1"


@pytest.fixture
def folder(tmp_path):
    return copy(FIXTURE / "low-tide", tmp_path / "low-tide")


def test_it_opens_with_the_two_actions_that_only_its_journal_has(folder):
    table = read_table(folder)
    campaign = table.store.state
    assert (campaign.tokens.positive, campaign.meters[0].value) == (5, 3)
    assert [(one.name, one.kind, one.retired) for one in campaign.characters] == [
        ("Vex", "runner", False),
        ("Zoë", "runner", False),
        ("Old Kuro", "runner", True),
        ("Kai", "tamer", False),
    ]
    assert campaign.characters[0].notes == 'Trust nobody.\nNot even "the Pilot".'
    assert list(table.seats()) == ["gm", "alice", "bob", "carol"]
    assert "sound campaign" in check(folder)[-1] and table.notices == []


def test_its_whole_log_reads_and_adds_up_to_its_state(folder):
    store, replayed = read_table(folder).store, new_campaign("Low Tide")
    for entry in store.forward():
        replayed = changes.apply(replayed, entry.changes)
    assert replayed == store.state
    assert [entry.id for entry in store.forward()] == list(range(1, store.last_id + 1))
    lines = [entry_line(seen) for seen in history.oldest_first(store, GM)]
    assert "alice: Привет, harbour." in lines and sum("(undone)" in line for line in lines) == 1


def test_saving_it_again_loses_nothing(folder):
    before = tomllib.loads((folder / "campaign.toml").read_text())
    assert play(folder, "undo", "undo") == []
    after = tomllib.loads((folder / "campaign.toml").read_text())
    assert after == before | {"last_entry": before["last_entry"] + 4}


def test_its_backup_export_and_runner_file_open(folder, tmp_path):
    campaign, log = state(folder), list(read_table(folder).store.forward())
    imported = Library(tmp_path / "other").import_campaign(FIXTURE / "export.toml")
    assert (state(imported), list(read_table(imported).store.forward())) == (campaign, log)
    runner = read_runner(FIXTURE / "runner.toml")
    assert (runner.character, runner.meters) == (campaign.characters[0], campaign.meters[1:2])
    Library(tmp_path).restore(folder, 1)
    assert (state(folder).session.number, state(folder).session.running) == (2, False)
