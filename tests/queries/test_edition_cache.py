from concurrent.futures import ThreadPoolExecutor
from itertools import count
from time import sleep
from types import SimpleNamespace

import pytest

from league.queries import edition_cache
from league.queries.edition_cache import cached, cached_bytes, clear_cache, latest, once_an_edition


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


def test_a_reader_one_write_behind_does_not_push_out_the_latest():
    reads = []

    @once_an_edition
    def read(event):
        reads.append(event.revision)
        return event.revision

    asked = [5, 4, 5, 4, 6, 5, 6]
    events = [SimpleNamespace(pk=1, revision=one, edition=f"1.{one}") for one in asked]

    assert [read(event) for event in events] == asked
    assert reads == [5, 4, 6, 5]
    assert [latest((read.__wrapped__, 1, parity)) for parity in (0, 1)] == [6, 5]
    read(SimpleNamespace(pk=1, revision=7, edition="1.7"))
    assert [latest((read.__wrapped__, 1, parity)) for parity in (0, 1)] == [None, 7]


def test_what_was_used_longest_ago_makes_room(monkeypatch):
    monkeypatch.setattr(edition_cache, "MAX_BYTES", 10)
    for key in "abac":
        cached(key, 1, lambda: b"four", len)

    assert [latest(key) for key in "abc"] == [b"four", None, b"four"]
    assert cached_bytes() == 8
