from celery import Task

from league.celery import app
from league.models import Event
from league.queries.standings import standings
from league.services import draws


def _builder(task: Task) -> str:
    return "web" if task.request.called_directly else "worker"


@app.task(name="league.build_draw", bind=True)
def build_draw(task: Task, draw_id: int) -> None:
    draws.build_draw(draw_id, builder=_builder(task))


@app.task(name="league.build_standings", bind=True)
def build_standings(task: Task, event_id: int) -> None:
    if event := Event.objects.select_related("stored_standings").filter(pk=event_id).first():
        standings(event, builder=_builder(task))
