import logging
import threading

from league.hosting import logs
from tests.support.processes import PATIENCE, wait_until


def test_a_stuck_console_holds_up_neither_the_caller_nor_the_rotating_file(tmp_path, monkeypatch):
    released, shown = threading.Event(), []

    class Console(logging.Handler):
        def emit(self, record):
            released.wait(PATIENCE)
            shown.append(record)

    monkeypatch.setattr(logging.getLogger(), "handlers", [Console()])
    monkeypatch.setattr(logs, "MAX_LOG_BYTES", 100)

    with logs.logging_in_background(tmp_path / "site.log"):
        for number in range(20):
            logging.getLogger("league").warning("Sample line %d", number)
        wait_until((tmp_path / "site.log.3").exists, "the log to rotate")
        assert shown == []
        released.set()

    assert len(shown) == 20
    assert "line 19" in (tmp_path / "site.log").read_text()
    assert len(list(tmp_path.iterdir())) == 1 + logs.OLD_LOGS
