"""From the event loop to Django's threads and back.

A thread gets a request only once all of it has arrived, and is free again before the answer is sent. The
ready-made adapters stream both ways, so that a few slow phones would hold every thread.
"""

import asyncio
import io
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication
from wsgiref.util import FileWrapper

from django.conf import settings
from django.core.exceptions import RequestAborted

from league.hosting.outages import NO_ROOM

Environ = dict[str, Any]

_THREADS = 4  # Python runs one at a time, so more only take turns and memory.
_SPILL_BYTES = 512 * 1024  # A larger request waits on disk.
_CHUNK_BYTES = 64 * 1024


@dataclass
class Reply:
    status: int
    headers: list[tuple[str, str]]
    body: bytes | FileWrapper = b""


class _TooLarge(Exception):
    pass


class Gateway:
    """The site as an ASGI application."""

    def __init__(self, site: WSGIApplication) -> None:
        self._site = site
        self._threads = ThreadPoolExecutor(_THREADS, "site")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        environ = _environ(scope)
        with SpooledTemporaryFile(_SPILL_BYTES) as upload:
            try:
                await _receive(environ, receive, upload)
            except RequestAborted:
                return
            except _TooLarge:
                megabytes = settings.MAX_REQUEST_BYTES // 2**20
                reply = _refusal(413, f"Request Too Large. The most that can be sent is {megabytes} MB.")
            except OSError:
                reply = _refusal(503, NO_ROOM.message)
            else:
                reply = await asyncio.wrap_future(self._threads.submit(self._ask, environ))
        await _send(reply, send)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _ask(self, environ: Environ) -> Reply:
        reply = Reply(500, [])

        def start_response(status: str, headers: list[tuple[str, str]], exc_info: object = None) -> Any:
            reply.status, reply.headers = int(status[:3]), headers

        chunks: Iterable[bytes] = self._site(environ, start_response)
        if isinstance(chunks, FileWrapper):
            reply.body = chunks
            return reply
        try:
            reply.body = b"".join(chunks)
        finally:
            chunks.close()  # type: ignore[attr-defined]
        return reply


def _environ(scope: Any) -> Environ:
    environ: Environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": "http",
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": FileWrapper,
    }
    proxied = settings.SECURE_PROXY_SSL_HEADER is not None
    for name, value in scope["headers"]:
        # With an underscore, a header could pass for one that the proxy vouches for.
        if b"_" in name or (name.startswith(b"x-forwarded-") and not proxied):
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            key = f"HTTP_{key}"
        joint = "; " if key == "HTTP_COOKIE" else ", "
        environ[key] = environ[key] + joint + text if key in environ else text
    if forwarded := environ.get("HTTP_X_FORWARDED_FOR"):
        environ["REMOTE_ADDR"] = forwarded.rpartition(",")[2].strip()  # The client wrote any before the last.
    return environ


async def _receive(environ: Environ, receive: Any, upload: IO[bytes]) -> None:
    if int(environ.get("CONTENT_LENGTH", 0)) > settings.MAX_REQUEST_BYTES:
        raise _TooLarge
    more = "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise RequestAborted
        upload.write(message["body"])
        if upload.tell() > settings.MAX_REQUEST_BYTES:
            raise _TooLarge
        more = message["more_body"]
    if upload.tell():
        environ.update({"CONTENT_LENGTH": str(upload.tell()), "wsgi.input": upload})
        upload.seek(0)


async def _send(reply: Reply, send: Any) -> None:
    """Send a chunk at a time, so that a client which does not read keeps no copy of a large answer."""
    headers = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in reply.headers]
    body = reply.body if isinstance(reply.body, FileWrapper) else FileWrapper(io.BytesIO(reply.body))
    try:
        await send({"type": "http.response.start", "status": reply.status, "headers": headers})
        while reply.status not in (204, 304) and (chunk := body.filelike.read(_CHUNK_BYTES)):
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        body.close()


def _refusal(status: int, message: str) -> Reply:
    headers = [
        ("Content-Type", "text/plain; charset=utf-8"),
        ("X-Content-Type-Options", "nosniff"),
        ("Connection", "close"),
    ]
    return Reply(status, headers, message.encode())
