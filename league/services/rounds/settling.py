"""Working out a match's result afresh from its counted sheets and from who has withdrawn."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q, QuerySet

from league.errors import NeedsConfirmation, Refused
from league.models import Match, Outcome, Seat, Stage, StageEntry
from league.queries.standings.event import count_standings
from league.queries.standings.qualifiers import Misplaced, find_misplaced
from league.services.rounds.brackets import advance
from league.services.rounds.match_results import allow_for_absence, counted_games, decide


def settle(match: Match, *, confirmed: bool = False) -> None:
    """Work out a match's result again. Call inside `changing`, after anything that could alter it.

    It needs `confirmed` to reseat a match that has begun, or to change who goes on to a stage that is drawn.
    """
    stage = match.round.stage
    watched = not confirmed and StageEntry.objects.filter(stage__source=stage).exists()
    misplaced = _misplaced(stage) if watched else Misplaced()
    before = (match.outcome == Outcome.NOT_PLAYED, match.winner)
    _settle(stage, [match])
    if stage.is_bracket and match.outcome == Outcome.VOID:
        raise Refused(
            "A bracket match cannot be void. Clear it to play it again, or record a forfeit.", field="outcome"
        )
    if stage.is_bracket and before != (match.outcome == Outcome.NOT_PLAYED, match.winner):
        advance(stage, confirmed=confirmed)
    if watched and (now := _misplaced(stage)).in_words not in ([], misplaced.in_words):
        raise NeedsConfirmation(
            f"This changes who goes on from {stage}.", effects=[*now.in_words, now.remedy]
        )


def settle_matches(stage: Stage, matches: QuerySet[Match], *, confirmed: bool = False) -> None:
    if stage.is_bracket:
        advance(stage, confirmed=confirmed)
    else:
        _settle(stage, list(matches.exclude(table=None).select_related("round")))


def _misplaced(stage: Stage) -> Misplaced:
    return find_misplaced(stage, count_standings(stage.event))


def _settle(stage: Stage, matches: Sequence[Match]) -> None:
    ids = [match.pk for match in matches]
    games = counted_games(Q(game__match__in=ids))
    seated: defaultdict[int, dict[int, None]] = defaultdict(dict)
    withdrawn = set()
    seats = Seat.objects.filter(side__match__in=ids).order_by("position")
    for match_id, entrant, gone in seats.values_list("side__match_id", "entrant_id", "entrant__withdrawn"):
        seated[match_id][entrant] = None
        if gone:
            withdrawn.add(entrant)
    voided = (
        set(stage.entries.filter(voided=True).values_list("entrant_id", flat=True)) if withdrawn else set()
    )

    for match in matches:
        entrants = list(seated[match.pk])
        decision = decide(games[match.pk], match.round.best_of)
        decision = allow_for_absence(decision, entrants, withdrawn, forfeits=not stage.traits.mixes_people)
        if voided.intersection(entrants):
            decision = decision._replace(outcome=Outcome.VOID, winner=None)
        if decision != (match.outcome, match.winner, match.results):
            match.outcome, match.winner, match.results = decision
            match.save(update_fields=["outcome", "winner", "results"])
