"""A director's rulings that an export carries beside its games."""

from league.errors import Refused
from league.files.tables.stage_cells import read_list_cell
from league.imports.planning.event_draft import EventDraft
from league.imports.planning.filed_game import FiledGame
from league.imports.planning.names import Directory, Member, Pair, PlayerDraft, key_of
from league.imports.planning.plans import Fate
from league.models import ImportRow, Stage, TieRuling

_METHODS = {key_of(method.label): method for method in TieRuling.Method}


def take_rulings(game: FiledGame, stage: Stage, draft: EventDraft, names: Directory, row: ImportRow) -> None:
    """Add to the draft each ruling in a row that its stage lacks. Call once everyone is entered."""
    for method, *order in read_list_cell(game.setup.tie_rulings):
        members = [_entered(name, draft, names) for name in order]
        if key_of(method) not in _METHODS or len(set(members)) < max(2, len(members)):
            raise Refused("A tie ruling is “one hand” or “a domino draw”, then each name once, best first.")
        ids = [draft.entrants[member].pk for member in members]
        if not (stage.pk and any(ruling.entrants == ids for ruling in stage.tie_rulings.all())):
            draft.rulings.append((TieRuling(stage=stage, method=_METHODS[key_of(method)]), members))
            _note(row, f"A tie is settled by {key_of(method)}: {', '.join(map(str, members))}.")


def _entered(name: str, draft: EventDraft, names: Directory) -> Member:
    kind = Pair.kind if draft.event.of_teams else PlayerDraft.kind
    if (member := names.known(kind, name)) is None or member not in draft.entrants:
        raise Refused(f"A ruling names “{name[:60]}”, who is in no game of this event.")
    return member


def _note(row: ImportRow, note: str) -> None:
    row.notes.append(note)
    row.fate = Fate.CORRECTION if row.fate == Fate.UNCHANGED else row.fate
