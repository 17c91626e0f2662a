"""One start of the site from the launcher, on a thread of its own."""

import io
import logging
import threading
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, connection

from league.hosting import checks
from league.hosting.instances import AlreadyRunning, running_ports
from league.hosting.lan import lan_addresses
from league.hosting.old_data_dir import has_club
from league.hosting.outages import DAMAGED, outage_behind
from league.hosting.server import Server
from league.management.serving import (
    PortRefused,
    first_page,
    local_site,
    open_browser,
    open_browser_soon,
    prepared_server,
)
from league.management.storage import is_sound
from league.services.club.accounts import reset_path

logger = logging.getLogger(__name__)


class Damaged(CommandError):
    """The site might start, but some pages would fail, and its own Restore button with them."""


class Launch(threading.Thread):
    """Serves until `stop`. It ends sooner with a `failure`, or once it has opened a site that was running."""

    def __init__(
        self, port: int, *, browser: bool = True, restoring: Path | None = None, anyway: bool = False
    ) -> None:
        super().__init__(name="site", daemon=True)
        self.port, self.browser, self._restoring = port, browser, restoring
        self._anyway = anyway
        self.server: Server | None = None
        self.failure = ""
        self.port_refused = self.damaged = False
        self._stopping = threading.Event()

    def run(self) -> None:
        try:
            self._serve()
        except AlreadyRunning as first:
            if self.browser:
                open_browser(f"{local_site(first.port)}/")
        except CommandError as error:
            self._explain(error)
        except Exception as error:
            logger.exception("Seven Marks could not start.")
            self.failure = f"Something unexpected went wrong. {type(error).__name__}: {error}"
        finally:
            self.server = None
            connection.close()

    def stop(self) -> None:
        self._stopping.set()
        if server := self.server:
            server.stop()

    def open_site(self) -> None:
        open_browser_soon(first_page(self.port))

    def open_password_reset(self) -> None:
        open_browser_soon(local_site(self.port) + reset_path())

    def phones(self) -> str:
        """The phones' address, or why there is none."""
        if not (self.server and self.server.lan):
            return "Off. A director turns them on at the desk."
        sites = (f"http://{address}:{self.port}" for address in lan_addresses())
        return next(sites, "This computer is on no network.")

    def _serve(self) -> None:
        if ports := running_ports(settings.DATA_DIR):
            raise AlreadyRunning(ports[0])
        said = io.StringIO()
        call_command("check", tags=[checks.TAG], no_color=True, stdout=said, stderr=said)
        if self._restoring:
            call_command("restore", self._restoring, stdout=said)
        elif not self._anyway and _is_damaged():
            raise Damaged(
                "The file that holds your club is damaged. Restore the newest backup, then enter again "
                "any results since it was made. The damaged file is kept."
            )
        with prepared_server(self.port, lan=False) as server:
            self.port, self.server = server.port, server
            if not self._stopping.is_set():
                if self.browser:
                    self.open_site()
                server.run()

    def _explain(self, error: CommandError) -> None:
        self.port_refused, self.damaged = isinstance(error, PortRefused), isinstance(error, Damaged)
        if not self.port_refused:
            self.failure = str(error)
        elif self._stopping.wait(1) or not running_ports(
            settings.DATA_DIR
        ):  # Or a twin start got there first.
            self.failure = (
                f"Another program is using port {self.port}, or this computer does not allow it. "
                "If an older Seven Marks is running, quit that and try again."
            )


def _is_damaged() -> bool:
    try:
        return has_club(settings.DATA_DIR) and not is_sound()
    except (DatabaseError, OSError) as error:
        return outage_behind(error) is DAMAGED  # Starting explains any other fault.
