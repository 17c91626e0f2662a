"""A league goes by the calendar: which week it is, and which matches are overdue."""

import datetime
from collections.abc import Iterable

from django.db.models import Max
from django.db.models.functions import Coalesce

from league.models import Club, Event, Outcome, Round
from league.queries.rounds.cards import MatchCard, match_cards
from league.queries.visibility import published_matches


def league_today(event: Event) -> datetime.date:
    """Today's date for a league. Any other event goes by its results, so none of its days is ever past."""
    return Club.load().today() if event.is_league else datetime.date.min


def this_week(event: Event, open_rounds: Iterable[Round]) -> list[Round]:
    """Of a league's rounds with a result to come, those of the next date from today. Else none."""
    if not event.is_league:
        return []
    today, days = league_today(event), {one: one.date or event.date for one in open_rounds}
    next_day = min((day for day in days.values() if day >= today), default=None)
    return [one for one, day in days.items() if day == next_day]


def last_day_played(event: Event) -> datetime.date:
    """The day that an event's standings go through: for a league, that of its latest result."""
    if not event.is_league:
        return event.date
    played = published_matches(event).exclude(results=[])
    return played.aggregate(day=Max(Coalesce("date", "round__date")))["day"] or event.date


def overdue_matches(event: Event) -> list[MatchCard]:
    """A league's matches whose day has passed with no result that counts, the oldest first."""
    if not event.is_league:
        return []
    today = league_today(event)
    cards = match_cards(published_matches(event).filter(outcome=Outcome.NOT_PLAYED))
    return sorted((one for one in cards if one.due and one.match.day < today), key=lambda one: one.match.day)
