"""A bracket's matches laid out as trees: boxes on a grid, and the lines between them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from statistics import fmean

from league.models import Outcome
from league.models.entrants import numbered
from league.pairing import Node
from league.queries.rounds.cards import MatchCard
from league.queries.rounds.places import place_of

BOX_WIDTH = 0.88  # Of a column. The lines run in the rest.
Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class BoxLine:
    entrant: int | None
    seed: int | None
    plain_name: str  # The entrant, or else who is awaited.
    score: str  # The game's score, or in a longer match the games won.
    won: bool
    number: int | None = None

    @property
    def name(self) -> str:
        return numbered(self.plain_name, self.number)


@dataclass(frozen=True, slots=True)
class MatchBox:
    card: MatchCard
    node: Node
    number: int  # Matches are numbered in playing order, and "Winner of match 3" refers to this.
    lines: tuple[BoxLine, ...]
    feeders: tuple[str, ...]  # The keys of the matches whose winners come here.
    now: bool  # It is at a table. At homes, it is still to be played in the round that is on.
    row: float = 0  # From 0, in box heights.

    @property
    def remark(self) -> str:
        """Where the box's match is to be played, or how it ended if not by play."""
        match = self.card.match
        if match.is_handed_in:  # Another match may have its table by now.
            return "Pending"
        if not self.card.decided:
            where = place_of(self.card)
            return "If needed" if self.node.if_needed and not self.card.seated else where
        special = {Outcome.PLAYED: "", Outcome.VOID: "Not needed", Outcome.BYE: "Advances"}
        return special.get(Outcome(match.outcome), match.get_outcome_display())


@dataclass(frozen=True, slots=True)
class BracketColumn:
    title: str
    boxes: tuple[MatchBox, ...]  # From the top down.

    @property
    def heading(self) -> str:
        """The title, with how long its matches are unless each is one game."""
        best_of = self.boxes[0].card.match.round.best_of
        return f"{self.title}, best of {best_of}" if best_of > 1 else self.title


@dataclass(frozen=True, slots=True)
class BracketTree:
    title: str
    columns: tuple[BracketColumn, ...]
    rows: int

    @property
    def boxes(self) -> list[MatchBox]:
        return [box for column in self.columns for box in column.boxes]

    def connectors(self) -> Iterator[tuple[Point, ...]]:
        """An elbow from each box to the one that its winner goes to, in columns across and rows down."""
        middles = {
            box.node.key: (across, box.row + 0.5)
            for across, column in enumerate(self.columns)
            for box in column.boxes
        }
        for box in self.boxes:
            right, end = middles[box.node.key]
            bend = right - (1 - BOX_WIDTH) / 2
            for left, start in (middles[key] for key in box.feeders if key in middles):
                yield (left + BOX_WIDTH, start), (bend, start), (bend, end), (right, end)

    @property
    def path(self) -> str:
        return "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in points) for points in self.connectors())

    def split(self, most_columns: int, most_rows: int) -> Iterator["BracketTree"]:
        """Split the tree into parts no larger than a page, each made of whole branches."""
        columns = list(self.columns)
        while columns:
            bands = (
                [box for column in columns[:width] for box in column.boxes]
                for width in count(most_columns, -1)
            )
            band = next(one for one in bands if all(_height(tree) <= most_rows for tree in _trees(one)))
            part: list[MatchBox] = []
            for tree in _trees(band):
                if _height(part + tree) > most_rows:
                    yield lay_out(self.title, part)
                    part = []
                part += tree
            yield lay_out(self.title, part)
            columns = [column for column in columns if column.boxes[0].node.column > band[-1].node.column]


def lay_out(title: str, boxes: Iterable[MatchBox]) -> BracketTree:
    """Stack the boxes that none of the others leads to, and centre the rest on their feeders."""
    rows: dict[str, float] = {}
    columns: defaultdict[int, list[MatchBox]] = defaultdict(list)
    stacked = count()
    for box in (box for tree in _trees(list(boxes)) for box in tree):
        fed = [rows[key] for key in box.feeders if key in rows]
        rows[box.node.key] = fmean(fed) if fed else next(stacked)
        columns[box.node.column].append(replace(box, row=rows[box.node.key]))
    ordered = (columns[number] for number in sorted(columns))
    return BracketTree(
        title, tuple(BracketColumn(one[0].node.title, tuple(one)) for one in ordered), next(stacked)
    )


def _trees(boxes: Sequence[MatchBox]) -> list[list[MatchBox]]:
    """Group boxes into trees, from the top down. In each, a box comes after those that feed it."""
    by_key = {box.node.key: box for box in boxes}
    feeding = {key for box in boxes for key in box.feeders}
    roots = sorted((box for box in boxes if box.node.key not in feeding), key=lambda box: box.node.row)
    return [_branch(root, by_key) for root in roots]


def _branch(box: MatchBox, by_key: Mapping[str, MatchBox]) -> list[MatchBox]:
    return [*(one for key in box.feeders if key in by_key for one in _branch(by_key[key], by_key)), box]


def _height(boxes: Sequence[MatchBox]) -> int:
    keys = {box.node.key for box in boxes}
    return sum(keys.isdisjoint(box.feeders) for box in boxes)
