"""Time the pages of seasons and players on ten years of a club: python benchmarks/seasons.py

It fills a scratch SQLite database with 500 nights of 16 teams, 20,000 games and 200,000 hands.
"""

import datetime
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from timeit import repeat

import django

NIGHTS, TEAMS, CAME, ROUNDS, HANDS = 500, 30, 16, 5, 10
LAST_NIGHT = datetime.date(2025, 7, 29)


def fill(nights: int = NIGHTS, team_count: int = TEAMS, seed: int = 1) -> None:
    """Straight into the tables, since checking every sheet would take minutes."""
    from league import models as m
    from scoring import PRESETS

    random = Random(seed)
    people = [
        m.Player(name=f"P{n}", key=f"p{n}", public_name=f"Sample player {n}") for n in range(2 * team_count)
    ]
    m.Player.objects.bulk_create(people)
    teams = m.Team.objects.bulk_create(
        m.Team(name=f"Sample team {n}", key=f"t{n}") for n in range(team_count)
    )
    seasons = m.Season.objects.bulk_create(
        m.Season(name=f"Year {n}", slug=f"year-{n}", published=True, best_nights=30) for n in range(10)
    )
    for night in range(nights):
        event = m.Event.objects.create(
            name="Sample night",
            slug=f"night-{night}",
            date=LAST_NIGHT - datetime.timedelta(weeks=nights - 1 - night),
            time=datetime.time(19),
            published=True,
            rules_settings=PRESETS["straight"].settings(),
        )
        event.seasons.add(seasons[night * len(seasons) // nights])
        stage = m.Stage.objects.create(event=event, number=1)
        lineups = iter(random.sample(people, 2 * CAME))
        entrants = m.Entrant.objects.bulk_create(
            m.Entrant(event=event, team=team, first_player=next(lineups), second_player=next(lineups))
            for team in random.sample(teams, CAME)
        )
        m.StageEntry.objects.bulk_create(
            m.StageEntry(stage=stage, entrant=entrant, seed=seed) for seed, entrant in enumerate(entrants, 1)
        )
        rounds = m.Round.objects.bulk_create(
            m.Round(stage=stage, number=number + 1, status="published") for number in range(ROUNDS)
        )
        matches = m.Match.objects.bulk_create(
            m.Match(round=round_, table=table + 1, outcome="played", winner=0, results=[[[7, 3], 0]])
            for round_ in rounds
            for table in range(CAME // 2)
        )
        sides = m.Side.objects.bulk_create(m.Side(match=one, index=n) for one in matches for n in (0, 1))
        seated = [entrant for _ in rounds for entrant in random.sample(entrants, CAME)]
        m.Seat.objects.bulk_create(
            m.Seat(side=side, position=side.index + 2 * place, entrant=entrant, player_id=player)
            for side, entrant in zip(sides, seated, strict=True)
            for place, player in enumerate(entrant.lineup)
        )
        games = m.Game.objects.bulk_create(m.Game(match=match, number=1) for match in matches)
        sheets = m.SheetVersion.objects.bulk_create(
            m.SheetVersion(game=game, number=1, status="counted", outcome="played", score=[7, 3], winner=0)
            for game in games
        )
        m.Hand.objects.bulk_create(
            m.Hand(
                version=sheet,
                number=number + 1,
                cells={},
                running=[],
                bidder=seat,
                bidding_side=seat % 2,
                bid_value=random.randint(30, 36),
                trump=str(random.randrange(7)),
                made=random.random() < 0.7,
            )
            for sheet in sheets
            for number, seat in enumerate(random.choices(range(4), k=HANDS))
        )


def report(label: str, work: Callable[[], object], times: int = 5) -> None:
    seconds = median(repeat(work, timer=process_time, number=1, repeat=times))
    print(f"{label:<48}{seconds * 1000:>7.0f} ms")


def measure() -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from league.models import Event
    from league.services.locks import raise_revisions
    from league.services.standings.ratings import ensure_ratings
    from league.services.standings.storing import store_standings

    def get(path: str, *, after_a_result: bool = False) -> None:
        if after_a_result:
            raise_revisions(Event.objects.filter(slug=f"night-{NIGHTS - 1}"))
        if (status := Client().get(path).status_code) != 200:
            raise SystemExit(f"{path} answered {status}.")

    for event in Event.objects.all():
        store_standings(event, builder="web")
    report("Rebuilding the ratings", ensure_ratings, times=1)
    get("/players/")
    report("The first player's page after a start", partial(get, "/players/1/"), times=1)
    for path in (
        "/players/1/",
        "/teams/1/",
        "/records/",
        "/bidding/",
        "/champions/",
        "/seasons/year-9/",
        "/calendar.ics",
    ):
        report(f"{path}, after a new result", partial(get, path, after_a_result=True), times=3)
        report(f"{path}, with none", partial(get, path))
        with CaptureQueriesContext(connection) as queries:
            get(path)
        print(f"{len(queries)} queries")


@contextmanager
def scratch_site() -> Iterator[Path]:
    """Start Django on a new data folder, with no tables yet."""
    from django.db import connection

    with TemporaryDirectory() as scratch:
        os.environ.update(SEVENMARKS_DATA_DIR=scratch, DJANGO_SETTINGS_MODULE="league.settings")
        for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SEVENMARKS_URL", "SEVENMARKS_DEMO"):
            os.environ.pop(name, None)
        django.setup()
        yield Path(scratch)
        connection.close()


def main(measure: Callable[[], None] = measure) -> None:
    from django.core.management import call_command
    from django.db import transaction

    with scratch_site():
        call_command("migrate", verbosity=0)
        with transaction.atomic():
            fill()
        measure()


if __name__ == "__main__":
    main()
