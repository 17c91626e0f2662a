"""Ask for every route that a GET reaches: as the public, or else as a director."""

import gc
import re
import tracemalloc
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from time import process_time
from typing import NamedTuple

from django.core.cache import caches
from django.test import Client

from benchmarks.sweep.club import Sample
from league.models import Event
from league.queries.edition_cache import clear_cache
from league.services.locks import raise_revisions
from tests.site.routes import patterns, route_access
from tests.site.sized_club import addresses

# The first request also pays for whatever no route before it needed, such as reading the club's history.
FIRST, COLD, WARM = (f"Routes, {when}, ms" for when in ("first asked", "after a result", "with nothing new"))
PEAK = "Routes, after a result, MB allocated at the peak"
_NOT_ASKED = {
    **dict.fromkeys(("static-copy", "api-static-copy"), "It is every public page"),
    "second-folder": "It lists this computer's drives",
}


class _Timed(NamedTuple):
    client: Client
    address: str
    slug: str  # Of the event whose results it follows.
    took: dict[str, float]


def sweep(sample: Sample, only: str = "") -> tuple[dict[str, dict[str, float]], dict[str, list[str]]]:
    """Return each measure of each route at its worst, and the routes that are left out, by the reason."""
    figures: dict[str, dict[str, float]] = {FIRST: {}, COLD: {}, WARM: {}, PEAK: {}}
    left_out = defaultdict(list)
    left_out["Writes, as is the POST of every page"] = [
        one.name for one in patterns() if route_access(one.callback).keys() - {"GET"}
    ]
    clients = Client(), signed_in(sample)
    clear_cache()
    for route, its in addresses(sample.events):
        if not re.search(only, route.name):
            continue
        asked = [] if route.name in _NOT_ASKED else its.items()
        tried = (_time(clients, address, sample.events[event]["slug"]) for event, address in asked)
        # A file is slow to draw, so the first event that has it will do.
        most = 1 if re.search(r"\.\w+$", str(route.pattern)) else None
        if found := list(islice(filter(None, tried), most)):
            worst = {measure: max(one.took[measure] for one in found) for measure in (FIRST, COLD, WARM)}
            worst[PEAK] = _weigh(max(found, key=lambda one: one.took[COLD]))
            for measure, figure in worst.items():  # Two routes may have one name.
                figures[measure][route.name] = max(figure, figures[measure].get(route.name, 0))
        else:
            left_out[_NOT_ASKED.get(route.name, "No page answers a GET")].append(route.name)
    return figures, left_out


def signed_in(sample: Sample) -> Client:
    client = Client()
    client.force_login(sample.director, backend="django.contrib.auth.backends.ModelBackend")
    return client


def _time(clients: Iterable[Client], address: str, slug: str) -> _Timed | None:
    """Time an address for the first client who gets a page there."""
    for client in clients:
        if (first := _ask(client, address)) is not None:
            _a_result_in(slug)
            took = {FIRST: first, COLD: _ask(client, address) or 0, WARM: _ask(client, address) or 0}
            return _Timed(client, address, slug, took)
    return None


def _weigh(timed: _Timed) -> float:
    _a_result_in(timed.slug)
    tracemalloc.start()
    _ask(timed.client, timed.address)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def _a_result_in(slug: str) -> None:
    raise_revisions(Event.objects.filter(slug=slug))


def _ask(client: Client, address: str) -> float | None:
    """Return how many milliseconds a page takes, or None if the answer is no page."""
    caches["rates"].clear()
    gc.freeze()  # Or a full collection of what earlier routes left would be charged to this one.
    start = process_time()
    answer = client.get(address)
    answer.getvalue()  # A streamed file is made as it is read.
    took = process_time() - start
    gc.unfreeze()
    return took * 1000 if answer.status_code == 200 else None
