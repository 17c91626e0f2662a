"""Where a table of standings is cut: under the last of those who would go on to each later stage."""

from collections import defaultdict

from league.models import Event
from league.queries.standings.event import Standings
from league.queries.standings.qualifiers import find_cut


def cut_lines(event: Event, built: Standings) -> dict[tuple[int, int | None], dict[int, str]]:
    """For each stage and pool, the later stage's name by the entrant that its line goes under."""
    lines: defaultdict[tuple[int, int | None], dict[int, str]] = defaultdict(dict)
    for stage in event.stages.exclude(source=None) if built.has_cuts else ():
        going_on = find_cut(stage, built).entrants
        for table in built.of(stage.source_id):
            # Before a game is played the order is only alphabetical, and a line would look like news.
            rows = [row for row in table.rows if row.entrant in going_on]
            if rows and any(row.played for row in table.rows):
                lines[table.stage, table.pool][rows[-1].entrant] = stage.name
    return lines
