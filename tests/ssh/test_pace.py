import pytest

from nullpoint_tui.ssh.pace import Pace


def test_a_burst_is_free_then_the_rate_holds_and_rest_earns_no_more_than_a_burst():
    now = 0.0
    pace = Pace(burst=3, per_second=10, clock=lambda: now)
    for _ in range(2):
        assert [pace.take() for _ in range(5)] == pytest.approx([0, 0, 0, 0.1, 0.2])
        now += 1000
