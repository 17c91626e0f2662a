"""Whether a phone's screen has changed, told without a query."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from league.models import Event, Match, Player, Seat, TableLink
from league.queries.edition_cache import digest, once_an_edition
from league.queries.live.calls import call_lines, room_calls
from league.queries.live.clock import clock_facts, match_clock, time_left
from league.queries.live.links import due_at
from league.queries.live.pads import due_versions
from league.queries.prepared import prepared
from league.queries.rounds.cards import MatchCard
from league.queries.rounds.open_rounds import due_matches, open_rounds
from league.queries.visibility import numbered_names, published_matches


def screen_edition(link: TableLink, match_id: int = 0, game: int = 0) -> str:
    """Return a tag that changes with `pad_screen`, but seldom with another table's result."""
    room, facts = _shown(link.event)
    due = due_at(link)
    shown = [link.match_id, match_id, *(card.match.pk for card in due)]
    parts = [room, time_left(link.event) is None, *(facts.get(match) for match in shown if match)]
    if (calls := room_calls(link.event)).called or calls.waiting:
        sides = _entrants(link.event)
        parts += [call_lines(link.event, match, sides.get(match, ())) for match in shown if match]
        parts += [match_clock(card.match) for card in due]
    return f"{digest(parts)}.{link.revision}.{match_id}.{game}"


@once_an_edition
def thinning_rounds(event: Event) -> set[int]:
    """The ids of the open rounds that have results from half of their tables."""
    return {
        one.round.pk
        for one in open_rounds(event)
        if 2 * sum(card.decided and bool(card.match.results) for card in one.tables) >= len(one.tables)
    }


@once_an_edition
def _entrants(event: Event) -> dict[int, list[int]]:
    """Return who plays in each match that is called to its table, by the match's id."""
    entrants = defaultdict(list)
    for match, entrant in _seats_on_call(event.pk):
        entrants[match].append(entrant)
    return entrants


@prepared
def _seats_on_call(event: int) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(side__match__in=published_matches(event).filter(on_call=True))
    return seats.order_by().values_list("side__match", "entrant")


@once_an_edition
def _shown(event: Event) -> tuple[str, dict[int, object]]:
    """Return a digest of what the whole event shows, and what each match does apart from tapped hands."""
    settings = (event.agreement, event.kind, event.rules_settings, event.scores_only, event.winners_only)
    # A phone stays on a match that is over, whose row below has no names. A member may be hidden meanwhile.
    names = (numbered_names(event), _public_names())
    room = (event.name, event.announcement, clock_facts(event), settings, names)
    versions, thinning = due_versions(event), thinning_rounds(event)

    def match_facts(card: MatchCard) -> object:
        match, round_ = card.match, card.match.round
        seating = (match.pk, match.table, match.day, match.first_shaker, card.sides, round_.title)
        limits = (round_.best_of, round_.stage.minutes, round_.stage.hand_limit)
        sheets = [(one.pk, one.status, one.made_by_side) for one in versions.get(match.pk, ())]
        return seating, limits, sheets, round_.pk in thinning

    due = {card.match.pk: match_facts(card) for card in due_matches(event)}
    return digest(room), {row[0]: due.get(row[0], row) for row in _results(event.pk)}


@prepared
def _public_names() -> QuerySet[Player, str]:
    return Player.objects.order_by("pk").values_list("public_name", flat=True)


@prepared
def _results(event: int) -> QuerySet[Match, Any]:
    matches = published_matches(event).order_by()
    return matches.values_list("pk", "table", "outcome", "winner", Cast("results", TextField()))
