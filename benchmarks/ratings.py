"""How well ratings recover strengths that are known: python benchmarks/ratings.py

Games are played out mark by mark, and not by the formula that the ratings assume.
"""

from collections import Counter
from collections.abc import Sequence
from math import exp
from random import Random
from statistics import correlation, fmean
from typing import NamedTuple

from league.ranking.ratings import RatedGame, rate

PLAYERS = 40
CLUBS = 20
# A player one standard deviation above the other three wins 53% of marks, and 60% of games.
SKILL = 0.14


class Recovery(NamedTuple):
    """Correlations with the true strengths."""

    rating: float
    share_won: float


def play(sides: Sequence[Sequence[int]], strengths: Sequence[float], random: Random) -> RatedGame:
    first, second = (sum(strengths[player] for player in side) for side in sides)
    chance = 1 / (1 + exp(SKILL * (second - first)))
    marks = [0, 0]
    while max(marks) < 7:
        marks[random.random() >= chance] += 1
    return RatedGame(sides, marks.index(7))


def recovery(rounds: int, seed: int, *, cliquish: bool = False) -> Recovery:
    """Everyone plays each round. In a cliquish club, people tend to sit with others of their own standard."""
    random = Random(seed)
    strengths = [random.gauss(0, 1) for _ in range(PLAYERS)]
    games = []
    for _ in range(rounds):
        room = sorted(range(PLAYERS), key=lambda player: cliquish * strengths[player] + random.gauss(0, 1))
        for first in range(0, PLAYERS, 4):
            table = random.sample(room[first : first + 4], 4)
            games.append(play((table[:2], table[2:]), strengths, random))
    rated = rate(games)
    wins = Counter(player for game in games for player in game.sides[game.winner or 0])
    return Recovery(
        correlation(strengths, [rated[player].mu for player in range(PLAYERS)]),
        correlation(strengths, [wins[player] for player in range(PLAYERS)]),
    )


def main() -> None:
    print(f"{'Seating':<10}{'Games each':>11}{'Rating':>8}{'Worst club':>12}{'Share won':>11}")
    for cliquish in (False, True):
        for rounds in (5, 20, 50, 200):
            clubs = [recovery(rounds, seed, cliquish=cliquish) for seed in range(CLUBS)]
            ratings, shares = zip(*clubs, strict=True)
            seating = "cliquish" if cliquish else "random"
            print(
                f"{seating:<10}{rounds:>11}{fmean(ratings):>8.2f}{min(ratings):>12.2f}{fmean(shares):>11.2f}"
            )


if __name__ == "__main__":
    main()
