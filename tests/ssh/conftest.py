import shutil

import pytest
from msgspec.structs import replace

from nullpoint_tui.rules.cards import nascent_card
from tests.ssh.venue import Venue
from tests.support import MARA, VEX

JUNO = replace(
    MARA,
    name="Juno",
    seat="cleo",
    cards=(nascent_card("Fixer", "lifepath", ["Silver tongue", "Favours"], ["Known face"], in_play=True),),
)


@pytest.fixture
def empty_venue(tmp_path):
    if not shutil.which("ssh"):
        pytest.fail("These tests need the OpenSSH client. Install it, or pass --ignore tests/ssh.")
    with Venue(tmp_path) as venue:
        yield venue


@pytest.fixture
def venue(empty_venue):
    """A campaign with seats for the GM, alice and bob, not yet hosted."""
    return empty_venue.new().invite("gm", "alice", "bob")


@pytest.fixture
def served(venue):
    yield from serving(venue)


@pytest.fixture
def party(empty_venue):
    """A served campaign in which alice plays Vex, bob Mara and cleo Juno."""
    yield from serving(empty_venue.new(VEX, MARA, JUNO).invite("gm", "alice", "bob", "cleo"))


def serving(venue):
    venue.serve()
    yield venue
    venue.server.close()
    assert "Traceback" not in venue.server.text
    assert [log.read_text() for log in venue.folder.rglob("crash-*.log")] == []
