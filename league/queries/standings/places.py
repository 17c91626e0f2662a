"""Everyone's place in a whole event, from their places in its stages."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from league.models import Stage


class Finish(NamedTuple):
    """Where somebody stands in one stage. Less is better."""

    place: int  # In their own pool, if it has pools.
    across: int  # Among all the pools, by average.


Merit = tuple[int, ...]


def overall_places(stages: Sequence[Stage], finishes: Mapping[int, Mapping[int, Finish]]) -> dict[int, int]:
    """Each entrant's place, best first, given the finishes in each drawn stage by its id.

    Those who went on to a later stage fill the places that it took, in the order in which they stand there.
    """
    drawn = [stage for stage in stages if stage.pk in finishes]

    def merits(stage: Stage) -> dict[int, Merit]:
        found: dict[int, Merit] = {
            entrant: (finish.place, 1, finish.across) for entrant, finish in finishes[stage.pk].items()
        }
        for follower in drawn:
            if follower.source_id == stage.pk:
                found |= {one: (follower.from_place, 0, *merit) for one, merit in merits(follower).items()}
        return found

    overall: dict[int, Merit] = {}
    for stage in drawn:
        if stage.source_id is None:
            overall |= {entrant: (-stage.number, *merit) for entrant, merit in merits(stage).items()}
    first_with: dict[Merit, int] = {}
    return {
        entrant: first_with.setdefault(overall[entrant], place)
        for place, entrant in enumerate(sorted(overall, key=overall.__getitem__), 1)
    }


def place_text(place: int | None, *, shared: bool) -> str:
    """A place as a leader board writes it: "2", or "T3" for a tie. Empty for no place."""
    if not place:
        return ""
    return f"T{place}" if shared else str(place)
