"""Where to sit, every round's results, and each game hand by hand."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.access import Access
from league.models import Event, Outcome
from league.queries.events.next_step import current_rounds
from league.queries.events.sign_ups import opens_on_flyer
from league.queries.rounds.cards import (
    MatchCard,
    RoundCard,
    event_rounds,
    match_card,
    round_cards,
    seated_card,
)
from league.queries.rounds.weeks import overdue_matches
from league.queries.sheets.game_records import told_games
from league.queries.standings.event import standings
from league.web.access import allow, get_match, get_round
from league.web.caching import event_page
from league.web.events.flyer import flyer_page
from league.web.standings.winners import winners_page


@allow(Access.PUBLIC)
@event_page
def seating(request: HttpRequest, event: Event) -> HttpResponse:
    """An event opens on any flyer that it has, then on the tables in play, and last on its winners."""
    if opens_on_flyer(event):
        return flyer_page(request, event)
    if standings(event).finished:
        return winners_page(request, event)
    rounds = current_rounds(event)
    shown = [one.round for one in rounds]
    overdue = [card for card in overdue_matches(event) if card.match.round not in shown]
    return _seating(request, event, rounds, overdue)


@allow(Access.PUBLIC)
@event_page
def one_round(request: HttpRequest, event: Event, round_id: int) -> HttpResponse:
    return _seating(request, event, round_cards([get_round(event, round_id)]))


@allow(Access.PUBLIC)
@event_page
def all_rounds(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "rounds/rounds.html", {"event": event, "round_cards": event_rounds(event)})


@allow(Access.PUBLIC)
@event_page
def match(request: HttpRequest, event: Event, match_id: int) -> HttpResponse:
    found = get_match(event, match_id)
    # Only a match that is not decided tells of its unsettled sheets, which take another query.
    card = match_card(found.pk) if found.outcome == Outcome.NOT_PLAYED else seated_card(found)
    context = {
        "event": event,
        "card": card,
        "games": told_games(card),
        "games_to_type": range(1, card.next_game + 1),
        "in_marks": event.kept_as_all,
        "draw_game": event.rules.is_draw_game,
    }
    return render(request, "rounds/match.html", context)


def _seating(
    request: HttpRequest, event: Event, rounds: list[RoundCard], overdue: Sequence[MatchCard] = ()
) -> HttpResponse:
    context = {"event": event, "round_cards": rounds, "overdue": overdue, "in_marks": event.kept_as_all}
    return render(request, "rounds/round.html", context)
