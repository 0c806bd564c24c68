import asyncio
import threading

import pytest
from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.opening import open_table
from nullpoint_tui.storage import keeper, scribe, snapshot
from nullpoint_tui.table.ports import GM
from nullpoint_tui.table.table import Presence
from tests.storage.campaigns import contents, edit, play, start, state

GAIN = "tokens positive +1"


@pytest.fixture
def saved(monkeypatch):
    """Set once campaign.toml has been brought up to date."""
    done, save = threading.Event(), keeper.Keeper.save
    monkeypatch.setattr(keeper.Keeper, "save", lambda *arguments: (save(*arguments), done.set()))
    return done


@pytest.mark.parametrize(("pause", "most"), [(0.01, 200), (600, 3)], ids=["a pause", "many entries"])
def test_the_file_catches_up_while_the_table_is_open(tmp_path, monkeypatch, saved, pause, most):
    folder = start(tmp_path)
    saved.clear()
    monkeypatch.setattr(scribe, "PAUSE", pause)
    monkeypatch.setattr(scribe, "MOST_UNSAVED", most)
    with open_table(folder) as table:
        for _ in range(3 if most == 3 else 1):
            table.run(GM, GAIN)
        assert saved.wait(30)
        assert f"last_entry = {table.store.last_id}\n" in (folder / "campaign.toml").read_text()


def test_a_table_where_nothing_happens_does_no_work(tmp_path):
    folder = start(tmp_path, GAIN)
    before, threads = contents(folder), set(threading.enumerate())
    with open_table(folder) as table:
        table.run(GM, "show")
        assert set(threading.enumerate()) <= threads
    assert contents(folder) == before


def test_saving_writes_out_only_the_characters_that_changed(tmp_path, monkeypatch):
    folder = start(tmp_path, *["runner random"] * 4, "meter Heat +1")
    with monkeypatch.context() as patch:
        patch.setattr(snapshot.SnapshotWriter, "_table", None)
        play(folder, GAIN)
    assert (folder / "campaign.toml").read_bytes() == snapshot.SnapshotWriter().text(state(folder), 6)


def test_text_that_looks_like_the_files_own_structure_stays_text(tmp_path):
    text = 'a\n\n[[characters]]\nname = "Forged"\n"""\n[[meters]]\nz'
    folder = start(tmp_path, "runner random")
    notes = lambda act, _: (act.save(replace(act.character(), notes=text)), act.record("sheet"))  # noqa: E731
    with open_table(folder) as table:
        table.perform(GM, notes)
    play(folder, "runner random")
    reread = snapshot.parse_snapshot((folder / "campaign.toml").read_bytes(), "file").state
    assert [character.notes for character in reread.characters] == [text, ""]


def test_news_from_the_background_reaches_the_gm_on_the_loops_thread(tmp_path, monkeypatch):
    folder = start(tmp_path, GAIN)
    monkeypatch.setattr(scribe, "PAUSE", 0.01)

    async def listen(table):
        heard = asyncio.Queue()
        table.join(
            Presence(GM, lambda seen: None, lambda text: heard.put_nowait((text, threading.current_thread())))
        )
        edit(folder / "campaign.toml", "positive = 1", "positive = 5")
        table.run(GM, GAIN)
        return await asyncio.wait_for(heard.get(), 30)

    with open_table(folder) as table:
        text, thread = asyncio.run(listen(table))
    assert "edited while" in text and thread is threading.current_thread()


def test_ending_a_game_session_leaves_a_recap_and_a_backup(tmp_path):
    folder = start(tmp_path, "session start", "say what a night", "session end")
    assert any("what a night" in path.read_text() for path in (folder / "recaps").rglob("*.md"))
    assert len(list((folder / "backups").glob("*-session1-ended.toml"))) == 1


def test_a_campaign_never_grows_past_what_can_be_opened(tmp_path, monkeypatch):
    folder = start(tmp_path, "runner random")
    monkeypatch.setattr(limits, "FILE_BYTES", 40_000)
    with pytest.raises(Refusal, match="past its limit"):
        play(folder, *["runner random"] * 100)
    assert len(state(folder).characters) > 3 and play(folder, "undo") == []


def test_a_closed_table_takes_no_action(tmp_path):
    with open_table(start(tmp_path)) as table:
        pass
    with pytest.raises(Refusal, match="closed"):
        table.run(GM, GAIN)
