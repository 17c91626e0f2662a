"""The rush at the end of a round: every table scores its last hands by phone, and every phone polls."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPException
from random import Random
from statistics import quantiles
from time import perf_counter, sleep
from typing import Any

from benchmarks.site.client import Answer, Client, WrongAnswer
from benchmarks.site.desk import Desk
from benchmarks.site.figures import Figure
from benchmarks.site.samples import game
from benchmarks.site.servers import Bench

POLL_SECONDS = 2.0  # As the pages' scripts do.
LAST_HANDS = 4


@dataclass
class Phone:
    client: Client
    kind: str
    polls: str
    # When, in seconds from the start, and what to post where.
    writes: list[tuple[float, str, dict[str, Any]]] = field(default_factory=list)
    times: list[tuple[str, float]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    etag: str = ""

    def open_page(self) -> None:
        self.etag = self.client.get(self.polls).headers["ETag"]

    def run(self, start: float, first_poll: float, seconds: float) -> None:
        next_poll = first_poll
        with closing(self.client):
            while self.writes or next_poll < seconds:
                writing = bool(self.writes) and self.writes[0][0] <= next_poll
                sleep(max(0, start + (self.writes[0][0] if writing else next_poll) - perf_counter()))
                if writing:
                    self._ask("scoring", lambda: self.client.post(*self.writes.pop(0)[1:]))
                else:
                    self._ask(self.kind, lambda: self.client.get(self.polls, etag=self.etag))
                    next_poll = perf_counter() - start + POLL_SECONDS

    def _ask(self, kind: str, request: Callable[[], Answer]) -> None:
        try:
            answer = request()
            self.client.stay_open()
        except (HTTPException, OSError, WrongAnswer) as error:
            self.errors.append(repr(error))
            self.client.close()
        else:
            self.times.append((kind, answer.ms))
            self.etag = answer.headers.get("ETag", "")


def championship(bench: Bench) -> Iterator[Figure]:
    teams, seconds, random = bench.pick(150, quick=20), bench.pick(120, quick=16), Random(42)
    with bench.serving(teams) as server:
        desk = Desk(server)
        phones = [phone for match in desk.start_round() for phone in _table(desk, match, seconds, random)]
        phones.append(Phone(Client(server.port), "wall", f"{desk.page}wall/"))
        for phone in phones:
            phone.open_page()
        desk.rest()

        start, used = perf_counter(), server.cpu_seconds()
        with ThreadPoolExecutor(len(phones)) as pool:
            runs = [pool.submit(one.run, start, random.uniform(0, POLL_SECONDS), seconds) for one in phones]
        for run in runs:
            run.result()
        busy = (server.cpu_seconds() - used) / (perf_counter() - start)
        missing = desk.public.get(f"{desk.api}matches/?decided=false").json()["count"]
        peak = server.peak_mb()

    name = f"{teams} teams, {len(phones)} connections"
    errors = [error for phone in phones for error in phone.errors]
    by_kind = defaultdict(list)
    for kind, ms in (one for phone in phones for one in phone.times):
        by_kind[kind].append(ms)
    times = [ms for own in by_kind.values() for ms in own]
    kinds = ", ".join(f"{kind} {_95th(own):.0f}" for kind, own in sorted(by_kind.items()))
    first_error = errors[0] if errors else f"in {len(times):,} requests"
    yield Figure(f"{name}: errors", len(errors), "", 0, first_error)
    yield Figure(f"{name}: results that did not arrive", missing, "", 0)
    yield Figure(f"{name}: 95% of answers within", _95th(times), "ms", 100, kinds)
    yield Figure(f"{name}: the server’s use of one core", round(busy * 100), "%")
    yield Figure(f"{name}: memory", peak, "MB", 120)


def _table(desk: Desk, match: dict[str, Any], seconds: int, random: Random) -> list[Phone]:
    """One player keeps score, one watches the pad, one looks at their seat, and one at the standings."""
    port, club = desk.server.port, desk.server.club
    pad = f"/api/v1/pads/{club.table_links[str(match['table'])]}/"
    hands = game(random.randrange(2), random.randint(7, 13))
    aim = {"match": match["id"], "game": 1}
    posts = [
        (f"{pad}hands/", {**aim, "key": f"hand-{number}", "number": number, "cells": cells})
        for number, cells in enumerate(hands, 1)
    ]
    posts.append((f"{pad}finish/", {**aim, "last": f"hand-{len(hands)}"}))
    earlier, posts = posts[: -LAST_HANDS - 1], posts[-LAST_HANDS - 1 :]
    for path, body in earlier:
        desk.public.post(path, body)
    pace = random.uniform(0.2, 1) * seconds / len(posts)
    writes = [(pace * number, path, body) for number, (path, body) in enumerate(posts, 1)]
    me = {"Cookie": f"who={club.people[match['table']]}"}
    return [
        Phone(Client(port), "pad", f"{pad}?match={match['id']}", writes),
        Phone(Client(port), "pad", f"{pad}?match={match['id']}"),
        Phone(Client(port, me), "seat", f"{desk.page}my-seat/"),
        Phone(Client(port), "standings", f"{desk.page}standings/"),
    ]


def _95th(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]
