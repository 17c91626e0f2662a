"""PostgreSQL and Redis servers of the tests' own, on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

from tests.support.processes import PATIENCE, Running, free_port, program


class Redis(Running):
    """After `kill()`, `restart()` brings it back empty at the same address."""

    def __init__(self, port=None):
        self.port = port or free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        server = program("redis-server", "valkey-server")
        super().__init__(
            [server, "--bind", "127.0.0.1", "--port", self.port, "--save", ""], cwd=tempfile.gettempdir()
        )
        self.wait_for("Ready to accept connections")

    def restart(self):
        self.close()
        self.__init__(self.port)


class Postgres(Running):
    def __init__(self):
        # Debian keeps the server's programs off the PATH.
        initdb = Path(program("initdb", folders=sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1]))
        self.port = free_port()
        self._folder = tempfile.mkdtemp(prefix="sevenmarks-test-postgres-")
        options = {"cwd": self._folder}
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL will not run as root.
            options["user"] = "nobody"
            shutil.chown(self._folder, "nobody")
        subprocess.run(
            [initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"],
            check=True,
            stdout=subprocess.DEVNULL,
            **options,
        )
        server = initdb.with_stem("postgres")
        super().__init__(
            [server, "-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", "", "-F"], **options
        )
        self.wait_for("ready to accept connections")

    def url(self, database):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def create_database(self):
        """The address of a new, empty database."""
        import psycopg

        name = f"club_{uuid.uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def close(self):
        if os.name == "posix":  # Its quick shutdown also frees shared memory, which a kill would leave.
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait(PATIENCE)
        super().close()
        shutil.rmtree(self._folder, ignore_errors=True)
