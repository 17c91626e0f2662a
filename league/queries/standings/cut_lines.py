"""Where a table of standings is cut: under the last of those who go on to each later stage."""

from collections import defaultdict
from collections.abc import Collection

from league.models import Event, Stage
from league.queries.standings.qualifiers import find_cut
from league.queries.standings.tables import Standings, StandingsRow, StandingsTable


def cut_lines(event: Event, built: Standings) -> dict[tuple[int, int | None], dict[int, str]]:
    """For each stage and pool, where its lines lead, by the entrant that each goes under."""
    lines: defaultdict[tuple[int, int | None], dict[int, str]] = defaultdict(dict)
    for stage in event.stages.exclude(source=None) if built.has_cuts else ():
        drawn = set(stage.entries.values_list("entrant", flat=True))
        going_on = drawn or find_cut(stage, built).entrants
        for table in built.of(stage.source_id):
            # Before a game is played the order is only alphabetical, and a line would look like news.
            rows = [row for row in table.rows if row.entrant in going_on]
            if rows and any(row.played for row in table.rows) and not _passes_over(stage, table, drawn):
                lines[table.stage, table.pool][rows[-1].entrant] = _destination(stage, rows)
    return lines


def _passes_over(stage: Stage, table: StandingsTable, drawn: Collection[int]) -> bool:
    """Whether a correction since the draw has put somebody who did not go on above somebody who did."""
    went = [row.entrant in drawn for row in table.rows if row.entrant in drawn or not row.withdrawn]
    from_the_cut = went[went.index(True) :] if stage.from_place > 1 and any(went) else went
    return from_the_cut != sorted(from_the_cut, reverse=True)


def _destination(stage: Stage, rows: Collection[StandingsRow]) -> str:
    if stage.wild_cards and stage.to_place and len(rows) > stage.to_place - stage.from_place + 1:
        return f"{stage.name}, with one of the best runners-up"
    return stage.name
