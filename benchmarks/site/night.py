"""88 teams after 5 rounds, and a second start."""

from collections.abc import Callable, Iterator

from benchmarks.site.client import Answer
from benchmarks.site.desk import Desk
from benchmarks.site.figures import Figure, in_turns, multiple, typical
from benchmarks.site.servers import Bench

TEAMS = 88


def night(bench: Bench) -> Iterator[Figure]:
    repeats = bench.pick(12, quick=5)
    with bench.serving(TEAMS) as server:
        desk = Desk(server)
        baseline = desk.baseline()
        yield Figure(f"{TEAMS} teams: the baseline", baseline, "ms")
        yield from _standings(desk, repeats, baseline)
        took = typical(desk.build_round(seed) for seed in range(repeats + 1))
        yield multiple("Building and storing a Swiss round", took, baseline, 22)
        took = typical(desk.ask_for_round(seed) for seed in range(repeats + 1))
        yield multiple("The same, from asking for it to seeing it ready", took, baseline)

        matches = [match["id"] for match in desk.start_round()]
        yield from _saving(
            desk, "from the entry page", desk.type_sheet, matches[0::2][: repeats + 2], baseline
        )
        yield from _saving(desk, "through the API", desk.send_sheet, matches[1::2][: repeats + 2], baseline)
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


def _standings(desk: Desk, repeats: int, baseline: float) -> Iterator[Figure]:
    work, page = "Standings afresh, just after a result", f"{desk.page}standings/"
    yield multiple(work, typical(desk.standings_after_result().ms for _ in range(repeats + 1)), baseline, 15)
    with desk.counting():
        yield Figure(work, max(desk.standings_after_result().queries for _ in range(5)), "queries", 8)

    desk.rest()
    bare, whole = in_turns(
        repeats * 20, lambda: desk.public.get("/baseline/").ms, lambda: desk.public.get(page).ms
    )
    yield multiple("Standings, unchanged", whole, bare, 1.5)


def _saving(
    desk: Desk, how: str, save: Callable[[int], Answer], matches: list[int], baseline: float
) -> Iterator[Figure]:
    def rested(match: int) -> Answer:
        desk.rest()
        return save(match)

    work = f"Saving 13 hands {how}"
    yield multiple(work, typical(rested(match).ms for match in matches[1:]), baseline, 10)
    with desk.counting():
        yield Figure(work, rested(matches[0]).queries, "queries", 20)
