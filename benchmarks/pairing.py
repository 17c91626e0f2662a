"""Time the draws and the standings, with no database: python benchmarks/pairing.py"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from time import process_time
from timeit import repeat

from league.pairing import Seating, continue_round_robin, mixed_tables, rotating, round_robin, swiss
from league.ranking import Played, Result, rank


def report(label: str, work: Callable[[], object]) -> None:
    seconds = median(repeat(work, timer=process_time, number=1, repeat=5))
    print(f"{label:<56}{seconds * 1000:>9.1f} ms")


def five_swiss_rounds(teams: int) -> tuple[Counter[int], list[Seating], list[Result[int]]]:
    random = Random(1)
    wins = Counter(dict.fromkeys(range(teams), 0))
    history: list[Seating] = []
    results = []
    for seed in range(5):
        history.append(swiss(wins.most_common(), history, seed=seed))
        for table in history[-1].tables:
            winner, loser = random.sample(table, 2)
            wins[winner] += 1
            results.append(Result(((winner,), (loser,)), (Played((7, random.randrange(7)), 0),), 0))
    return wins, history, results


def main() -> None:
    for teams in (88, 1500):
        wins, history, results = five_swiss_rounds(teams)
        report(f"Standings, {teams} teams after 5 rounds", partial(rank, range(teams), results))
        report(f"Swiss round 6, {teams} teams", partial(swiss, wins.most_common(), history, seed=1))
    for players, rounds in ((30, 7), (100, 7), (100, 99)):
        work = partial(rotating, range(players), seed=1, rounds=rounds)
        report(f"Rotating partners, {players} players, {rounds} rounds", work)
    report("Draw game, 100 players, 7 rounds", partial(mixed_tables, range(100), seed=1, rounds=7))
    played = round_robin(range(39), seed=1, rounds=3)
    report(
        "Rest of a round robin, 40 teams, one late", partial(continue_round_robin, range(40), played, seed=1)
    )


if __name__ == "__main__":
    main()
