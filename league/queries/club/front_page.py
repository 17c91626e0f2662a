"""What the club's front page shows: what is on, what is next, the latest story and the month's leaders."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Case, Count, Exists, Max, OuterRef, Q, Subquery, Sum, When
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from league.basis import row_facts
from league.models import Club, Event, FrontPage, Match, Outcome, Round
from league.queries.edition_cache import cached, digest
from league.queries.events.club_day import QUIET_FOR
from league.queries.events.sign_ups import flyer_of, why_closed
from league.queries.hidden_names import screened
from league.queries.shelves import editions_of, shelved
from league.queries.standings.event import standings
from league.queries.standings.leaders import TEAMS, leader_board
from league.queries.standings.places import place_text
from league.queries.standings.seasons import SeasonRow
from league.queries.stories.sentences import Piece
from league.queries.stories.story import Story, opening
from league.queries.visibility import Viewer, visible_events

SHOWN = 6
LEADERS_SHOWN = 5
# A league that was left unfinished is not "now playing" for ever.
STILL_WARM = datetime.timedelta(days=21)
LINES = ("meets", "contact", "about")
_BYTES = 128 * 1024


class Listing(NamedTuple):
    event: Event
    takes_sign_ups: bool = False
    story: Story | None = None  # Its opening.

    @property
    def winner_names(self) -> list[Piece]:
        return [piece for piece in self.story.winners if piece.url] if self.story else []


class Leader(NamedTuple):
    place: str
    name: str
    url: str
    wins: int
    losses: int


class Leaders(NamedTuple):
    month: datetime.date
    url: str
    rows: list[Leader]


@dataclass(frozen=True)
class Front:
    today: datetime.date
    lines: dict[str, str]  # The director's, without hidden members' names.
    logo: str  # Its address, if there is one.
    running: list[Listing]
    starting: list[Listing]
    coming: list[Listing]
    past: list[Listing]
    latest: Story | None
    leaders: Leaders | None
    last_club_day: Event | None

    @property
    def summary(self) -> str:
        """Return what a link to the page should say of it."""
        usual = self.latest.summary if self.latest else "Results, standings and what is next."
        return " · ".join(filter(None, self.lines.values())) or usual

    @property
    def is_empty(self) -> bool:
        return not (self.running or self.starting or self.coming or self.past)


class FrontEdition(NamedTuple):
    page: FrontPage
    tag: str | None  # None while there is no event, whose edition would tell of other changes to the club.


def front_edition() -> FrontEdition:
    """Return a tag that differs whenever the front page would, in two queries."""
    page = FrontPage.load()
    events = Event.objects.aggregate(Count("id"), Sum("id"), Sum("revision"), Max("changed_at"))
    # Every zone's midnight is on a quarter of an hour.
    quarter = timezone.now().timestamp() // 900
    return FrontEdition(page, digest((events, row_facts(page), quarter)) if events["id__count"] else None)


def front(viewer: Viewer, edition: FrontEdition) -> Front:
    """Return the front page as a viewer sees it, worked out once for each edition."""
    if edition.tag is None:
        return _gather(viewer, edition.page)
    key = (front, viewer.is_authenticated)
    return cached(key, edition.tag, lambda: _gather(viewer, edition.page), lambda _: _BYTES)


def logo_png() -> bytes:
    """Return the logo, which is empty if the club has none."""
    return bytes(FrontPage.objects.values_list("logo_png", flat=True).first() or b"")


def _gather(viewer: Viewer, page: FrontPage) -> Front:
    today, events = Club.load().today(), visible_events(viewer)
    unplayed = Match.objects.published().filter(
        round__stage__event=OuterRef("pk"), outcome=Outcome.NOT_PLAYED
    )
    rounds = Round.objects.published().filter(stage__event=OuterRef("pk"))
    is_league = Q(kind=Event.Kind.LEAGUE)
    recent = Q(date__gte=today - STILL_WARM) | Exists(rounds.filter(date__gte=today - STILL_WARM))
    past_midnight = Q(date=today - datetime.timedelta(days=1), changed_at__gte=timezone.now() - QUIET_FOR)
    goes_on = (is_league & recent) | past_midnight | Exists(rounds.filter(date__gte=today))
    playing = Q(date=today, finished_at=None) | (goes_on & Exists(unplayed))
    on = list(events.filter(playing, date__lte=today).annotate(drawn=Exists(rounds), due=Exists(unplayed)))
    running = [one for one in on if one.due or (one.drawn and not standings(one).finished)][:SHOWN]
    starting = [one for one in on if not one.drawn][:SHOWN]
    rest = events.exclude(pk__in=[event.pk for event in (*running, *starting)])
    # A league is as recent as its last week.
    last_week = Subquery(rounds.filter(date__lte=today).order_by("-date").values("date")[:1])
    ended = Coalesce(Case(When(is_league, then=last_week)), "date")
    over = rest.filter(date__lte=today).order_by(ended.desc(), "-id")[:SHOWN]
    told = {one.pk: one for one in (*over, *(one for one in running if one.is_league))}
    stories = shelved(
        "openings", editions_of(told.values()), lambda ids: {pk: opening(told[pk]) for pk in ids}
    )
    past, now = ([Listing(one, story=stories.get(one.pk)) for one in some] for some in (over, running))
    latest = max(
        (one.story for one in (*past, *now) if one.story), key=lambda one: one.last_day, default=None
    )
    return Front(
        today,
        {name: screened(None, getattr(page, name)) for name in LINES},
        reverse("logo") if page.logo else "",
        now,
        [_to_come(one) for one in starting],
        [_to_come(one) for one in rest.filter(date__gt=today).reverse()[:SHOWN]],
        past,
        latest,
        _leaders(viewer, [today, *([latest.last_day] if latest else [])]),
        events.filter(kind=Event.Kind.CLUB_DAY, date__lte=today).first() if viewer.is_authenticated else None,
    )


def _to_come(event: Event) -> Listing:
    return Listing(event, not why_closed(event, flyer_of(event)))


def _leaders(viewer: Viewer, days: list[datetime.date]) -> Leaders | None:
    """Return the leaders of the first of these days' months that has any: its players, or else its teams."""
    for month in dict.fromkeys(day.replace(day=1) for day in days):
        for route, slug in (("player", f"{month:%Y-%m}"), ("team", f"{TEAMS}{month:%Y-%m}")):
            rows = [row for row in leader_board(slug, viewer).table.qualified[:LEADERS_SHOWN] if row.games]
            if rows:
                return Leaders(month, reverse("leaders", args=[slug]), [_leader(row, route) for row in rows])
    return None


def _leader(row: SeasonRow, route: str) -> Leader:
    url = reverse(route, args=[row.id]) if row.has_page else ""
    return Leader(place_text(row.place, shared=row.shared), row.name, url, row.wins, row.losses)
