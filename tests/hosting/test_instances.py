import sys

import pytest

from league.hosting import instances
from league.hosting.file_locks import take


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot remove a file that is open.")
def test_a_site_that_stops_while_it_is_being_looked_for_is_not_running(tmp_path, monkeypatch):
    with instances.running_on(8042, tmp_path):
        assert instances.running_ports(tmp_path) == [8042]
    left = tmp_path / "running" / "8042.lock"
    left.touch()

    def take_too_late(lock):
        left.unlink()
        return take(lock)

    monkeypatch.setattr(instances, "take", take_too_late)

    assert instances.running_ports(tmp_path) == []
