"""Keeping the ratings up with the results. Saving a sheet does none of this work."""

import datetime
from time import monotonic

from django.db import transaction
from django.utils import timezone

from league import jobs
from league.models import Player, Rating
from league.models.seasons import RatingsBuild
from league.queries.standings.ratings import rated_games, results_edition
from league.ranking.ratings import rate

# A build is followed by a rest this many times as long, so a long history is not replayed for every sheet.
REST = 50


def ensure_ratings() -> None:
    edition = results_edition()
    if RatingsBuild.objects.filter(edition=edition).exists():
        return
    started = monotonic()
    strengths = rate(rated_games())
    timing = {"built_at": timezone.now(), "took": datetime.timedelta(seconds=monotonic() - started)}
    with transaction.atomic():
        last, _ = RatingsBuild.objects.select_for_update().get_or_create(pk=1, defaults=timing)
        if last.edition == results_edition():
            return  # Another process has been quicker, perhaps with later results.
        Rating.objects.all().delete()
        Rating.objects.bulk_create(
            Rating(player_id=player, **strengths[player]._asdict())
            for player in Player.objects.values_list("pk", flat=True)
            if player in strengths
        )
        RatingsBuild.objects.update(edition=edition, **timing)


def rebuild_when_rested() -> None:
    if _rested(RatingsBuild.objects.first()):
        ensure_ratings()


def ask_for_ratings() -> bool:
    """Start a rebuild of the ratings if one is due, without waiting. True while they are behind."""
    build = RatingsBuild.objects.first()
    if build and build.edition == results_edition():
        return False
    if _rested(build):
        jobs.start("league.rebuild_ratings")
    return True


def _rested(build: RatingsBuild | None) -> bool:
    # Bounded on both sides, since a laptop's clock can be put back.
    return build is None or not build.built_at <= timezone.now() < build.built_at + REST * build.took
