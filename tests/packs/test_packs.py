import re
import unicodedata
from functools import partial
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from nullpoint_tui.documents import Mistakes
from nullpoint_tui.errors import Refusal
from nullpoint_tui.packs import check_pack, load_content
from nullpoint_tui.packs.format import SECTIONS
from nullpoint_tui.rules.record import find
from nullpoint_tui.table.wizard import wizard_page
from tests.support import ALICE, BOB, GM, make_table

MANUAL = (Path(__file__).parents[2] / "docs" / "content-packs.md").read_text(encoding="utf-8")
DOCKS = re.search("```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.fixture
def mistakes_in(tmp_path):
    def check(text):
        with pytest.raises(Mistakes) as caught:
            check_pack(write(tmp_path / "docks.toml", text))
        return caught.value.lines

    return check


@pytest.fixture
def table(tmp_path):
    write(tmp_path / "game" / "campaign.toml", 'name = "secret"')
    write(tmp_path / "packs" / "docks.toml", DOCKS)
    table = make_table()
    table.load_content = partial(load_content, folder=tmp_path / "game")
    return table


def test_the_manuals_pack_adds_replaces_and_removes(tmp_path):
    content, starter = check_pack(write(tmp_path / "docks.toml", DOCKS)), load_content()
    assert find(content.backgrounds, "Ferry Pilot").skills == {"Piloting": 2, "Streetwise": 1}
    assert (find(content.gear, "Coil Rifle").price, len(content.gear)) == (3000, len(starter.gear) + 1)
    assert find(starter.archetypes, "Wheel") and not find(content.archetypes, "Wheel")
    assert (content.house.skill_points, content.house.technoshaman.surge_percent) == (5, 50)
    assert content.house.technoshaman.cost_per_level == starter.house.technoshaman.cost_per_level


def test_the_manual_quotes_real_messages(mistakes_in):
    broken = DOCKS.replace("price = 200", 'price = "cheap"').replace("Piloting = 2", "Pilotting = 2")
    assert mistakes_in(broken) == re.search("```text\n(.*?)```", MANUAL, re.DOTALL)[1].splitlines()


def test_one_entrys_wrong_shape_hides_none_of_its_wrong_names(mistakes_in):
    broken = DOCKS.replace("funds = 300", "fundz = 300").replace('"Buffer", "Heap"', '"Bufer"')
    broken = broken.replace('["Wheel"]', '["Weel"]').replace("skill_points", "skil_points")
    assert mistakes_in(broken) == [
        'docks.toml: house: unknown key "skil_points". Did you mean skill_points?',
        'docks.toml: backgrounds "Ferry Pilot": unknown key "fundz". Did you mean funds?',
        'docks.toml: remove, archetypes: "Weel" is not among the archetypes. Did you mean Wheel?',
        'docks.toml: backgrounds "Ferry Pilot", origins: '
        '"Bufer" is not among the origins. Did you mean Buffer?',
    ]


WARE = 'name = "X"\ntext = "x"\nprice = 1\n'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[remove]\ngear = ["Grey Van", "Scrap Deck"]', 'archetypes "Netcutter" still has "Scrap Deck"'),
        ('[remove]\nevents = ["*"]', "events: none are left"),
        ('[remove]\ngeer = ["Grey Van"]', "Did you mean gear?"),
        ("[house]\nskill_max = 2", "starting_skill_max: 4 is above skill_max"),
        ("[house.techmage]\nnoise_per_cost = 0", "house, techmage, noise_per_cost: expected a number from 1"),
        ('[house]\nburn_base = "2 + 2"', "expected a whole number"),
        (f"[[gear]]\n{WARE}[[gear]]\n{WARE}", "already has one of this name"),
        (f"[[gear]]\n{WARE}noise = 1", "only implants add Noise"),
        (f"[[implants]]\n{WARE}noise = 0", 'implants "X", noise: expected a number from 1'),
        ('[[prompts]]\nname = "powr"\nmain = ""\npositive = ""\nnegative = ""', "Did you mean power?"),
        (
            '[[events]]\nname = "X"\ntext = ""\n'
            'card = {name = "Gunhand", positive = ["A", "B"], negative = "C"}',
            'also dealt by archetypes "Gunhand"',
        ),
        ("[[gear]\n", "line 2"),
    ],
)
def test_each_kind_of_mistake_is_named_once(mistakes_in, text, expected):
    (line,) = mistakes_in(f"version = 1\n{text}")
    assert line.startswith("docks.toml: ") and expected in line


