"""Where an event has got to, and the obvious thing to do next."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef
from django.urls import reverse

from league.models import Event, Match, Outcome, Round
from league.queries.cards import RoundCard, round_cards
from league.queries.events import open_draws, published_rounds


@dataclass(frozen=True)
class Step:
    label: str
    url: str
    post: bool = False
    for_director: bool = True


def current_rounds(event: Event) -> list[RoundCard]:
    """Each stage's first round with a result still to come. When there is none, the last round played."""
    unplayed = Match.objects.filter(round=OuterRef("pk"), outcome=Outcome.NOT_PLAYED)
    rounds = list(published_rounds(event).annotate(open=Exists(unplayed)))
    current: dict[int, Round] = {}
    for round_ in rounds:
        if round_.open:
            current.setdefault(round_.stage_id, round_)
    return round_cards(current.values() or rounds[-1:])


def next_step(event: Event) -> Step:
    if draw := open_draws(event).first():
        return Step("Look at the draw", reverse("draw", args=[event.slug, draw.pk]))
    rounds = current_rounds(event)
    for card in (card for round_ in rounds for card in round_.tables if card.due):
        sheet = reverse("sheet", args=[event.slug, card.match.pk, card.next_game])
        return Step(f"Enter table {card.match.table}’s sheet", sheet, for_director=False)
    if rounds:
        return Step("See the final standings", reverse("standings", args=[event.slug]), for_director=False)
    stage = event.stages.first()
    if stage and event.entrants.exists():
        return Step("Draw round 1", reverse("request-draw", args=[event.slug, stage.pk]), post=True)
    return Step("Enter who came", reverse("entrants", args=[event.slug]))
