"""A day that lasts for as long as people stay. Its first stage is drawn one round at a time."""

from league.basis import Facts
from league.models import Event, Round, Stage


def is_open_ended(stage: Stage) -> bool:
    return stage.number == 1 and stage.event.open_ended


def day_facts(event: Event) -> Facts:
    """What drawing the next game, or finishing, is based on: the rounds so far, and whether it is over."""
    rounds = Round.objects.published().filter(stage__event=event)
    return {"rounds": list(rounds.values_list("pk", "draw__seed")), "finished": event.finished_at}
