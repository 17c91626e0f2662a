"""A season's table, and who may see it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet
from django.forms import model_to_dict
from django.template.defaultfilters import pluralize

from league.models import Event, Player, Season
from league.queries.edition_cache import cached
from league.queries.standings.season_nights import SeasonNight, season_nights
from league.queries.visibility import Viewer, team_names, visible_events
from league.ranking.seasons import Method, SeasonPlace, Tally, Terms, scores_by_night, season_places

RUNNERS = 5  # More lines than this cannot be told apart on a phone.


class SeasonRow(NamedTuple):
    place: int | None  # None until they qualify.
    shared: bool
    previous: int | None  # Their place before the last night, if they had one.
    id: int  # Of the team or the player.
    name: str
    score: float
    nights: int
    games: int
    wins: int
    draws: int
    losses: int
    share: float
    scored: int
    conceded: int
    games_needed: int

    @property
    def rise(self) -> int:
        return self.previous - self.place if self.previous and self.place else 0

    @property
    def fall(self) -> int:
        return -self.rise

    @property
    def diff(self) -> int:
        return self.scored - self.conceded


class Runner(NamedTuple):
    """A line in the race. Those who have been level after every night, as partners are, share one."""

    names: list[str]
    scores: list[float | None]


@dataclass(frozen=True)
class SeasonTable:
    nights: list[SeasonNight]
    rows: list[SeasonRow]
    race: list[Runner]

    @property
    def qualified(self) -> list[SeasonRow]:
        return [row for row in self.rows if row.place]

    @property
    def unqualified(self) -> list[SeasonRow]:
        return [row for row in self.rows if not row.place]


def visible_seasons(viewer: Viewer) -> QuerySet[Season]:
    return Season.objects.all() if viewer.is_authenticated else Season.objects.filter(published=True)


def season_events(season: Season, viewer: Viewer) -> QuerySet[Event]:
    return visible_events(viewer).filter(season=season)


def season_table(season: Season, viewer: Viewer) -> SeasonTable:
    """A season's table from the events that the viewer may see, cached until any of that changes."""
    events = season_events(season, viewer)
    editions = [event.edition for event in events.only("revision", "changed_at")]
    by_places = season.method == Method.PLACES
    return cached(
        (season_table, season.pk, viewer.is_authenticated),
        (model_to_dict(season), editions),
        lambda: _count(season, list(events.select_related("stored_standings") if by_places else events)),
    )


def terms_in_words(season: Season) -> list[str]:
    points, best, coming = season.place_points, season.best_nights, season.attendance_points
    ranked_by = {
        Method.GAMES: "games won, with a half for a draw",
        Method.MARKS: "marks scored",
        Method.SHARE: "share of games won",
        Method.PLACES: f"points for each event’s places: {', '.join(map(str, points))}",
    }[Method(season.method)]
    sentences = {
        f"Ranked by {ranked_by}.": True,
        "Only the best night counts." if best == 1 else f"The best {best} nights count.": best,
        f"Each night played adds {coming} point{pluralize(coming)}.": coming,
        f"It takes {season.games_to_qualify} games to qualify.": season.games_to_qualify > 1,
        "Ties go by share won, then by score difference.": season.method != Method.SHARE,
        "Ties go by score difference.": season.method == Method.SHARE,
    }
    return [sentence for sentence, applies in sentences.items() if applies]


def _count(season: Season, events: Sequence[Event]) -> SeasonTable:
    nights = season_nights(season, events)
    tallies, terms = list(nights.values()), season.terms
    placed = season_places(tallies, terms)
    before = {one.member: one.place for one in season_places(tallies[:-1], terms)}
    names = _names(season, events, [one.member for one in placed])
    placed = [
        one
        for _, level in groupby(placed, key=lambda one: (one.place, one.place or one.score))
        for one in sorted(level, key=lambda one: names[one.member].casefold())
    ]
    sharing: Counter[int | None] = Counter(one.place for one in placed if one.place)
    rows = [
        _row(one, names[one.member], terms, previous=before.get(one.member), shared=sharing[one.place] > 1)
        for one in placed
    ]
    return SeasonTable(list(nights), rows, _race(tallies, rows, terms))


def _names(season: Season, events: Sequence[Event], ids: list[int]) -> dict[int, str]:
    if season.of_teams:
        return team_names(events)
    return dict(Player.objects.filter(pk__in=ids).values_list("pk", "public_name"))


def _row(placed: SeasonPlace, name: str, terms: Terms, *, previous: int | None, shared: bool) -> SeasonRow:
    tally = placed.tally
    return SeasonRow(
        place=placed.place,
        shared=shared,
        previous=previous,
        id=placed.member,
        name=name,
        score=float(placed.score),
        nights=tally.attended,
        games=tally.games,
        wins=tally.wins,
        draws=tally.draws,
        losses=tally.games - tally.wins - tally.draws,
        share=float(tally.share),
        scored=tally.scored,
        conceded=tally.conceded,
        games_needed=max(0, terms.games_to_qualify - tally.games),
    )


def _race(nights: Sequence[Mapping[int, Tally]], rows: Sequence[SeasonRow], terms: Terms) -> list[Runner]:
    runners: dict[tuple[float | None, ...], list[str]] = {}
    for row in rows[: 2 * RUNNERS]:
        scores = tuple(None if one is None else float(one) for one in scores_by_night(nights, row.id, terms))
        if scores not in runners and len(runners) == RUNNERS:
            break
        runners.setdefault(scores, []).append(row.name)
    return [Runner(names, list(scores)) for scores, names in runners.items()]
