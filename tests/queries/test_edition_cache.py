from concurrent.futures import ThreadPoolExecutor
from itertools import count
from time import sleep

import pytest

from league.queries import edition_cache
from league.queries.edition_cache import cached, cached_bytes, clear_cache, latest


@pytest.fixture(autouse=True)
def _empty():
    clear_cache()


def test_a_crowd_shares_one_build_of_each_edition():
    builds = count(1)

    def build():
        sleep(0.02)
        return next(builds)

    with ThreadPoolExecutor(8) as crowd:
        assert set(crowd.map(lambda _: cached("page", "first", build), range(8))) == {1}
    assert cached("page", "second", build) == 2


def test_what_was_used_longest_ago_makes_room(monkeypatch):
    monkeypatch.setattr(edition_cache, "MAX_BYTES", 10)
    for key in "abac":
        cached(key, 1, lambda: b"four", len)

    assert [latest(key) for key in "abc"] == [b"four", None, b"four"]
    assert cached_bytes() == 8
