"""Round robins by the circle method."""

from collections.abc import Sequence
from random import Random

from league.pairing.limits import Impossible, check_field, check_rounds
from league.pairing.seating import Seating


def cycle_length(count: int) -> int:
    """The rounds in which this many entrants can each meet, or partner, every other once."""
    return count - 1 + count % 2


def check_cycles(cycles: int) -> None:
    if cycles < 1:
        raise Impossible(f"A round robin needs at least 1 cycle, not {cycles}.")


def round_robin(
    entrants: Sequence[int], *, seed: int, rounds: int | None = None, cycles: int = 1
) -> list[Seating]:
    """Draw rounds in which everyone meets everyone once a cycle. `rounds` keeps only the first few."""
    check_field(entrants, "A round robin")
    check_cycles(cycles)
    length = cycle_length(len(entrants))
    most = length * cycles
    if rounds is None:
        rounds = most
    elif rounds > most:
        raise Impossible(
            f"{len(entrants)} teams run out of opponents after round {most}, so {rounds} rounds is too many. "
            f"Play {most} or fewer, or have them meet {-(-rounds // length)} times each."
        )
    check_rounds(rounds)
    random = Random(seed)
    circle = random.sample(list(entrants), len(entrants))
    centre = None if len(circle) % 2 else circle.pop()
    seatings = []
    for number in range(rounds):
        cycle, turn = divmod(number, length)
        # Alternating the order outwards makes each team's side alternate from round to round.
        tables = [
            (circle[(turn + step) % length], circle[turn - step])[:: 1 if step % 2 else -1]
            for step in range(1, length // 2 + 1)
        ]
        if centre is not None:
            tables.append((centre, circle[turn]) if turn % 2 else (circle[turn], centre))
        random.shuffle(tables)
        out = (circle[turn],) if centre is None else ()
        seatings.append(Seating(tuple(table[::-1] if cycle % 2 else table for table in tables), out))
    return seatings
