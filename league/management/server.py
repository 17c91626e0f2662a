"""The web server: waitress, set up for a room full of phones."""

import errno
import socket
import sys
from collections.abc import Callable

from django.conf import settings
from django.core.management.base import CommandError
from waitress.server import create_server

_CONNECTIONS = 2000
_WINDOWS_CONNECTIONS = 500  # Python's select() there takes 512 sockets at most.
_FILES_PER_CONNECTION = 3  # Its socket, and a spill file each way.
_THREADS = 8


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
    server = create_server(
        application,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_connection_limit(),
        asyncore_use_poll=True,  # select() fails on the 1,024th open file.
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        trusted_proxy="*" if proxied else None,
        trusted_proxy_headers={"x-forwarded-for", "x-forwarded-proto"} if proxied else set(),
        ident="Seven Marks",
    )
    run: Callable[[], None] = server.run
    return run


def _connection_limit() -> int:
    """As many as the open-file limit allows, once raised. Waitress alone stops answering at 100."""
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
