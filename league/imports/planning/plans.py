"""What an import would do, row by row."""

from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256

from league.imports.planning.event_draft import EventDraft
from league.imports.planning.names import Directory
from league.models import ImportRow

Fate = ImportRow.Fate


@dataclass
class ImportPlan:
    names: Directory
    rows: list[ImportRow] = field(default_factory=list)
    drafts: list[EventDraft] = field(default_factory=list)
    calendar: object = None  # The club's events as they were when it was made, if it depends on them.
    stopped: bool = False  # There were so many faults that the rest went unchecked.

    def counts(self) -> dict[str, int]:
        fates = Counter(row.fate for row in self.rows)
        return {
            **{fate: fates[fate] for fate in Fate.values},
            "warned": sum(bool(row.warnings) for row in self.rows),
            "events": sum(draft.event.pk is None for draft in self.drafts),
            "players": len(self.names.new_players),
            "teams": len(self.names.new_pairs),
        }

    def digest(self) -> str:
        told = [(row.line, str(row.fate), row.subject, row.where, row.notes) for row in self.rows]
        return sha256(ascii(told).encode()).hexdigest()
