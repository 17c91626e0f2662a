"""One hand of a counted sheet, and whether a replay agrees with it."""

from dataclasses import dataclass

from league.models import Match, Replay, SheetVersion
from league.queries.rounds.cards import MatchCard, match_card
from league.queries.sheets.inputs import SheetInput, check_input, counted_versions
from scoring import DrawVerdict, Finding, Line, Rules, Severity, Verdict, compare_replay, referee


@dataclass(frozen=True)
class Review:
    verdict: Verdict | DrawVerdict
    findings: tuple[Finding, ...]

    @property
    def agrees(self) -> bool:
        return not any(finding.is_error for finding in self.findings)


@dataclass(frozen=True)
class SheetHand:
    card: MatchCard
    game: int
    number: int
    rules: Rules
    version: SheetVersion | None
    line: Line | None  # None when no counted sheet has this hand.
    replay: Replay | None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.card.seats)

    def compare(self, verdict: Verdict | DrawVerdict) -> Review:
        if self.line is None:
            message = f"This game has no counted sheet with a hand {self.number}."
            return Review(verdict, (Finding(Severity.ERROR, "replay", self.number, None, message),))
        return Review(verdict, compare_replay(verdict, self.line, self.rules, self.number))

    def review(self, record: object) -> Review:
        """Check a replay against the sheet. It is never stored, since the sheet and rules can change."""
        return self.compare(referee(record, self.rules, self.names))


def sheet_hand(match: Match, game: int, number: int) -> SheetHand:
    card = match_card(match.pk)
    rules = card.match.round.stage.event.rules
    version = counted_versions().filter(game__match=match, game__number=game).first()
    lines = check_input(card, SheetInput.of(version), rules, game=game).lines if version else ()
    replay = Replay.objects.filter(game__match=match, game__number=game, hand=number).first()
    line = lines[number - 1] if 1 <= number <= len(lines) else None
    return SheetHand(card, game, number, rules, version, line, replay)
