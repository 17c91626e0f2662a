"""A director's tie rulings and adjustments, which an export carries beside its games."""

import re
from collections import Counter

from league.errors import Refused
from league.files.tables.stage_cells import read_list_cell
from league.imports.planning.event_draft import EventDraft
from league.imports.planning.filed_game import FiledGame
from league.imports.planning.names import Directory, Member, PlayerDraft, TeamDraft, key_of
from league.imports.planning.plans import Fate
from league.limits import MAX_REASON_LENGTH, MAX_SCORE
from league.models import Adjustment, ImportRow, Stage, TieRuling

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
    had = Counter(
        stage.adjustments.values_list("entrant", "points") if stage.pk and game.setup.adjustments else ()
    )
    for name, *rest in read_list_cell(game.setup.adjustments):
        member, (points, reason) = _entered(name, draft, names), _points_and_reason(rest)
        if stage.is_bracket or (stage.number, member) not in draft.entries:
            raise Refused(f"{member} is in no table of {stage}, so cannot be given points there.")
        if had[key := (draft.entrants[member].pk, points)]:
            had[key] -= 1
        else:
            draft.adjustments.append((Adjustment(stage=stage, points=points, reason=reason), member))
            _note(row, f"{member} is given {points:+}: {reason}")


def _points_and_reason(parts: list[str]) -> tuple[int, str]:
    points, reason = (parts[0], ", ".join(parts[1:])) if parts else ("", "")
    if not (re.fullmatch(r"[-+]?[0-9]{1,9}", points) and 0 < abs(int(points)) <= MAX_SCORE and reason):
        raise Refused(
            "An adjustment is a name, the points to add or take, and a reason, as in “Aces,-2,Late”."
        )
    return int(points), reason[:MAX_REASON_LENGTH]


def _entered(name: str, draft: EventDraft, names: Directory) -> Member:
    kind = TeamDraft.kind if draft.event.of_teams else PlayerDraft.kind
    if (member := names.taken_for(kind, name)) is None or member not in draft.entrants:
        raise Refused(f"A ruling names “{name[:60]}”, who is in no game of this event.")
    return member


def _note(row: ImportRow, note: str) -> None:
    row.notes.append(note)
    row.fate = Fate.CORRECTION if row.fate == Fate.UNCHANGED else row.fate
