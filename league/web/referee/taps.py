"""What the referee's pages are made of: things to tap, tricks to look at, and the frame around them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.queries.club.rule_sets import rule_sets
from league.queries.visibility import visible_events
from league.web.club.rules_param import AskedRules
from scoring import DOMINOES, Domino, Rules, Trump

HIGHEST_FIRST = DOMINOES[::-1]
_RECENT_EVENTS = 5


@dataclass(frozen=True)
class Tap:
    """Something to tap. `key` is the same from page to page, so that focus and quick taps find it again."""

    key: str
    label: str
    address: str = ""  # Empty when it cannot be tapped.
    domino: Domino | None = None
    suit: str = ""
    badge: str = ""
    chosen: bool = False
    dim: bool = False


class Laid(NamedTuple):
    label: str
    domino: Domino | None = None
    wins: bool = False


def address(*parts: Mapping[str, str]) -> str:
    query = {name: text for part in parts for name, text in part.items() if text}
    return f"?{urlencode(query, safe='/')}"


def words(things: Iterable[object]) -> str:
    return " ".join(map(str, things))


def places(labels: Sequence[str], dominoes: Sequence[Domino], winner: int | None = None) -> list[Laid]:
    laid = enumerate(zip_longest(labels, dominoes))
    return [Laid(label, domino, index == winner) for index, (label, domino) in laid]


def trump_taps(rules: Rules, link: Callable[[Trump], str]) -> list[Tap]:
    return [
        Tap(
            f"trump-{str(trump).replace('/', '-')}",
            trump.spoken.replace(" with ", ", "),
            link(trump),
            suit=trump.name if trump.name.isdigit() else "",
        )
        for trump in rules.trumps()
    ]


def referee_page(request: HttpRequest, template: str, asked: AskedRules, **context: Any) -> HttpResponse:
    """Render a referee's page, offering the other rules for the same game with what was tapped so far."""
    told = {name: text for name, text in request.GET.dict().items() if name not in ("rules", "event")}
    events = visible_events(request.user)[:_RECENT_EVENTS]
    choices = [
        *((one.title, one.rules, {"rules": one.name}) for one in rule_sets()),
        *(
            (f"{event}, {event.date:%b} {event.date.day}", event.rules, {"event": event.slug})
            for event in events
        ),
    ]
    other_rules = [
        (title, address(query, told if rules.is_draw_game == asked.rules.is_draw_game else {}))
        for title, rules, query in choices
    ]
    frame = {"asked": asked, "afresh": address(asked.query), "other_rules": other_rules}
    return render(request, template, {**frame, **context})
