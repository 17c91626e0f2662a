"""88 teams after 5 rounds, and a second start."""

from collections.abc import Callable, Iterator

from benchmarks.site.client import Answer
from benchmarks.site.desk import Desk
from benchmarks.site.figures import Figure, in_turns, ratio, typical
from benchmarks.site.servers import Bench

TEAMS = 88


def night(bench: Bench) -> Iterator[Figure]:
    repeats = bench.pick(20, quick=5)
    with bench.serving(TEAMS) as server:
        desk = Desk(server)
        yield from _standings(desk, repeats)
        took = typical(desk.build_round(seed) for seed in range(repeats + 1))
        yield Figure("Build and store a Swiss round", took, "ms", 30)
        took = typical(desk.ask_for_round(seed) for seed in range(repeats + 1))
        yield Figure("The same, from asking for it to seeing it ready", took, "ms")

        matches = [match["id"] for match in desk.start_round()]
        yield from _saving(desk, "from the entry page", desk.type_sheet, matches[0::2][: repeats + 2])
        yield from _saving(desk, "through the API", desk.send_sheet, matches[1::2][: repeats + 2])
        for page in ("", "desk/", "wall/", "rounds/", "cross-table/", "table-cards.pdf"):
            desk.director.get(desk.page + page)
        yield Figure("Memory, at its peak after all that and a PDF", server.peak_mb(), "MB", 120)


def second_start(bench: Bench) -> Iterator[Figure]:
    with bench.installed(TEAMS) as installation:
        times = []
        for _ in range(bench.pick(6, quick=2)):
            with installation.serving() as server:
                times.append(server.start_ms)
    yield Figure("A second start, to the first front page", typical(times), "ms", 2000)


def _standings(desk: Desk, repeats: int) -> Iterator[Figure]:
    work, page = "Standings page just after a result", f"{desk.page}standings/"
    yield Figure(work, typical(desk.standings_after_result().ms for _ in range(repeats + 1)), "ms", 45)
    with desk.counting():
        yield Figure(work, max(desk.standings_after_result().queries for _ in range(5)), "queries", 8)

    desk.rest()
    etag = desk.public.get(page).headers["ETag"]
    baseline, whole, polled = in_turns(
        repeats * 20,
        lambda: desk.public.get("/baseline/").ms,
        lambda: desk.public.get(page).ms,
        lambda: desk.public.get(page, etag=etag).ms,
    )
    yield Figure("Baseline: a bare view with one query", baseline, "ms")
    yield ratio("Standings page, unchanged, against the baseline", whole, baseline, "ms", 1.5)
    yield ratio("The same, polled with its ETag", polled, baseline, "ms", 1.5)


def _saving(desk: Desk, how: str, save: Callable[[int], Answer], matches: list[int]) -> Iterator[Figure]:
    def rested(match: int) -> Answer:
        desk.rest()
        return save(match)

    work = f"Save 13 hands {how}"
    yield Figure(work, typical(rested(match).ms for match in matches[1:]), "ms", 12)
    with desk.counting():
        yield Figure(work, rested(matches[0]).queries, "queries", 20)