def test_a_newer_version_is_refused_for_that_alone(mistakes_in):
    assert mistakes_in("version = 2\nwonders = 3") == [
        "docks.toml: version 2 is newer than this nullpoint reads. Upgrade nullpoint."
    ]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: re.sub(r"= (\d+)", r'= "\1"', text),
        lambda text: re.sub(r"(?m)^(\[*)([a-z_.]+)", lambda key: key[1] + key[2].upper(), text),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_a_pack_reads_the_same_however_it_was_saved(tmp_path, saved):
    text = DOCKS.replace("Tide Chart", "Carte à Marées")
    assert check_pack(write(tmp_path / "a.toml", saved(text))) == check_pack(write(tmp_path / "b.toml", text))


def test_a_folders_files_may_use_each_others_names(tmp_path):
    first, second = DOCKS.split("[[backgrounds]]")
    write(tmp_path / "docks" / "z.toml", first)
    write(tmp_path / "docks" / "a.toml", f"version = 1\n[[backgrounds]]{second}")
    assert check_pack(tmp_path / "docks") == check_pack(write(tmp_path / "one.toml", DOCKS))


KEYS = st.sampled_from(
    [*SECTIONS, "house", "remove", "name", "card", "skill", "positive", "techmage", "version"]
)
VALUES = st.recursive(
    st.sampled_from(["", "*", "Stack", "Firearms", 0, 1, -1, 1.5, True]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


@given(st.dictionaries(KEYS, VALUES, max_size=4))
def test_any_toml_is_a_pack_or_a_list_of_mistakes(tmp_path, data):
    try:
        assert check_pack(write(tmp_path / "p.toml", tomli_w.dumps({"version": 1} | data))).origins
    except Mistakes as mistakes:
        assert all(line.startswith("p.toml: ") for line in mistakes.lines)


@pytest.mark.parametrize(
    "name", ["../outside", "OUTSIDE", "campaign.toml", "seats", "journal", "link", "alias"]
)
def test_a_name_cannot_reach_any_other_file(table, tmp_path, name):
    outside = write(tmp_path / "outside.toml", "version = 1")
    write(tmp_path / "game" / "seats.toml", "version = 1")
    write(tmp_path / "game" / "journal" / "1.toml", "version = 1")
    (tmp_path / "packs" / "link.toml").symlink_to(outside)
    (tmp_path / "game" / "alias.toml").symlink_to("seats.toml")
    with pytest.raises(Refusal, match="There is no pack"):
        table.run(GM, f"pack add {name.replace('OUTSIDE', str(outside)[-70:])}")


def test_only_the_gm_adds_packs_and_only_once(table):
    with pytest.raises(Refusal, match="Only the GM"):
        table.run(ALICE, "pack add docks")
    with pytest.raises(Refusal, match="Did you mean docks"):
        table.run(GM, "pack add dock")
    table.run(GM, "pack add packs/Docks.toml")
    with pytest.raises(Refusal, match="already names"):
        table.run(GM, "pack add docks")


def test_a_broken_pack_stops_no_roll_and_loses_nothing(table, tmp_path):
    table.run(GM, "pack add docks")
    for command in ("lifepath background Ferry Pilot", "lifepath random", "lifepath finish"):
        table.run(ALICE, command)
    table.run(BOB, "lifepath background Ferry Pilot")
    before = table.store.state

    write(tmp_path / "packs" / "docks.toml", DOCKS.replace("price = 200", "prise = 200"))
    assert "Did you mean price?" in table.run(GM, "pack reload").text
    assert "docks" in table.notices[0]
    assert "pack list" in wizard_page(table.content, table.view(BOB), BOB).prompt
    for command in ("lifepath next", "runner random"):
        with pytest.raises(Refusal, match="missing or broken"):
            table.run(BOB, command)
    assert len(table.run(ALICE, "roll pool REF+Piloting vs 4 with Tide Chart").data["faces"]) >= 6
    assert (table.store.state.characters, table.store.state.drafts) == (before.characters, before.drafts)

    table.run(GM, "pack remove docks")
    assert table.store.state.characters == before.characters
    assert "Undoes the Background Ferry Pilot" in table.run(BOB, "lifepath next").text


def test_a_pack_with_almost_nothing_still_makes_runners(table, tmp_path):
    card = 'card = {{name = "{0}", positive = ["{0} 1", "{0} 2"], negative = "{0} 3"}}'
    text = "version = 1\n[remove]\n" + "".join(f'{section} = ["*"]\n' for section in SECTIONS)
    for section in ("events", "archetypes", "backgrounds", "origins"):
        text += f'[[{section}]]\nname = "Only"\ntext = ""\nresonance = 3\n{card.format(section)}\n'
    write(tmp_path / "game" / "bare.toml", text + 'wealth = "No"\ncontacts = 3')
    table.run(GM, "pack add bare")
    assert [table.run(ALICE, "runner random").data["name"] for _ in range(2)] == ["Nobody", "Nobody 2"]
    assert table.store.state.characters[0].resonance == 5
