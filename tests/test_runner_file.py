import unicodedata

import pytest
from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.runner_file import RunnerFile, parse_runner, runner_toml
from nullpoint_tui.table.state import Meter
from tests.support import GM, VEX, make_table

ZOE = replace(VEX, name="Zoë", notes='First line\n"""second""" \\ line', resonance=2, path="TechMage")
METERS = (Meter("Heat", 2, 6, "Zoë", lifetime="campaign"),)
TEXT = runner_toml(ZOE, METERS).decode()


@pytest.mark.parametrize("rules", ["both", "nullpoint", "netghosts"])
def test_nothing_is_lost(rules):
    table = make_table(rules)
    for _ in range(8):
        table.run(GM, "runner random")
    for character in table.store.state.characters:
        assert parse_runner(runner_toml(character, ()), "file").character == character


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        unicodedata.normalize("NFD", TEXT),
        TEXT.replace("funds = 500", 'Funds = "500"')
        .replace("TechMage", "techmage")
        .replace("REF =", "ref ="),
    ],
    ids=["as written", "windows", "decomposed", "case and quotes"],
)
def test_files_as_people_save_them_read_the_same(text):
    assert parse_runner(text.encode(), "file") == RunnerFile(ZOE, METERS)


def test_the_meters_follow_a_change_of_name():
    found = parse_runner(TEXT.replace('name = "Zoë"', 'name = "Ash"').encode(), "file")
    assert found.meters[0].owner == "Ash"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "newer"),
        ("resonance = 2", "resonance = 0", "Resonance 0 bars"),
        ("funds =", "fund =", "Did you mean funds"),
        ("value = 2", "value = 7", "past its maximum"),
    ],
)
def test_mistakes_are_named(old, new, message):
    with pytest.raises(Refusal, match=f"zoe.toml: .*{message}"):
        parse_runner(TEXT.replace(old, new).encode(), "zoe.toml")
