"""Say in a few sentences how good a draw is."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import comb

from league.pairing.seating import Pair, Seating, appearances, meetings, oppositions, partnerships, rests

Name = Callable[[int], str]
MAX_NAMED = 3


def describe(seatings: Sequence[Seating], name: Name, *, partners: bool) -> list[str]:
    """Describe a draw's quality. With `partners`, each table is four players in the order N E S W."""
    rested = rests(seatings)
    everyone = set(appearances(seatings)) | set(rested)
    if not everyone:
        return []
    pairs = comb(len(everyone), 2)
    if partners:
        sentences = _partners(partnerships(seatings), pairs, name)
        sentences += _opponents(oppositions(seatings), pairs, name)
    else:
        sentences = _opponents(meetings(seatings), pairs, name)
    byes = not partners and all(len(table) == 2 for seating in seatings for table in seating.tables)
    return [*sentences, _rests(rested, len(everyone), name, byes=byes)]


def _partners(counts: Counter[Pair], pairs: int, name: Name) -> list[str]:
    most = max(counts.values(), default=0)
    even = _even(counts, pairs)
    if most <= 1:
        return ["No repeated partners.", *(["Everyone partners everyone else once."] if even else [])]
    if even:
        return [f"Everyone partners everyone else {_times(most)}."]
    return _most_often(counts, "are partners", name)


def _opponents(counts: Counter[Pair], pairs: int, name: Name) -> list[str]:
    most = max(counts.values(), default=0)
    if _even(counts, pairs):
        return [f"Everyone plays against everyone else {_times(most)}."]
    if most <= 1:
        return ["No repeated opponents."]
    return _most_often(counts, "meet", name)


def _even(counts: Counter[Pair], pairs: int) -> bool:
    return len(counts) == pairs and len(set(counts.values())) == 1


def _most_often(counts: Counter[Pair], verb: str, name: Name) -> list[str]:
    most = max(counts.values())
    worst = sorted(two for two, times in counts.items() if times == most)
    if len(worst) > MAX_NAMED:
        return [f"{len(worst)} pairs {verb} {_times(most)}, and none more often."]
    sentences = [f"{name(one)} and {name(other)} {verb} {_times(most)}." for one, other in worst]
    if most > 2 and most - 1 in counts.values():
        sentences.append(f"No others {verb} more than {_times(most - 1)}.")
    return sentences


def _rests(rested: Counter[int], field: int, name: Name, *, byes: bool) -> str:
    one, many = ("has a bye", "have a bye") if byes else ("sits out", "sit out")
    if not rested:
        return f"Nobody {one}."
    most, least = max(rested.values()), min(rested.values())
    if len(rested) == field:
        spread = "once or twice" if most == 2 else f"{least} to {most} times"
        return f"Everyone {one} {_times(most) if most == least else spread}."
    if most > least:
        return f"{len(rested)} of the {field} {many}, none more than {_times(most)}."
    if len(rested) > MAX_NAMED:
        return f"{len(rested)} of the {field} {many} {_times(most)} each."
    *others, last = (name(entrant) for entrant in rested)
    if others:
        return f"{', '.join(others)} and {last} {many} {_times(most)} each."
    return f"{last} {one} {_times(most)}."


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
