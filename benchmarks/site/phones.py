"""Phones that behave as the pages' scripts do. They share one event loop, so that there can be thousands."""

import asyncio
import gzip
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from time import perf_counter
from typing import Any

from benchmarks.site.client import PATIENCE, WrongAnswer

POLL_SECONDS = 2.0
_GIVE_UP = 20  # Seconds past the end that a phone waits to see its table's result.


@dataclass
class Tally:
    """Every answer's milliseconds, by its kind, and what went wrong."""

    times: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)


@dataclass
class Result:
    """A table's last hands and its result. Each has when to post it, in seconds from the start."""

    writes: list[tuple[float, str, dict[str, Any]]]
    sent_at: float | None = None


class Browser:
    """One kept-alive connection, with its cookies."""

    def __init__(self, port: int, tally: Tally, **cookies: str) -> None:
        self._port, self._tally, self._cookies = port, tally, cookies
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.etag = ""

    async def ask(self, kind: str, path: str, *, body: object = None, poll: bool = False) -> bytes:
        """The answer's content, or nothing after a 304 or an error."""
        start = perf_counter()
        try:
            async with asyncio.timeout(PATIENCE):
                content, packed = await self._exchange(path, body, poll)
        except (OSError, EOFError, WrongAnswer) as error:
            self._tally.errors.append(repr(error))
            self.close()
            return b""
        self._tally.times[kind].append((perf_counter() - start) * 1000)
        return gzip.decompress(content) if packed else content

    def close(self) -> None:
        """The next request opens the connection again."""
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _exchange(self, path: str, body: object, poll: bool) -> tuple[bytes, bool]:
        if self._streams is None or self._streams[0].at_eof():
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        sent = b"" if body is None else json.dumps(body).encode()
        lines = [f"{'POST' if sent else 'GET'} {path} HTTP/1.1", "Host: localhost", "Accept-Encoding: gzip"]
        lines.append("Cookie: " + "; ".join(map("=".join, self._cookies.items())))
        if sent:
            lines += ["Content-Type: application/json", f"Content-Length: {len(sent)}"]
        if poll:
            lines += ["Poll: 1", f"If-None-Match: {self.etag}"]
        writer.write("\r\n".join([*lines, "", ""]).encode() + sent)

        status, *head = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in head)
        code = status.split()[1]
        content = await reader.readexactly(0 if code == "304" else int(headers.get("content-length", 0)))
        if code not in ("200", "304") or "transfer-encoding" in headers:
            raise WrongAnswer(f"{path} gave {status}: {content[:300]!r}")
        if cookie := headers.get("set-cookie"):
            name, _, value = cookie.partition(";")[0].partition("=")
            self._cookies[name] = value
        self.etag = headers.get("etag", "")
        return content, "content-encoding" in headers


@dataclass
class Phone:
    browser: Browser
    kind: str
    address: str
    result: Result  # Of its table.
    keeps_score: bool = False
    shows_result: Callable[[bytes], bool] | None = None
    shown_after: float | None = None  # Seconds from the sending of the result.

    async def run(self, start: float, first_poll: float, seconds: float) -> None:
        writes = self.result.writes if self.keeps_score else []
        watches = self.shows_result is not None and self.result.writes[-1][0] < seconds
        next_poll = first_poll
        while True:
            due = min(next_poll, writes[0][0]) if writes else next_poll
            if due >= seconds + (_GIVE_UP if watches and self.shown_after is None else 0):
                return
            await asyncio.sleep(start + due - perf_counter())
            if due < next_poll:
                await self._write(*writes.pop(0)[1:])
            else:
                await self._poll()
            next_poll = perf_counter() - start + POLL_SECONDS

    async def _write(self, path: str, body: dict[str, Any]) -> None:
        if not self.result.writes:
            self.result.sent_at = perf_counter()
        await self.browser.ask("scoring", path, body=body)

    async def _poll(self) -> None:
        content = await self.browser.ask(self.kind, self.address, poll=True)
        sent_at, shows = self.result.sent_at, self.shows_result
        if content and sent_at and shows and self.shown_after is None and shows(content):
            self.shown_after = perf_counter() - sent_at


async def keep_downloading(browser: Browser, kind: str, paths: Sequence[str], until: float) -> None:
    """Fetch each file in turn, whole, with a pause between."""
    for path in cycle(paths):
        await browser.ask(kind, path)
        if perf_counter() + POLL_SECONDS > until:
            return
        await asyncio.sleep(POLL_SECONDS)
