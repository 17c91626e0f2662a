"""The web server: waitress, set up for a room full of phones."""

import errno
import gc
import socket
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import WSGITask

_CONNECTIONS = 2000
_WINDOWS_CONNECTIONS = 500  # Python's select() there takes 512 sockets at most.
_FILES_PER_CONNECTION = 3  # Its socket, and a spill file each way.
_CROWD = 50
_REST_PER_SOCKET = 25e-6  # Seconds. About ten times what looking at it costs.
_THREADS = 4  # Python runs one at a time, so more only take turns and memory.


class _Task(WSGITask):  # type: ignore[misc]
    def set_close_on_finish(self) -> None:
        """Keep the connection after a 304. Waitress hangs up after any answer with no length."""
        staying = self.version == "1.1" and self.request.headers.get("CONNECTION", "").lower() != "close"
        if not (staying and self.status.startswith("304") and not self.wrote_header):
            super().set_close_on_finish()


class _Channel(HTTPChannel):  # type: ignore[misc]
    task_class = _Task


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        other = f"choose another port, such as --port {8043 if port == 8042 else 8042}"
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is taken. If Seven Marks is already running, "
                f"open http://127.0.0.1:{port}/ in your browser. If not, {other}."
            ) from error
        raise CommandError(f"This computer does not allow serving on port {port}: {other}.") from error


def prepare_server(listener: socket.socket) -> Callable[[], None]:
    """Load the site, and give the call that serves it until interrupted."""
    from league.wsgi import application

    # Waitress drops a proxy's headers unless told to trust them, and every page would redirect for ever.
    proxied = settings.SECURE_PROXY_SSL_HEADER is not None
    sockets: dict[int, Any] = {}
    server = create_server(
        application,
        map=sockets,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_connection_limit(),
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        trusted_proxy="*" if proxied else None,
        trusted_proxy_headers={"x-forwarded-for", "x-forwarded-proto"} if proxied else set(),
        ident="Seven Marks",
    )
    server.channel_class = _Channel
    # What is loaded by now lives for ever, so the collector need not walk it in the middle of requests.
    gc.freeze()
    gc.set_threshold(10_000)
    return partial(_serve, server, sockets)


def _serve(server: Any, sockets: dict[int, Any]) -> None:
    """Waitress's own loop, which looks at every socket on each turn, but resting between turns in a crowd."""
    try:
        while sockets:
            wasyncore.loop(timeout=1, use_poll=True, map=sockets, count=1)  # select() stops at 1,024 files.
            if len(sockets) > _CROWD:
                time.sleep(len(sockets) * _REST_PER_SOCKET)
    except (SystemExit, KeyboardInterrupt):
        server.task_dispatcher.shutdown()


def _connection_limit() -> int:
    """The connections that the open-file limit allows, once raised. Waitress alone stops at 100."""
    if sys.platform == "win32":
        return _WINDOWS_CONNECTIONS
    import resource

    wanted = _CONNECTIONS * _FILES_PER_CONNECTION
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return _CONNECTIONS
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed // _FILES_PER_CONNECTION
