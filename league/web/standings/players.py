"""A page for each player and team, their indexes, the club's records and leaders, and the ratings."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from league.access import Access
from league.models import Player, Rating, Team
from league.names import name_words
from league.queries.history import LEAST_GAMES, Kind
from league.queries.standings.club_records import Holder, Ranking, bidding_leaders, club_records
from league.queries.standings.figures import hundredths, percent
from league.queries.standings.members import is_found, visible_players, visible_teams
from league.queries.standings.player_stats import Bidding, Figures
from league.queries.standings.profiles import profile
from league.queries.standings.ratings import ratings
from league.queries.visibility import PUBLIC
from league.ranking.counts import HandShare
from league.ranking.habits import LEAST_HANDS
from league.ranking.ratings import NEWCOMER, PROVISIONAL_GAMES
from league.services.standings.ratings import ask_for_ratings
from league.web.access import allow
from league.web.caching import club_page
from league.web.standings.seasons import get_season
from scoring.words import counted

LATEST_EVENTS = 6
SHORT_LIST = 24  # Names, which need no letters to find one's way by.


class _Listed(NamedTuple):
    id: int
    name: str
    letter: str  # On the first name that starts with it.


class _Beside(NamedTuple):
    """One figure in words, with the club's and that of its best third."""

    label: str
    detail: str
    own: str
    club: str
    best_third: str


@allow(Access.PUBLIC)
@require_safe
def players(request: HttpRequest) -> HttpResponse:
    listed = visible_players(request.user).values_list("pk", "public_name", "active")
    return _index(request, "Players", "player", list(listed))


@allow(Access.PUBLIC)
@require_safe
def teams(request: HttpRequest) -> HttpResponse:
    listed = visible_teams(request.user).values_list("pk", "name", "active")
    return _index(request, "Teams", "team", list(listed))


@allow(Access.PUBLIC)
@require_safe
def player(request: HttpRequest, player_id: int, slug: str | None = None) -> HttpResponseBase:
    ask_for_ratings()
    return _player(request, player_id=player_id, slug=slug)


@club_page
def _player(request: HttpRequest, player_id: int, slug: str | None) -> HttpResponse:
    found = get_object_or_404(visible_players(request.user), pk=player_id)
    context = {"name": found.public_name, **_profile(request, found, slug)}
    return render(request, "standings/players/member.html", context)


@allow(Access.PUBLIC)
@club_page
def team(request: HttpRequest, team_id: int, slug: str | None = None) -> HttpResponse:
    found = get_object_or_404(visible_teams(request.user), pk=team_id)
    is_public = not request.user.is_authenticated or visible_teams(PUBLIC).filter(pk=team_id).exists()
    context = {"name": found.name, "has_calendar": is_public, **_profile(request, found, slug)}
    return render(request, "standings/players/member.html", context)


@allow(Access.PUBLIC)
@club_page
def records(request: HttpRequest, kind: Kind) -> HttpResponse:
    context = {"rankings": club_records(request.user, kind), "route": kind}
    return render(request, "standings/players/records.html", context)


@allow(Access.PUBLIC)
@club_page
def bidding(request: HttpRequest, kind: Kind) -> HttpResponse:
    context = {"rankings": bidding_leaders(request.user, kind), "route": kind, "least_hands": LEAST_HANDS}
    return render(request, "standings/players/bidding.html", context)


@allow(Access.PUBLIC)
@require_safe
def all_ratings(request: HttpRequest) -> HttpResponse:
    behind = ask_for_ratings()
    rated = (one for one in ratings(request.user).filter(player__active=True) if not one.provisional)
    context = {
        "behind": behind,
        "ranking": Ranking("ratings", "", "", _placed(rated), 0),
        "route": "player",
        "newcomer": NEWCOMER,
        "provisional_games": PROVISIONAL_GAMES,
    }
    return render(request, "standings/players/ratings.html", context)


