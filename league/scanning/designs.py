"""What decides the look of a printed sheet, in few enough bits to be printed on it."""

from dataclasses import dataclass
from enum import IntEnum

from scoring import Rules, Scoring

ROW_COUNTS = (16, 20, 24)
_SWITCHES = ("points", "long_bids", "passes", "follow_me", "nello", "sevens", "plunge", "splash")


class Kind(IntEnum):
    HANDS = 0
    SCORE_ONLY = 1
    DRAW_GAME = 2


@dataclass(frozen=True)
class Design:
    """The traits of a sheet. Paper outlives a release, so a design's layout must never change."""

    kind: Kind
    rows: int = ROW_COUNTS[0]
    score_digits: int = 2
    points: bool = False
    long_bids: bool = False
    passes: bool = False
    follow_me: bool = False
    nello: bool = False
    sevens: bool = False
    plunge: bool = False
    splash: bool = False

    @classmethod
    def of(cls, rules: Rules, *, score_only: bool = False) -> "Design":
        if rules.is_draw_game:
            return cls(Kind.DRAW_GAME)
        points = rules.scoring is Scoring.POINTS
        digits = max(3, len(str(rules.target + 2 * rules.highest_bid))) if points else 2
        if score_only:
            return cls(Kind.SCORE_ONLY, score_digits=digits, points=points)
        # The longest game at the least that a hand scores, and a few hands that are passed out.
        longest = 2 * rules.target // 42 + 3 if points else 2 * rules.target + (6 if rules.win_by_two else 2)
        return cls(
            Kind.HANDS,
            rows=next((count for count in ROW_COUNTS if count >= longest), ROW_COUNTS[-1]),
            score_digits=digits,
            points=points,
            long_bids=rules.highest_bid > 99,
            passes=not rules.forced_bid,
            follow_me=rules.follow_me,
            nello=rules.nello,
            sevens=rules.sevens,
            plunge=rules.plunge,
            splash=rules.splash,
        )

    def rules(self, known: Rules | None) -> Rules:
        """The rules to read this sheet by: the known ones if they score alike, or else the loosest."""
        scoring = Scoring.POINTS if self.points else Scoring.MARKS
        if known and known.scoring is scoring:
            return known
        contracts = {name: getattr(self, name) for name in ("nello", "sevens", "plunge", "splash")}
        return Rules.from_settings({"scoring": scoring, "highest_bid": 210, "follow_me": True, **contracts})

    @property
    def number(self) -> int:
        """The design in 14 bits. The two bits above them are left for later layouts."""
        switches = sum(getattr(self, name) << bit for bit, name in enumerate(_SWITCHES))
        return self.kind << 12 | ROW_COUNTS.index(self.rows) << 10 | (self.score_digits - 2) << 8 | switches

    @classmethod
    def numbered(cls, number: int) -> "Design | None":
        """The design with this number, or None if this release has none."""
        kind, rows = number >> 12, number >> 10 & 3
        if kind >= len(Kind) or rows >= len(ROW_COUNTS):
            return None
        switches = {name: bool(number >> bit & 1) for bit, name in enumerate(_SWITCHES)}
        return cls(Kind(kind), ROW_COUNTS[rows], (number >> 8 & 3) + 2, **switches)
