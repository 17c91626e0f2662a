"""Where an event's published rounds no longer fit who is there."""

from django.db.models import QuerySet

from league.models import Entrant, Event, Format, Outcome, Round, Stage
from league.queries.events import entrants_by_name
from league.queries.results import stage_fixtures
from league.queries.underway import drawn_after, last_begun_round


def unseated(event: Event) -> QuerySet[Entrant]:
    """Those entered since the draw, while there is still a stage for them to join."""
    stage = event.stages.filter(source=None, rounds__status=Round.Status.PUBLISHED).last()
    if stage is None or drawn_after(stage) or (stage.is_bracket and last_begun_round(stage)):
        return Entrant.objects.none()
    return entrants_by_name(event).filter(withdrawn=False).exclude(stage_entries__stage=stage)


def needs_redraw(stage: Stage) -> int | None:
    """The first round not begun, if from there on somebody has no seat or a table is short of somebody."""
    if stage.is_bracket or stage.format in (Format.SWISS, Format.BY_HAND):
        return None
    first = last_begun_round(stage) + 1
    matches = [match for match in stage_fixtures(stage) if match.round >= first]
    seated = {entrant for match in matches for entrant in match.entrants}
    playing = {match.pool for match in matches}
    present = stage.entries.filter(entrant__withdrawn=False).values_list("entrant_id", "pool")
    missing = any(entrant not in seated and pool in playing for entrant, pool in present)
    short = stage.mixes_people and any(m.outcome == Outcome.VOID and not m.is_bye for m in matches)
    return first if missing or short else None
