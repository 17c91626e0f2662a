"""Standings from results, by an ordered list of criteria. Plain Python with exact arithmetic."""

from league.ranking.criteria import DEFAULT_ORDER, Criterion, read_order
from league.ranking.records import Played, Record, Result
from league.ranking.standings import RULING, Standing, rank

__all__ = [
    "DEFAULT_ORDER",
    "RULING",
    "Criterion",
    "Played",
    "Record",
    "Result",
    "Standing",
    "rank",
    "read_order",
]
