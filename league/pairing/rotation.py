"""Rotating partners for any head count."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations
from random import Random

from league.pairing.all_play_all import cycle_length
from league.pairing.limits import MAX_PLAYERS, Impossible, check_field, check_rounds
from league.pairing.partner_search import PartnerSearch
from league.pairing.seating import Seating, oppositions, partnerships
from league.pairing.whist import known_cycle

_STEPS = 100_000
_STEPS_PER_SEAT = 60
_MAX_ATTEMPTS = 20


def check_partners(players: Sequence[int]) -> None:
    if len(players) < 4:
        raise Impossible(
            f"Playing in partners needs at least 4 players, not {len(players)}. "
            "Two or three can play the draw game."
        )
    check_field(players, "Changing partners", most=MAX_PLAYERS)


def rotating(
    players: Sequence[int],
    *,
    seed: int,
    rounds: int | None = None,
    history: Sequence[Seating] = (),
    progress: Callable[[float], object] | None = None,
    apart: Collection[int] = (),
) -> list[Seating]:
    """Draw `rounds` rounds of rotating partners after `history`; by default, the rest of a cycle.

    Players in `apart` never share a table if that can be avoided, even at the cost of a repeat.
    """
    check_partners(players)
    if rounds is None:
        rounds = max(1, cycle_length(len(players)) - len(history))
    check_rounds(rounds)
    report = progress or (lambda fraction: None)
    random = Random(seed)
    fixed = set(apart) & set(players)
    known = _from_known_cycle(players, rounds, random) if not history and len(fixed) < 2 else None
    if known and rounds % cycle_length(len(players)) == 0:
        best = known
    else:
        draws = [*([known] if known else []), *_searched(players, rounds, history, fixed, random, report)]
        best = min(draws, key=lambda draw: _faults([*history, *draw], set(players), fixed))
    report(1.0)
    return [_shuffled(seating, random) for seating in best]


def _from_known_cycle(players: Sequence[int], rounds: int, random: Random) -> list[Seating] | None:
    """The known cycle, repeated or cut to length."""
    cycle = known_cycle(len(players))
    if cycle is None:
        return None
    seatings: list[Seating] = []
    while len(seatings) < rounds:
        drawn = random.sample(list(players), len(players))
        for numbered in cycle[: rounds - len(seatings)]:
            tables = tuple(tuple(drawn[seat] for seat in table) for table in numbered)
            seatings.append(Seating(tables, tuple(sorted(set(players).difference(*tables)))))
    return seatings


def _searched(
    players: Sequence[int],
    rounds: int,
    history: Sequence[Seating],
    apart: Collection[int],
    random: Random,
    report: Callable[[float], object],
) -> Iterator[list[Seating]]:
    """Search for rounds within the step budget: one attempt for a large draw, many for a small one."""
    steps = min(_STEPS, _STEPS_PER_SEAT * rounds * len(players))
    attempts = min(_STEPS // steps, _MAX_ATTEMPTS)
    spent = 0

    def report_steps(done: int) -> None:
        report((spent + min(done, steps)) / (attempts * steps))

    for _ in range(attempts):
        search = PartnerSearch(players, rounds, history, apart, random)
        flawless = search.improve(steps, report_steps) > 0
        yield search.seatings()
        if flawless:
            return
        spent += steps


def _faults(seatings: list[Seating], players: set[int], apart: set[int]) -> list[int]:
    tables = [table for seating in seatings for table in seating.tables]
    faults = [sum(1 for table in tables for _ in combinations(apart.intersection(table), 2))]
    for counts in (partnerships(seatings), oppositions(seatings)):
        spread = Counter(times for two, times in counts.items() if players.issuperset(two))
        faults += max(spread), sum(times**2 * pairs for times, pairs in spread.items())
    return faults


def _shuffled(seating: Seating, random: Random) -> Seating:
    """Vary tables and seats, so that nobody is always North at table 1."""
    tables = []
    for table in random.sample(seating.tables, len(seating.tables)):
        turn = random.randrange(4)
        tables.append(table[turn:] + table[:turn])
    return Seating(tuple(tables), seating.out)
