"""Ten times the teams, and ten years of history. Small and large are served at once, and timed in turns."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from benchmarks.site.client import Answer
from benchmarks.site.desk import Desk
from benchmarks.site.figures import Figure, in_turns, ratio
from benchmarks.site.night import TEAMS
from benchmarks.site.servers import Bench

Work = Callable[[Desk], Answer]

TENFOLD = 10
# Two servers on the same data can differ by this much.
NO_SLOWER = 1.2


def _save(desk: Desk) -> Answer:
    desk.rest()
    return desk.correct()


def _page(path: Callable[[Desk], str]) -> Work:
    """As the director sees it, since the public's copy would come from the cache."""

    def open_page(desk: Desk) -> Answer:
        return desk.director.get(path(desk))

    return open_page


def _ratings_after_result(desk: Desk) -> Answer:
    desk.correct()
    return desk.director.get("/ratings/")


_TONIGHT: dict[str, Work] = {
    "standings just after a result": Desk.standings_after_result,
    "saving 13 hands": _save,
    "the front page": _page(lambda desk: "/"),
    "the event’s page": _page(lambda desk: desk.page),
    "the desk": _page(lambda desk: f"{desk.page}desk/"),
    "the entry page": _page(lambda desk: desk.entry_page(desk.server.club.last_round[0])),
}
_HISTORY: dict[str, Work] = {
    "the list of events": _page(lambda desk: "/events/"),
    "a player’s page": _page(lambda desk: f"/players/{desk.server.club.player}/"),
    "the season’s table": _page(lambda desk: f"/seasons/{desk.server.club.season}/"),
    "the ratings just after a result": _ratings_after_result,
}


def many_teams(bench: Bench) -> Iterator[Figure]:
    teams, repeats = bench.pick(150, quick=16), bench.pick(5, quick=2)
    name = f"{teams * TENFOLD:,} teams against {teams}"
    with bench.serving(teams * TENFOLD) as large, bench.serving(teams) as small:
        desks = Desk(large), Desk(small)
        built = in_turns(3, *(partial(desk.build_round, 1) for desk in desks))
        yield Figure(f"{teams * TENFOLD:,} teams: build and store a Swiss round", built[0], "ms", 10_000)
        yield ratio(f"{name}: that round", built[0], built[1], "ms", TENFOLD)
        yield from _compare(name, _TONIGHT, desks, repeats, TENFOLD)
        yield _more_queries(name, _TONIGHT, desks)
        yield ratio(f"{name}: memory", large.peak_mb(), small.peak_mb(), "MB", TENFOLD)
        took = desks[0].public.get(f"{desks[0].page}hands.xlsx").ms
        yield Figure(f"{teams * TENFOLD:,} teams: hands.xlsx, built once", took, "ms")
        yield Figure(f"{teams * TENFOLD:,} teams: memory, at its peak after that", large.peak_mb(), "MB")


def ten_years(bench: Bench) -> Iterator[Figure]:
    events, repeats = bench.pick(500, quick=60), bench.pick(15, quick=2)
    with bench.serving(TEAMS, events) as old:
        name = f"{events} past events ({events * 400:,} hands) against"
        with bench.serving(TEAMS) as new:
            desk = Desk(old)
            yield from _compare(f"{name} none", _TONIGHT, (desk, Desk(new)), repeats, NO_SLOWER)
        name = f"{events} past events against {events // TENFOLD}"
        with bench.serving(TEAMS, events // TENFOLD) as young:
            desks = desk, Desk(young)
            yield from _compare(name, _HISTORY, desks, repeats, TENFOLD)
            yield _more_queries(name, _TONIGHT | _HISTORY, desks)
            large, small = (one.program.post("/api/v1/backups/").ms for one in desks)
            yield ratio(f"{name}: one backup", large, small, "ms", TENFOLD)
            yield ratio(f"{name}: memory", old.peak_mb(), young.peak_mb(), "MB", TENFOLD)
        yield Figure(f"{events} past events: start, to the first front page", old.start_ms, "ms", 2000)


def _compare(
    name: str, works: dict[str, Work], desks: Sequence[Desk], repeats: int, most: float
) -> Iterator[Figure]:
    for label, work in works.items():
        large, small = in_turns(repeats, *(partial(_time, work, desk) for desk in desks))
        yield ratio(f"{name}: {label}", large, small, "ms", most)


def _time(work: Work, desk: Desk) -> float:
    took = work(desk).ms
    desk.rest()  # Its tasks must not slow the other server's turn.
    return took


def _more_queries(name: str, works: dict[str, Work], desks: Sequence[Desk]) -> Figure:
    large, small = desks
    grown = []
    with large.counting(), small.counting():
        for label, work in works.items():
            # The most of three, since a task may or may not have done a reader's work first.
            more, fewer = (max(work(desk).queries for _ in range(3)) for desk in desks)
            grown += [f"{label}, {more} against {fewer}"] * (more > fewer)
    return Figure(f"{name}: pages with more queries", len(grown), "", 0, "; ".join(grown))
