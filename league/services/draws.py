"""A draw's life: requested, built by a task, previewed, and then published or discarded."""

import secrets
from datetime import timedelta

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from league import jobs
from league.errors import Refused
from league.models import Account, Draw, Event, Outcome, Round, SheetVersion, Stage, StageEntry
from league.pairing import Impossible
from league.queries.events import open_draws
from league.services.access import require_director
from league.services.planning import plan_draw
from league.services.revisions import changing
from league.services.seating import describe_draw, store_plan

# How long a draw may go without a sign of life before the web process builds it itself.
UNCLAIMED = timedelta(seconds=2)
ABANDONED = timedelta(seconds=10)


def request_draw(
    by: Account, stage: Stage, *, first_round: int | None = None, seed: int | None = None
) -> Draw:
    """Draw the stage's next rounds, or with `first_round` redraw from there on."""
    require_director(by, "draw rounds")
    with changing(stage.event):
        published = stage.rounds.filter(status=Round.Status.PUBLISHED)
        following = (published.aggregate(last=Max("number"))["last"] or 0) + 1
        first_round = first_round or following
        if first_round > following:
            raise Refused(
                f"Round {following} has to be drawn before round {first_round}.", field="first_round"
            )
        _refuse_if_played(stage, first_round)
        _discard(open_draws(stage.event).filter(stage=stage))
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        draw = Draw.objects.create(stage=stage, first_round=first_round, seed=seed)
        jobs.start("league.build_draw", draw.pk)
    return draw


def build_draw(draw_id: int, *, builder: str) -> None:
    """Safe to run twice, even at the same moment: the first to finish stores its rounds."""
    this = Draw.objects.filter(pk=draw_id)
    free = Q(status=Draw.Status.WAITING) | _abandoned()
    if not this.filter(free).update(status=Draw.Status.BUILDING, touched_at=timezone.now()):
        return
    draw = this.select_related("stage__event").get()
    building = this.filter(status=Draw.Status.BUILDING)

    def report(fraction: float) -> None:
        if (percent := int(fraction * 100)) >= draw.progress + 10:
            draw.progress = percent
            building.update(progress=percent, touched_at=timezone.now())

    try:
        plan = plan_draw(draw, report)
    except (Impossible, Refused) as error:
        with changing(draw.stage.event):
            building.update(status=Draw.Status.FAILED, notes=[str(error)], built_by=builder)
        return
    notes = describe_draw(draw, plan.seatings)
    with changing(draw.stage.event):
        done = {"progress": 100, "notes": notes, "field": plan.field, "built_by": builder}
        if building.update(status=Draw.Status.READY, **done):
            store_plan(draw, plan)


def rescue_draws(draws: QuerySet[Draw]) -> None:
    """Build here any of these that no worker took, or whose worker died."""
    unclaimed = Q(status=Draw.Status.WAITING, touched_at__lt=timezone.now() - UNCLAIMED)
    for pk in draws.filter(unclaimed | _abandoned()).values_list("pk", flat=True):
        jobs.start_here("league.build_draw", pk)


def publish_draw(by: Account, draw: Draw) -> Draw:
    require_director(by, "publish rounds")
    stage = draw.stage
    with changing(stage.event):
        draw.refresh_from_db()
        if draw.status == Draw.Status.PUBLISHED:
            return draw
        if draw.status != Draw.Status.READY:
            why = "is still being built" if draw.unbuilt else "is out of date or failed. Draw again"
            raise Refused(f"This draw {why}.")
        _refuse_if_played(stage, draw.first_round)
        replaced = stage.rounds.filter(status=Round.Status.PUBLISHED, number__gte=draw.first_round)
        replaced.filter(matches__games__versions__isnull=False).update(status=Round.Status.SET_ASIDE)
        replaced.delete()
        draw.rounds.update(status=Round.Status.PUBLISHED)
        _enter_field(draw)
        draw.status = Draw.Status.PUBLISHED
        draw.save(update_fields=["status"])
    return draw


def discard_draw(by: Account, draw: Draw) -> None:
    require_director(by, "discard draws")
    with changing(draw.stage.event):
        draw.refresh_from_db()
        if draw.status == Draw.Status.PUBLISHED:
            raise Refused("This draw is published. Redraw its rounds instead.")
        _discard(Draw.objects.filter(pk=draw.pk))


def discard_open_draws(event: Event) -> None:
    """For a change that a draw not yet published would have missed."""
    _discard(open_draws(event))


def _discard(draws: QuerySet[Draw]) -> None:
    if ids := list(draws.values_list("pk", flat=True)):
        Round.objects.filter(draw__in=ids, status=Round.Status.PREVIEW).delete()
        Draw.objects.filter(pk__in=ids).update(status=Draw.Status.DISCARDED)


def _abandoned() -> Q:
    return Q(status=Draw.Status.BUILDING, touched_at__lt=timezone.now() - ABANDONED)


def _refuse_if_played(stage: Stage, first_round: int) -> None:
    sheets = SheetVersion.objects.filter(
        game__match__round__stage=stage,
        game__match__round__status=Round.Status.PUBLISHED,
        game__match__round__number__gte=first_round,
    ).exclude(Q(status=SheetVersion.Status.REPLACED) | Q(outcome=Outcome.NOT_PLAYED))
    if last := sheets.aggregate(last=Max("game__match__round__number"))["last"]:
        raise Refused(
            f"Round {last} already has results, so it cannot be redrawn. "
            f"Redraw from round {last + 1}, or clear those results first.",
            field="first_round",
        )


def _enter_field(draw: Draw) -> None:
    if draw.first_round == 1:
        draw.stage.entries.all().delete()
    StageEntry.objects.bulk_create(
        (
            StageEntry(stage=draw.stage, entrant_id=entrant, pool=pool, seed=seed)
            for seed, (entrant, pool) in enumerate(draw.field, 1)
        ),
        ignore_conflicts=True,
    )
