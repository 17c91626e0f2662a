from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from league.hosting.serving import priority
from league.hosting.serving.priority import give_way, urgent
from tests.support.processes import PATIENCE


@pytest.fixture
def heavy():
    with ThreadPoolExecutor(1) as thread:
        yield thread


def test_heavy_work_waits_for_urgent_work_which_never_waits_for_itself(heavy, monkeypatch):
    monkeypatch.setattr(priority, "_MAX_PAUSE", PATIENCE)
    with urgent():
        give_way()
        step = heavy.submit(give_way)
        assert not wait([step], 0.1).done

    assert wait([step], PATIENCE).done


def test_heavy_work_goes_on_in_a_room_that_never_rests(heavy):
    with urgent():
        assert wait([heavy.submit(give_way)], PATIENCE).done
