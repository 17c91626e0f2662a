"""Repairs what release 1.0.0 could store: line-ups that never played, and names that give a member away."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone

from league.models.formats import Format
from league.names import gives_away, initials, name_key

# Gives the rows of a historical model by its name.
Rows = Callable[[str], Any]
PLACES = ("first_player_id", "second_player_id")


def repair(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("league", model).objects.using(schema_editor.connection.alias)

    changed = restore_lineups(rows) | mend_initials(rows) | withhold_team_names(rows)
    rows("Event").filter(pk__in=changed).update(revision=F("revision") + 1, changed_at=timezone.now())


def restore_lineups(rows: Rows) -> set[int]:
    """Where an entrant lists somebody who never sat for it, list whoever sat in that place most."""
    sat: defaultdict[int, tuple[Counter[int], Counter[int]]]
    sat = defaultdict(lambda: (Counter(), Counter()))
    seats = rows("Seat").filter(
        side__match__round__status="published", side__match__table__isnull=False, player__isnull=False
    )
    for entrant, position, player in seats.order_by("pk").values_list("entrant", "position", "player"):
        sat[entrant][position // 2][player] += 1
    changed = set()
    for entrant in list(rows("Entrant").filter(team__isnull=False)):
        places = sat[entrant.pk]
        listed = [getattr(entrant, field) for field in PLACES]
        lineup = list(listed)
        for at, sitters in enumerate(places):
            if not any(lineup[at] in place for place in places):
                others = (player for player, _ in sitters.most_common() if player != lineup[1 - at])
                lineup[at] = next(others, lineup[at])
        if lineup != listed and not has_rounds_to_draw(rows, entrant.event_id):
            rows("Entrant").filter(pk=entrant.pk).update(**dict(zip(PLACES, lineup, strict=True)))
            changed.add(entrant.event_id)
    return changed


def has_rounds_to_draw(rows: Rows, event: int) -> bool:
    """Whether an event is between rounds, so that a new partner may be waiting for a first seat."""
    lately = timezone.now().date() - datetime.timedelta(days=21)
    for stage in rows("Stage").filter(event=event).select_related("event"):
        last = rows("Round").filter(stage=stage, status="published").order_by("number").last()
        traits = Format(stage.format).traits
        if last is None:
            return True
        if traits.usual_rounds:
            due = stage.round_count or traits.usual_rounds(rows("StageEntry").filter(stage=stage).count())
            if last.number < due:
                return True
        elif traits.by_hand:
            open_ended = not stage.round_count and (last.date or stage.event.date) >= lately
            if open_ended or last.number < (stage.round_count or 0):
                return True
    return False


def mend_initials(rows: Rows) -> set[int]:
    """Make initials of letters, where a name begins a word with a quotation mark or the like."""
    mended = False
    for player in list(rows("Player").filter(shown_as="initials")):
        letters = initials(player.name)
        if letters and player.public_name not in (letters, f"{letters} ({player.pk})"):
            taken = rows("Player").filter(public_name=letters).exists()
            name = f"{letters} ({player.pk})" if taken else letters
            mended = rows("Player").filter(pk=player.pk).update(public_name=name)
    if not mended:
        return set()
    for team in list(
        rows("Team").filter(named_for_players=True).select_related("first_player", "second_player")
    ):
        name = f"{team.first_player.public_name} & {team.second_player.public_name}"
        rows("Team").filter(pk=team.pk).update(name=name, key=name_key(name))
    return set(rows("Event").values_list("pk", flat=True))


def withhold_team_names(rows: Rows) -> set[int]:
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
    dependencies = [("league", "0007_withheld_team_names")]

    operations = [migrations.RunPython(repair, migrations.RunPython.noop)]
