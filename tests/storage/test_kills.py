from bench.soak import soak


def test_real_kills_lose_nothing(tmp_path):
    assert soak(tmp_path, kills=5, seed=3).total() == 5