def _placed(best_first: Iterable[Rating]) -> list[Holder]:
    """Return ratings with their places. Those that look the same on the page share one."""
    rows: list[Holder] = []
    for figure, group in groupby(best_first, key=lambda rating: f"{rating.mu:.0f}"):
        tied, place = list(group), len(rows) + 1
        for one in tied:
            detail = f"±{one.sigma:.0f}, after {counted(one.games, 'game')}"
            rows.append(
                Holder(place, len(tied) > 1, one.player_id, one.player.public_name, one.mu, figure, detail)
            )
    return rows


def _index(request: HttpRequest, title: str, route: str, listed: list[Any]) -> HttpResponse:
    wanted = request.GET.get("search", "").strip()
    found = sorted((one for one in listed if is_found(one[1], wanted)), key=lambda one: name_words(one[1]))
    current = [
        _Listed(pk, name, "" if at else letter)
        for letter, its in groupby((one for one in found if one[2]), lambda one: _letter(one[1]))
        for at, (pk, name, _) in enumerate(its)
    ]
    context = {
        "title": title,
        "route": route,
        "has_any": bool(listed),
        "wanted": wanted,
        "current": current,
        "letters": [one.letter for one in current if one.letter] if len(current) > SHORT_LIST else [],
        "past": [_Listed(pk, name, "") for pk, name, active in found if not active],
    }
    return render(request, "standings/players/index.html", context)


def _letter(name: str) -> str:
    return "".join(name_words(name))[:1].upper()


def _profile(request: HttpRequest, member: Player | Team, slug: str | None) -> dict[str, Any]:
    season = get_season(request, slug) if slug else None
    found = profile(member, request.user, season)
    figures, route = found.figures, "team" if isinstance(member, Team) else "player"

    def made(label: str, pick: Callable[[Bidding], HandShare]) -> _Beside:
        own = pick(figures.bidding)
        return _beside(figures, label, f"{own.count} of {own.of}", pick)

    return {
        **vars(found),
        "id": member.pk,
        "route": route,
        "season_route": f"{route}-season",
        "season": season,
        "outings": figures.events if season else figures.events[:LATEST_EVENTS],
        "compared": list(_compared(figures)),
        "by_bid": [made(str(bid), _among("by_bid", bid)) for bid, _ in figures.bidding.by_bid],
        "by_trump": [made(trump, _among("by_trump", trump)) for trump, _ in figures.bidding.by_trump],
        "least_games": LEAST_GAMES,
    }


def _among(parts: str, key: int | str) -> Callable[[Bidding], HandShare]:
    return lambda bidding: dict(getattr(bidding, parts)).get(key, HandShare())


def _compared(figures: Figures) -> Iterator[_Beside]:
    own, club, best = figures.record, figures.club.record, figures.best_third
    shares = (percent(own.share), percent(club.share), percent(best.record.share) if best else "")
    yield _Beside("Games won", f"{own.wins} of {counted(own.games, 'game')}", *shares)
    rates: dict[tuple[str, str], Callable[[Bidding], HandShare]] = {
        ("Took the bid", "played"): lambda bidding: bidding.won,
        ("Bids made", "bid"): lambda bidding: bidding.made,
        ("Sets dealt", "defended"): lambda bidding: bidding.sets_dealt,
    }
    for (label, which), pick in rates.items():
        if (rate := pick(figures.bidding)).of:
            yield _beside(figures, label, f"{rate.count} of {counted(rate.of, 'hand')} {which}", pick)
    earnings: dict[str, Callable[[Bidding], HandShare]] = {
        "A bid of 30 or 31 earns": lambda bidding: bidding.low_bids,
        "A higher bid earns": lambda bidding: bidding.high_bids,
    }
    for label, pick in earnings.items():
        if bids := pick(figures.bidding).of:
            yield _beside(figures, label, f"marks, over {counted(bids, 'bid')}", pick, hundredths)


def _beside(
    figures: Figures,
    label: str,
    detail: str,
    pick: Callable[[Bidding], HandShare],
    say: Callable[[float], str] = percent,
) -> _Beside:
    rates = (pick(one.bidding) if one else HandShare() for one in (figures, figures.club, figures.best_third))
    return _Beside(label, detail, *(say(rate.share) if rate.of else "" for rate in rates))
