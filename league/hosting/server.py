"""The web server: uvicorn, set up for a room full of phones."""

import asyncio
import datetime
import errno
import logging
import socket
import threading
from typing import Any, NamedTuple, cast

import uvicorn
from django.core.management.base import CommandError
from django.utils import timezone

from league.hosting.serving.connections import Connection, connection_limit
from league.hosting.serving.gateway import Gateway
from league.hosting.serving.process import collect_when_quiet, load_site, tune_process

logger = logging.getLogger(__name__)

_EVERYWHERE, _LOOPBACK = "0.0.0.0", "127.0.0.1"
_KEEP_ALIVE = 30  # Seconds. Well past the pause between two polls.
_GRACE = 5  # Seconds that open requests get when the server stops.
_LOOK_EVERY = 0.1  # Seconds between looks at the listening socket.

_running: "Server | None" = None


class Visit(NamedTuple):
    """A request from another device."""

    address: str
    at: datetime.datetime


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return _bind(port, lan=lan)
    except OSError as error:
        other = f"choose another port, such as --port {8043 if port == 8042 else 8042}"
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is taken. If Seven Marks is already running, "
                f"open http://127.0.0.1:{port}/ in your browser. If not, {other}."
            ) from error
        raise CommandError(f"This computer does not allow serving on port {port}: {other}.") from error


def running() -> "Server | None":
    """The server of this process, unless something else is serving the site."""
    return _running


class Server:
    """Serves the site on a socket from `listen`. Its methods can be called from any thread."""

    def __init__(self, listener: socket.socket) -> None:
        self.port: int = listener.getsockname()[1]
        self.lan: bool = listener.getsockname()[0] == _EVERYWHERE
        self.last_visit: Visit | None = None
        self._listener = listener
        self._loop: asyncio.AbstractEventLoop | None = None
        self._switching = threading.Lock()
        self._rebinding = asyncio.Lock()
        self._gateway = Gateway(load_site())
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            http=Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            headers=[("server", "Seven Marks")],
            timeout_keep_alive=_KEEP_ALIVE,
            timeout_graceful_shutdown=_GRACE,
        )
        self._uvicorn = uvicorn.Server(config)
        connection_limit()
        tune_process()

    def run(self) -> None:
        """Serve until `stop`, or on the main thread until a signal."""
        global _running
        _running = self
        try:
            asyncio.run(self._serve())
        finally:
            _running = self._loop = None
            self._listener.close()
            self._gateway.close()

    def stop(self) -> None:
        """Have `run` return once the open requests are answered."""
        self._uvicorn.should_exit = True

    def set_lan(self, lan: bool) -> None:
        """Let other devices in, or stop listening for them and hang up. An `OSError` changes nothing."""
        with self._switching:
            if lan == self.lan:
                return
            if self._loop is None:
                self._rebind(lan)
            else:
                asyncio.run_coroutine_threadsafe(self._switch(lan), self._loop).result()

    async def _serve(self) -> None:
        with self._switching:
            self._loop = asyncio.get_running_loop()
        chores = [asyncio.create_task(one) for one in (self._keep_listening(), collect_when_quiet())]
        try:
            await self._uvicorn.serve([self._listener])
        finally:
            for chore in chores:
                chore.cancel()

    async def _keep_listening(self) -> None:
        """Listen again whenever the socket is closed.

        Windows's event loop closes it if a client hangs up while being accepted (CPython issue 93821).
        """
        reported = False
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            async with self._rebinding:
                if self._listener.fileno() != -1 or self._uvicorn.should_exit:
                    continue
                try:
                    self._rebind(self.lan)
                except OSError as error:
                    if not reported:
                        logger.error("Port %d was lost, and is being tried again: %s", self.port, error)
                    reported = True
                else:
                    reported = False
                    await self._uvicorn.startup([self._listener])

    async def _answer(self, scope: Any, receive: Any, send: Any) -> None:
        if _is_other_device(scope["client"], scope["server"]):
            self.last_visit = Visit(scope["client"][0], timezone.now())
        await self._gateway(scope, receive, send)

    async def _switch(self, lan: bool) -> None:
        while not self._uvicorn.started:
            await asyncio.sleep(0.01)
        async with self._rebinding:
            for listening in self._uvicorn.servers:
                listening.close()
            try:
                self._rebind(lan)
            finally:
                await self._uvicorn.startup([self._listener])
        for connection in cast(list[Connection], list(self._uvicorn.server_state.connections)):
            if not lan and _is_other_device(connection.client, connection.server):
                connection.transport.abort()

    def _rebind(self, lan: bool) -> None:
        self._listener.close()  # One port cannot be bound both ways at once.
        try:
            self._listener = _bind(self.port, lan=lan)
        except OSError:
            self._listener = _bind(self.port, lan=self.lan)
            raise
        self.lan = lan


def _bind(port: int, *, lan: bool) -> socket.socket:
    listener = socket.create_server((_EVERYWHERE if lan else _LOOPBACK, port))
    # Connections inherit this. Without it, a body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _is_other_device(peer: tuple[str, Any] | None, own: tuple[str, Any] | None) -> bool:
    return peer is not None and own is not None and peer[0] not in (_LOOPBACK, own[0])
