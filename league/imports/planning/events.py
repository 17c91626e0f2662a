"""Which event a file's games belong to, and the settings of one that the file creates."""

import datetime
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError

from league.errors import Refused
from league.imports.planning.filed_game import FiledGame
from league.imports.planning.names import key_of
from league.models import Event, Import, Match, Outcome, Round, Season
from league.queries.club.rule_sets import CUSTOM
from league.ranking import read_order
from league.services.events.events import named_rules
from scoring import PRESETS, Rules, RulesError

USUAL_NAME = "Club night"


def calendar_state() -> object:
    """A snapshot of the events, which differs once one has been added, renamed or moved."""
    return list(Event.objects.values_list("pk", "name", "date"))


class EventFinder:
    """Finds an event by its name and a date on which it is played."""

    def __init__(self, upload: Import) -> None:
        self._upload = upload
        self._events = Event.objects.in_bulk()
        self._seasons = {key_of(season.name): season for season in Season.objects.all()}
        self._on: defaultdict[datetime.date | None, set[int]] = defaultdict(set)
        for pk, date in (
            *((event.pk, event.date) for event in self._events.values()),
            *Round.objects.exclude(date=None).values_list("stage__event", "date"),
            *Match.objects.exclude(date=None).values_list("round__stage__event", "date"),
        ):
            self._on[date].add(pk)

    def find(self, name: str, date: datetime.date | None) -> Event | None:
        if self._upload.event_id:
            return self._events[self._upload.event_id]
        if date is None:
            raise Refused("The date is empty. Fill it in, or choose the event that the file is for.")
        that_day = [self._events[pk] for pk in self._on[date] if pk in self._events]
        found = [event for event in that_day if key_of(event.name) == key_of(name or USUAL_NAME)]
        found = [event for event in found if event.date == date] or found or ([] if name else that_day)
        if len(found) > 1:
            raise Refused(f"The club has {len(found)} such events on {date}. Choose which the file is for.")
        return found[0] if found else None

    def new_event(self, games: Sequence[FiledGame]) -> Event:
        """An unsaved event, with each setting from the first row that gives it."""
        setups = [game.setup for game in games]
        rules_name, rules = _read_rules(_first(one.rules for one in setups) or self._upload.rules_name)
        of_teams = not rules.is_draw_game and any(any(game.teams) for game in games)
        event = Event(
            name=games[0].event or USUAL_NAME,
            date=games[0].date or datetime.date.min,
            season=self._seasons.get(key_of(_first(one.season for one in setups))),
            published=self._upload.published,
            ranks=Event.Ranks.TEAMS if of_teams else Event.Ranks.PLAYERS,
            rules_name=rules_name,
            rules_settings=rules.settings(),
            cap=next((one.cap for one in setups if one.cap), None),
        )
        if bye := _score_of(Outcome.BYE, games):
            event.bye_for, event.bye_against = max(bye), min(bye) if len(bye) > 1 else 0
        if (forfeit := _score_of(Outcome.FORFEIT, games)) and max(forfeit):
            event.forfeit_for, event.forfeit_against = max(forfeit), min(forfeit)
        try:
            if order := _first(one.order for one in setups):
                event.order = [one.value for one in read_order(re.findall(r"[^,;\s]+", order))]
            event.clean_fields(exclude=["slug", "season"])
        except ValueError as error:
            raise Refused(str(error)) from None
        except ValidationError as error:
            name, messages = next(iter(error.message_dict.items()))
            raise Refused(f"The event’s {name}: {messages[0]}") from None
        return event


def _first(texts: Iterable[str]) -> str:
    return next(filter(None, texts), "")


def _score_of(ending: Outcome, games: Sequence[FiledGame]) -> tuple[int, ...] | None:
    return next((game.final for game in games if game.ending == ending and game.final), None)


def _read_rules(cell: str) -> tuple[str, Rules]:
    if "=" not in cell:
        name = cell.lower() if cell.lower() in PRESETS else cell
        return name, named_rules(name)
    settings = {
        name: json.loads(value) if re.fullmatch(r"true|false|[1-9][0-9]{0,5}", value) else value
        for name, value in re.findall(r"(\w+) ?= ?([^;,\s]*)", cell[:2000].lower())
    }
    try:
        return CUSTOM, Rules.from_settings(settings)
    except RulesError as error:
        raise Refused(f"In the rules column: {error.message}") from None
