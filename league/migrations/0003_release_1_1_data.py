"""Brings a club's data from release 1.0.0 to 1.1.0.

It stands apart from the schema, since PostgreSQL alters no table whose rows changed in the same transaction.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F
from django.utils import timezone

from league.names import gives_away, initials, name_key

# Gives the rows of a historical model by its name.
Rows = Callable[[str], Any]

PLACES = ("first_player_id", "second_player_id")
TOURNAMENT_FORMATS = ("pools", "swiss", "single_elimination", "double_elimination")


def upgrade(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("league", model).objects.using(schema_editor.connection.alias)

    repair(rows)
    infer_kinds(rows)
    rows("Season").update(counts="games")  # They counted each game, and keep their figures.


def infer_kinds(rows: Rows) -> None:
    """An event over several days is a league, and one with pools, Swiss rounds or a bracket a tournament."""
    events, stages = rows("Event"), rows("Stage")
    tournaments = stages.filter(format__in=TOURNAMENT_FORMATS).values("event")
    events.filter(pk__in=tournaments).update(kind="tournament")
    events.filter(pk__in=stages.exclude(days_between_rounds=None).values("event")).update(kind="league")
    # A tournament may run into a second or third day.
    third_day = F("stage__event__date") + datetime.timedelta(days=2)
    later = rows("Round").filter(status="published", date__gt=third_day)
    events.filter(pk__in=later.values("stage__event")).update(kind="league")


def repair(rows: Rows) -> None:
    """Correct lineups that never played and names that give a member away. Each step lists its events."""
    changed = restore_lineups(rows) | correct_initials(rows) | withhold_team_names(rows)
    rows("Event").filter(pk__in=changed).update(revision=F("revision") + 1, changed_at=timezone.now())


def restore_lineups(rows: Rows) -> set[int]:
    """Where an entrant lists somebody who never sat for it, list whoever sat in that place most."""
    sat: defaultdict[int, list[Counter[int]]] = defaultdict(lambda: [Counter(), Counter()])
    seats = rows("Seat").filter(
        side__match__round__status="published", side__match__table__isnull=False, player__isnull=False
    )
    for entrant, position, player in seats.order_by("pk").values_list("entrant", "position", "player"):
        sat[entrant][position // 2][player] += 1
    changed = set()
    for entrant in list(rows("Entrant").filter(team__isnull=False)):
        listed = [getattr(entrant, field) for field in PLACES]
        lineup = as_seated(listed, sat[entrant.pk])
        if lineup != listed and not has_rounds_to_draw(rows, entrant.event_id):
            rows("Entrant").filter(pk=entrant.pk).update(**dict(zip(PLACES, lineup, strict=True)))
            changed.add(entrant.event_id)
    return changed


def as_seated(listed: list[int], places: list[Counter[int]]) -> list[int]:
    """A lineup in which anybody who sat in neither place gives way to whoever sat in theirs most."""
    lineup = list(listed)
    for at, sitters in enumerate(places):
        if not any(lineup[at] in place for place in places):
            others = (player for player, _ in sitters.most_common() if player != lineup[1 - at])
            lineup[at] = next(others, lineup[at])
    return lineup


def has_rounds_to_draw(rows: Rows, event: int) -> bool:
    """Whether an event is between rounds, so that a new partner may be waiting for a first seat."""
    lately = timezone.now().date() - datetime.timedelta(days=21)
    for stage in rows("Stage").filter(event=event).select_related("event"):
        last = rows("Round").filter(stage=stage, status="published").order_by("number").last()
        if last is None or last.number < rounds_due(rows, stage):
            return True
        if stage.format == "by_hand" and not stage.round_count and (last.date or stage.event.date) >= lately:
            return True
    return False


def rounds_due(rows: Rows, stage: Any) -> int:
    """How many rounds release 1.0.0 gave a stage that is drawn a round at a time. Any other has 0."""
    field = rows("StageEntry").filter(stage=stage).count()
    usual = {"swiss": max(1, (field - 1).bit_length()), "progressive": 5, "by_hand": 0}
    return (stage.round_count or usual[stage.format]) if stage.format in usual else 0


def correct_initials(rows: Rows) -> set[int]:
    """Make initials of letters, where a name begins a word with a quotation mark or the like."""
    corrected = False
    for player in list(rows("Player").filter(shown_as="initials")):
        letters = initials(player.name)
        if letters and player.public_name not in (letters, f"{letters} ({player.pk})"):
            taken = rows("Player").filter(public_name=letters).exists()
            name = f"{letters} ({player.pk})" if taken else letters
            rows("Player").filter(pk=player.pk).update(public_name=name)
            corrected = True
    if not corrected:
        return set()
    teams = rows("Team").filter(named_for_players=True).select_related("first_player", "second_player")
    for team in list(teams):
        name = f"{team.first_player.public_name} & {team.second_player.public_name}"
        rows("Team").filter(pk=team.pk).update(name=name, key=name_key(name))
    return set(rows("Event").values_list("pk", flat=True))


def withhold_team_names(rows: Rows) -> set[int]:
    """Give a neutral name to each team whose own gives a hidden member away."""
    hidden = {
        one.pk: f"{one.name} ({one.tag})" if one.tag else one.name
        for one in rows("Player").exclude(shown_as="name")
    }
    players: defaultdict[int, set[int]] = defaultdict(set)
    for team, *lineup in (
        *rows("Team").values_list("pk", *PLACES),
        *rows("Entrant").values_list("team", *PLACES),
        *rows("Seat").filter(player__in=hidden).values_list("entrant__team", "player"),
    ):
        players[team].update(lineup)
    changed = set()
    for team in list(rows("Team").filter(named_for_players=False, withheld_name="")):
        if any(gives_away(team.name, name, theirs=pk in players[team.pk]) for pk, name in hidden.items()):
            rows("Team").filter(pk=team.pk).update(name=f"Unnamed team {team.pk}", withheld_name=team.name)
            changed.update(rows("Entrant").filter(team=team).values_list("event", flat=True))
    return changed


class Migration(migrations.Migration):
    dependencies = [("league", "0002_release_1_1_schema")]

    operations = [migrations.RunPython(upgrade, migrations.RunPython.noop)]
