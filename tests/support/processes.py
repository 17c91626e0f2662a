"""Real programs, started for a test and stopped after it."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

import pytest

# Only a bound on a hang: no test's result depends on speed.
PATIENCE = 120


def program(*names, folders=()):
    """The first of these programs that is installed. Without one the test is skipped."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", ""), *map(str, folders)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    pytest.skip(f"{names[0]} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what):
    """Poll until `condition()` is true, and return what it gave."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"Gave up waiting for {what}")
        time.sleep(0.02)
    return result


class Running:
    """A child process, with everything that it has printed."""

    def __init__(self, command, **options):
        descriptor, log = tempfile.mkstemp(prefix="sevenmarks-test-", suffix=".log")
        self._log = Path(log)
        self._last_output = None
        self.command = [str(word) for word in command]
        self.process = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            stdout=descriptor,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            **options,
        )
        os.close(descriptor)

    @property
    def output(self):
        if self._last_output is not None:
            return self._last_output
        return self._log.read_text(encoding="utf-8", errors="replace")

    def wait_for(self, text):
        def printed():
            ended = self.process.poll() is not None
            found = text in self.output
            if ended and not found:
                pytest.fail(f"{self.command} ended before printing {text!r}:\n{self.output}")
            return found

        wait_until(printed, f"{self.command} to print {text!r}")

    def stop(self):
        """Ask it to end, and give its exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def freeze(self):
        """Leave its connections open but unanswered."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def kill(self):
        """End it and its children with no warning."""
        if self.process.returncode is None and hasattr(os, "killpg"):
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait(PATIENCE)

    def close(self):
        self.kill()
        self._last_output = self.output
        self._log.unlink(missing_ok=True)
