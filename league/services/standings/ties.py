"""Ties that no criterion separates."""

from collections.abc import Sequence

from league.errors import Refused
from league.models import Account, Entrant, Stage, TieRuling
from league.queries.standings.event import count_standings
from league.services.locks import changing
from league.services.permissions import require_director
from league.services.validation import save_valid


def settle_tie(by: Account, stage: Stage, order: Sequence[Entrant], *, method: str) -> TieRuling:
    """Record the order, best first, of everyone who shares a place."""
    require_director(by, "settle ties")
    ids = [entrant.pk for entrant in order]
    if len(set(ids)) != len(ids):
        raise Refused("Give each of them one place.", field="entrants")
    with changing(stage.event):
        tables = [table for table in count_standings(stage.event).tables if table.stage == stage.pk]
        if not any(set(ids) == {row.entrant for row in tie} for table in tables for tie in table.ties):
            raise Refused(
                "List exactly those who share a place. These do not, or not alone.", field="entrants"
            )
        return save_valid(TieRuling(stage=stage, entrants=ids, method=method, made_by=by))


def undo_tie_ruling(by: Account, ruling: TieRuling) -> None:
    require_director(by, "undo a ruling")
    with changing(ruling.stage.event):
        ruling.delete()
