"""Ties that no criterion separates."""

from collections.abc import Sequence

from league.basis import require_current
from league.errors import Refused
from league.models import Account, Entrant, Stage, TieRuling
from league.queries.rounds.bases import tie_facts
from league.queries.standings.event import count_standings
from league.services.locks import changing
from league.services.permissions import require_director
from league.services.validation import save_valid


def settle_tie(
    by: Account, stage: Stage, order: Sequence[Entrant], *, method: str, basis: str = ""
) -> TieRuling:
    """Record the order, best first, of everyone who shares a place."""
    require_director(by, "settle ties")
    ids = [entrant.pk for entrant in order]
    if len(set(ids)) != len(ids):
        raise Refused("Give each of them one place.", field="entrants")
    with changing(stage.event):
        tables = [table for table in count_standings(stage.event).tables if table.stage == stage.pk]
        ties = (tie for table in tables for tie in table.ties)
        if not (tie := next((tie for tie in ties if set(ids) == {row.entrant for row in tie}), None)):
            raise Refused(
                "List exactly those who share a place. These do not, or not alone.", field="entrants"
            )
        message = "These are now tied for another place, so nothing was recorded. Look again."
        require_current(basis, tie_facts(tie), message)
        return save_valid(TieRuling(stage=stage, entrants=ids, method=method, made_by=by))


def undo_tie_ruling(by: Account, ruling: TieRuling) -> None:
    require_director(by, "undo a ruling")
    with changing(ruling.stage.event):
        ruling.delete()
