"""When the club, or one team, plays. Published events only, by the clock on the hall's wall."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from uuid import NAMESPACE_URL, uuid5

from django.db.models import QuerySet

from league.models import Event, Match, Outcome, Round, Seat, Team
from league.models.matches import IS_BYE
from league.queries.hidden_names import screened_places
from league.queries.rounds.cards import MatchCard, match_cards
from league.queries.rounds.places import place_of
from league.queries.shelves import EDITION_FIELDS, editions_of, shelved


@dataclass(frozen=True)
class CalendarEntry:
    uid: str  # It outlasts a change of name, date or draw.
    event: Event
    title: str
    date: datetime.date
    time: datetime.time | None
    hall: str  # The event's own place.
    notes: tuple[str, ...] = ()
    place: str = ""  # Where it is not the event's own. Never a home's address, since a feed is public.


def calendar_entries(team: Team | None = None) -> list[CalendarEntry]:
    """An entry for each day of each event, and one for each match that was moved from its day."""
    events = Event.objects.filter(published=True).only(
        *EDITION_FIELDS, "name", "slug", "date", "time", "place"
    )
    by_id = (events.filter(entrants__team=team) if team else events).in_bulk()
    # A team's feed tells of every match that it has played, so only the events that changed are read again.
    by_event = shelved(
        f"calendar-{team.pk if team else 'club'}",
        editions_of(by_id.values()),
        lambda ids: _entries_of([by_id[pk] for pk in ids], team),
    )
    entries = (entry for own in by_event.values() for entry in own)
    return sorted(entries, key=lambda entry: (entry.date, entry.time or datetime.time.min, entry.title))


def _entries_of(events: Sequence[Event], team: Team | None) -> dict[int, list[CalendarEntry]]:
    matches = Match.objects.exclude(IS_BYE).exclude(outcome=Outcome.VOID)
    matches = matches.exclude(outcome__in=(Outcome.FORFEIT, Outcome.DOUBLE_FORFEIT), results=[])
    if team:
        seats = Seat.objects.filter(entrant__team=team, entrant__event__in=events)
        matches = matches.filter(pk__in=seats.values("side__match"))
    else:
        matches = matches.exclude(date=None, time=None)
    published = Round.objects.published().filter(stage__event__in=events)
    cards: defaultdict[int, list[MatchCard]] = defaultdict(list)
    for card in match_cards(matches.filter(round__in=published)):
        cards[card.match.round_id].append(card)
    rounds = _by_event(published)
    left = set(team.entries.filter(withdrawn=True).values_list("event", flat=True)) if team else set()
    seats_kept = Seat.objects.filter(entrant__team=team, kept=True)
    kept = set(seats_kept.values_list("side__match", flat=True)) if left else set()

    found: dict[int, list[CalendarEntry]] = {}
    for event, hall in zip(events, screened_places(events), strict=True):
        entries = found[event.pk] = []
        for day, its_rounds in _days(event, hall, rounds[event.pk], team):
            theirs = [card for round_ in its_rounds for card in cards[round_.pk]]
            if not team:
                entries += [day, *(_match_entry(day, card) for card in theirs)]
            elif event.pk in left:
                entries += _team_day(
                    day, [card for card in theirs if card.match.results or card.match.pk in kept]
                )
            elif theirs or not its_rounds:
                entries += _team_day(day, theirs) or [day]
    return found


def _by_event(rounds: QuerySet[Round]) -> defaultdict[int, list[Round]]:
    found: defaultdict[int, list[Round]] = defaultdict(list)
    for round_ in rounds.select_related("stage").order_by("stage__number", "number"):
        found[round_.stage.event_id].append(round_)
    return found


def _days(
    event: Event, hall: str, rounds: Sequence[Round], team: Team | None
) -> Iterator[tuple[CalendarEntry, list[Round]]]:
    """Yield an entry for each day. The first keeps the id that the event had before it was drawn."""
    uid = _uid(f"{event.pk}/{event.slug}/{team.pk if team else 'club'}")
    whole = CalendarEntry(uid, event, event.name, event.date, event.time, hall)
    by_date: defaultdict[datetime.date, list[Round]] = defaultdict(list)
    for round_ in rounds:
        by_date[round_.date or event.date].append(round_)
    if not rounds:
        yield whole, []
    for date, together in by_date.items():
        first = together[0]
        uid = whole.uid if first is rounds[0] else _uid(f"{whole.uid}/{first.stage_id}/{first.number}")
        title = event.name
        if len(by_date) > 1:
            staged = rounds[0].stage_id != rounds[-1].stage_id
            title += f": {_rounds_in_words(together, staged=staged)}"
        yield CalendarEntry(uid, event, title, date, first.time or event.time, hall), together


def _rounds_in_words(rounds: Sequence[Round], *, staged: bool) -> str:
    first, last = rounds[0], rounds[-1]
    if first.stage_id != last.stage_id:
        return ", ".join(dict.fromkeys(round_.stage.name for round_ in rounds))
    word = first.stage.round_word
    numbers = f"{word} {first.number}" if first is last else f"{word}s {first.number}–{last.number}"
    return f"{first.stage.name}, {numbers}" if staged else numbers


def _team_day(day: CalendarEntry, cards: Sequence[MatchCard]) -> list[CalendarEntry]:
    if len(cards) == 1:  # A league's usual day, which is the same entry wherever its match is moved.
        return [replace(_match_entry(day, cards[0]), uid=day.uid)]
    staying = [card for card in cards if not card.match.is_moved]
    moved = [_match_entry(day, card) for card in cards if card.match.is_moved]
    notes = tuple(f"{card.match}: {card.title}" for card in staying)
    return [replace(day, notes=notes), *moved] if staying else moved


def _match_entry(day: CalendarEntry, card: MatchCard) -> CalendarEntry:
    match = card.match
    return CalendarEntry(
        # By who meets, since a redraw makes the match again.
        _uid(f"{day.uid}/{match.round.stage_id}/{match.round.number}/{match.node or sorted(card.entrants)}"),
        day.event,
        f"{card.title} ({day.event.name})",
        match.date or day.date,
        match.time or match.round.time or day.time,
        day.hall,
        (str(match), "This match was moved.") if card.match.is_moved else (str(match),),
        (card.venue or place_of(card)) if match.at_home else "",
    )


def _uid(name: str) -> str:
    return str(uuid5(NAMESPACE_URL, f"sevenmarks:{name}"))
