import shutil

import pytest

from tests.ssh.harness import Venue


@pytest.fixture
def venue(tmp_path):
    """A campaign with seats for the GM, alice and bob, not yet hosted."""
    if not shutil.which("ssh"):
        pytest.fail("These tests need the OpenSSH client. Install it, or pass --ignore tests/ssh.")
    with Venue(tmp_path) as venue:
        yield venue.new().invite("gm", "alice", "bob")


@pytest.fixture
def served(venue):
    venue.serve()
    yield venue
    while venue.server.read(0):
        pass
    assert "Traceback" not in venue.server.text
