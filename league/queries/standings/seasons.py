"""The table of a season or a leader board, and who may see it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet
from django.template.defaultfilters import pluralize

from league.basis import row_facts
from league.models import Event, Season, SeasonEvent
from league.queries.edition_cache import cached, digest
from league.queries.hidden_names import screened
from league.queries.shelves import editions_of
from league.queries.standings.counting import counts_matches, season_counting
from league.queries.standings.season_days import (
    Days,
    Member,
    SeasonDay,
    Span,
    outside_placings,
    season_days,
)
from league.queries.visibility import Viewer, visible_events
from league.ranking.seasons import Method, SeasonPlace, Tally, Terms, scores_by_day, season_places

RUNNERS = 5  # More lines than this cannot be told apart on a phone.


class SeasonRow(NamedTuple):
    place: int | None  # None until they qualify.
    shared: bool
    previous: int | None  # Their place before the last day, if they had one.
    id: int  # Of the team or the player.
    name: str
    score: float
    days: int
    games: int
    wins: int
    draws: int
    losses: int
    share: float
    scored: int
    conceded: int
    games_needed: int
    adjusted: int  # How much of `scored` a director added or took.
    decided_by: str | None  # The criterion that broke a tie on `score`.
    qualifies: bool | None  # Whether it is above the qualifying line. None for a tie across the line.
    has_page: bool
    key: int  # In the table's `tallies`.

    @property
    def rise(self) -> int:
        return self.previous - self.place if self.previous and self.place else 0

    @property
    def diff(self) -> int:
        return self.scored - self.conceded

    @property
    def has_scores(self) -> bool:
        """Whether `scored` and `conceded` mean anything, as they do not where only who won was kept."""
        return bool(self.scored or self.conceded or not self.games)


class Runner(NamedTuple):
    """A line in the race. Those who have been level after every day, as partners are, share one."""

    names: list[str]
    scores: list[float | None]


@dataclass(frozen=True)
class SeasonTable:
    days: list[SeasonDay]
    tallies: list[dict[int, Tally]]  # For each day.
    rows: list[SeasonRow]
    race: list[Runner]
    unit: str  # What a row's `games` and `wins` count: "games" or "matches".
    terms: list[str]  # How it is ranked, in sentences.
    score_heading: str  # Empty where the score is only the wins again.
    scored_in: str  # What a row's `scored` and `conceded` count, such as "marks".
    scores_alike: bool  # Whether every event is scored in that.

    @property
    def played_unequally(self) -> bool:
        return len({row.games for row in self.rows}) > 1

    @property
    def qualified(self) -> list[SeasonRow]:
        return [row for row in self.rows if row.place]

    @property
    def unqualified(self) -> list[SeasonRow]:
        return [row for row in self.rows if not row.place]


@dataclass(frozen=True)
class Board:
    """A season or a leader board, as one viewer sees it. Its `repr` changes whenever its table would."""

    kind: str  # "season" or "leaders", with which the names of its routes start.
    season: Season = field(repr=False)  # A leader board's is never saved.
    events: QuerySet[Event] = field(repr=False)
    span: Span
    signed_in: bool
    edition: str

    @classmethod
    def of(cls, kind: str, season: Season, events: QuerySet[Event], span: Span, viewer: Viewer) -> "Board":
        elsewhere = [
            (row_facts(one.event), row_facts(one), [str(one), *(who.public_name for who in one.players)])
            for one in outside_placings(season)
        ]
        facts = (row_facts(season), editions_of(events), elsewhere)
        return cls(kind, season, events, span, viewer.is_authenticated, digest(facts))

    @property
    def table(self) -> SeasonTable:
        key = (Board, self.kind, self.season.slug, self.signed_in)
        return cached(key, (self.edition, self.span), lambda: _count(self.season, self.events, self.span))

    @property
    def hidden(self) -> int:
        """How many of its events the public cannot see."""
        return self.events.filter(published=False).count()


def visible_seasons(viewer: Viewer) -> QuerySet[Season]:
    return Season.objects.all() if viewer.is_authenticated else Season.objects.filter(published=True)


def season_events(season: Season, viewer: Viewer) -> QuerySet[Event]:
    return visible_events(viewer).filter(seasons=season)


def with_events(seasons: Iterable[Season], viewer: Viewer) -> list[tuple[Season, list[SeasonEvent]]]:
    """Return each season with its links to events, latest first. Those events have only a slug and a date."""
    links = SeasonEvent.objects.filter(event__in=visible_events(viewer)).select_related("event")
    found: defaultdict[int, list[SeasonEvent]] = defaultdict(list)
    for link in links.only("season", "weight", "event__slug", "event__date").order_by(
        "-event__date", "-event_id"
    ):
        found[link.season_id].append(link)
    return [(season, found[season.pk]) for season in seasons]


def season_board(season: Season, viewer: Viewer) -> Board:
    return Board.of("season", season, season_events(season, viewer), Span(), viewer)


def season_table(season: Season, viewer: Viewer) -> SeasonTable:
    return season_board(season, viewer).table


def _terms_in_words(season: Season, unit: str, days: Days) -> list[str]:
    points, best, coming = season.place_points, season.best_nights, season.attendance_points
    ranked_by = {
        Method.GAMES: f"{unit} won, with a half for a tie",
        Method.MARKS: f"{days.scored_in} scored",
        Method.SHARE: f"share of {unit} won",
        Method.PLACES: f"points for each event’s places: {', '.join(map(str, points))}",
    }[Method(season.method)]
    ties = ["percent won"] * (season.method != Method.SHARE) + ["wins minus losses"]
    ties += ["score difference"] * days.scores_alike
    line = [f"a place in the first {season.line_place}"] * bool(season.line_place)
    line += [f"a score of {season.line_score}"] * bool(season.line_score)
    sentences = {
        f"Ranked by {ranked_by}.": True,
        f"Those are for an event of {season.usual_size}, and go up and down with its size.": season.usual_size
        and season.method == Method.PLACES,
        **dict.fromkeys(days.notes, True),
        f"To be above the qualifying line takes {' and '.join(line)}.": line,
        "Only the best day counts." if best == 1 else f"The best {best} days count.": best,
        f"Each day played adds {coming} point{pluralize(coming)}.": coming,
        f"It takes {season.games_to_qualify} {unit} to qualify.": season.games_to_qualify > 1,
        "Playoffs are left out.": season.leaves_out_playoffs,
        f"Ties go by {', then '.join(ties)}.": True,
        f"These events are scored differently, so only {days.scored_in} are added up.": days.mixes_units,
        f"Events that keep only who won add no {days.scored_in}.": days.has_unscored
        and season.method == Method.MARKS,
    }
    return [sentence for sentence, applies in sentences.items() if applies]


def _count(season: Season, listed: QuerySet[Event], span: Span) -> SeasonTable:
    days = season_days(season, list(listed), span)
    tallies, terms = list(days.tallies.values()), replace(season.terms, scores_alike=days.scores_alike)
    before = {one.member: one.place for one in season_places(tallies[:-1], terms)}
    placed = [
        one
        for _, level in groupby(
            season_places(tallies, terms), lambda one: (one.place, one.place or one.score)
        )
        for one in sorted(level, key=lambda one: days.members[one.member].name.casefold())
    ]
    sharing: Counter[int | None] = Counter(one.place for one in placed if one.place)
    rows = [
        _row(season, one, days.members[one.member], before.get(one.member), sharing[one.place])
        for one in placed
    ]
    unit = "matches" if any(counts_matches(season, event) for event in days.longer) else "games"
    sentences = [*_terms_in_words(season, unit, days), *season_counting(season, days.longer)]
    for one in days.adjustments if season.method == Method.MARKS else ():
        event = one.stage.event
        sentences.append(f"{one} in {event}: {screened(event, one.reason).removesuffix('.')}.")
    return SeasonTable(
        list(days.tallies),
        tallies,
        rows,
        _race(tallies, {one.member: days.members[one.member].name for one in placed[: 2 * RUNNERS]}, terms),
        unit,
        sentences,
        _score_heading(season, rows, days.scored_in),
        days.scored_in,
        days.scores_alike,
    )


def _score_heading(season: Season, rows: Sequence[SeasonRow], scored_in: str) -> str:
    if season.method == Method.SHARE:
        return "Share"
    if season.method == Method.MARKS and not season.attendance_points:
        return scored_in.capitalize()
    return "" if season.method == Method.GAMES and all(row.score == row.wins for row in rows) else "Points"


def _row(
    season: Season, placed: SeasonPlace, member: Member, previous: int | None, sharing: int
) -> SeasonRow:
    tally = placed.tally
    return SeasonRow(
        place=placed.place,
        shared=sharing > 1,
        previous=previous,
        id=member.id,
        name=member.name,
        score=float(placed.score),
        days=tally.attended,
        games=tally.games,
        wins=tally.wins,
        draws=tally.draws,
        losses=tally.losses,
        share=float(tally.share),
        scored=tally.scored,
        conceded=tally.conceded,
        games_needed=max(0, season.games_to_qualify - tally.games),
        adjusted=tally.adjusted,
        decided_by=placed.decided_by if placed.place else None,
        qualifies=_qualifies(season, placed, sharing),
        has_page=member.has_page,
        key=placed.member,
    )


def _qualifies(season: Season, placed: SeasonPlace, sharing: int) -> bool | None:
    """Return whether a member is above the qualifying line, or None if only some of those level can be."""
    last, least = season.line_place, season.line_score
    score = placed.score * (100 if season.method == Method.SHARE else 1)
    if not (placed.place and placed.score and (last or least)) or score < (least or 0):
        return False
    if last and placed.place + sharing - 1 > last:
        return None if placed.place <= last else False
    return True


def _race(days: Sequence[Mapping[int, Tally]], leaders: Mapping[int, str], terms: Terms) -> list[Runner]:
    runners: dict[tuple[float | None, ...], list[str]] = {}
    for member, name in leaders.items():
        scores = tuple(None if one is None else float(one) for one in scores_by_day(days, member, terms))
        if scores not in runners and len(runners) == RUNNERS:
            break
        runners.setdefault(scores, []).append(name)
    return [Runner(names, list(scores)) for scores, names in runners.items()]
