"""Who hosts each match of a league, so that every team is at home as often as it is away."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

Meeting = tuple[int, int]  # The host, then the guest.


def choose_hosts(pairs: Sequence[Meeting], settled: Iterable[Meeting] = ()) -> list[Meeting]:
    """The pairs, given in playing order, each with its host first. `settled` meetings keep their hosts.

    A return match is at the other home. With nothing settled, no team hosts over once more than it visits,
    or the reverse. As far as that allows, teams take turns at home and away.
    """
    surplus: Counter[int] = Counter()  # Matches hosted, less matches visited.
    hosted_last: dict[int, bool] = {}
    owed: set[Meeting] = set()

    def record(host: int, guest: int) -> None:
        surplus.update({host: 1, guest: -1})
        hosted_last.update({host: True, guest: False})
        if (host, guest) in owed:
            owed.remove((host, guest))
        else:
            owed.add((guest, host))

    for meeting in settled:
        record(*meeting)
    chosen: list[Meeting] = []
    unreturned: dict[frozenset[int], int] = {}  # The place in `chosen` of each that has no return match.
    for number, pair in enumerate(pairs):
        host, guest = sorted(pair, key=lambda team: (surplus[team], hosted_last.get(team, False)))
        if (guest, host) in owed:
            host, guest = guest, host
        if (host, guest) in owed:
            unreturned.pop(frozenset(pair), None)
        else:
            unreturned[frozenset(pair)] = number
        record(host, guest)
        chosen.append((host, guest))
    while chain := _uneven_chain(chosen, unreturned.values(), surplus):
        for number in chain:
            host, guest = chosen[number]
            chosen[number] = guest, host
            surplus.update({host: -2, guest: 2})
    return chosen


def _uneven_chain(meetings: Sequence[Meeting], free: Iterable[int], surplus: Counter[int]) -> list[int]:
    """Matches that lead from host to guest, from a team that hosts too much to one that hosts too little.

    Turning them all around evens out those two teams, and leaves the count of each team between.
    """
    hosted: defaultdict[int, list[int]] = defaultdict(list)
    for number in free:
        hosted[meetings[number][0]].append(number)
    chains: dict[int, list[int]] = {}
    for start, most in surplus.most_common():
        reached = [] if start in chains else [start]
        chains.setdefault(start, [])
        for team in reached:
            if most - surplus[team] > 2:
                return chains[team]
            for number in hosted[team]:
                if (guest := meetings[number][1]) not in chains:
                    chains[guest] = [*chains[team], number]
                    reached.append(guest)
    return []
