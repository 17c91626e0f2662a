"""Adding points to an entrant's standing, or taking them away, with a reason."""

from collections.abc import Iterator
from contextlib import contextmanager

from league.errors import Refused
from league.models import Account, Adjustment, Entrant, Event, Stage
from league.queries.standings.event import count_standings
from league.queries.standings.qualifiers import find_misplaced
from league.services.confirmation import showing_effects
from league.services.locks import changing
from league.services.permissions import require_director
from league.services.validation import save_valid


def adjust(
    by: Account,
    entrant: Entrant,
    *,
    points: int,
    reason: str,
    stage: Stage | None = None,
    confirmed: bool = False,
) -> Adjustment:
    """Change an entrant's score for in `stage`, or else in the latest stage of theirs that has a table."""
    require_director(by, "add or take points")
    if not points:
        raise Refused("Give the points to add, or a minus sign and the points to take.", field="points")
    event = entrant.event
    with _adjusting(event, f"Give {entrant} {points:+}?", confirmed=confirmed):
        tabled = [one for one in event.stages.filter(entries__entrant=entrant) if not one.is_bracket]
        if not tabled or stage not in (None, *tabled):
            raise Refused(f"{entrant} is in no table of {stage or event} yet, and a bracket has no points.")
        reason = " ".join(reason.split())
        return save_valid(
            Adjustment(stage=stage or tabled[-1], entrant=entrant, points=points, reason=reason, made_by=by)
        )


def undo_adjustment(by: Account, adjustment: Adjustment, *, confirmed: bool = False) -> None:
    require_director(by, "undo an adjustment")
    event = adjustment.stage.event
    with _adjusting(event, f"Undo {adjustment}?", confirmed=confirmed):
        Adjustment.objects.filter(pk=adjustment.pk).delete()


@contextmanager
def _adjusting(event: Event, question: str, *, confirmed: bool) -> Iterator[None]:
    """Ask before places change, or before a stage that is drawn comes to have the wrong entrants."""
    with changing(event), showing_effects(event, question, confirmed=confirmed) as said:
        before = _misplaced(event)
        yield
        said += [words for words in _misplaced(event) if words not in before]


def _misplaced(event: Event) -> list[str]:
    if not (sources := event.stages.filter(followers__entries__isnull=False).distinct()):
        return []
    built = count_standings(event)
    found = (find_misplaced(source, built) for source in sources)
    return [f"{words} {one.remedy}" for one in found for words in one.in_words]
