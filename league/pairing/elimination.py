"""Build single and double elimination brackets for any number of entrants."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from statistics import fmean

from league.pairing.brackets import Bracket, LoserOf, Node, Section, Seed, Source, WinnerOf, seed_lines
from league.pairing.limits import check_count

Lines = list[Source | None]
"""The lines of one column of a full-sized bracket. None is a bye."""


def single_elimination(n: int, *, third_place: bool = False, consolation: bool = False) -> Bracket:
    """Build a bracket in which one loss is out.

    The consolation takes those who lose their first match, unless it is the final or leads to third place.
    """
    check_count(n, "A bracket")
    sheet = _BracketBuilder()
    lines = seeds = _seeds(n)
    losers: list[Lines] = []
    while len(lines) > 2:
        lines, beaten = sheet.play(Section.WINNERS, lines)
        losers.append(beaten)
    sheet.play(Section.FINAL, lines)
    if third_place and n >= 4:
        sheet.play(Section.THIRD_PLACE, losers.pop())
    if consolation and losers:
        lines = _first_match_losers(seeds, losers)
        while len(lines) > 1:
            lines, _ = sheet.play(Section.CONSOLATION, lines)
    return sheet.bracket(n, double=False)


def double_elimination(n: int, *, second_final: bool = True) -> Bracket:
    """Build a two-loss bracket. Its second final is played only if the unbeaten finalist loses."""
    check_count(n, "A bracket")
    sheet = _BracketBuilder()
    unbeaten, once_beaten = sheet.play(Section.WINNERS, _seeds(n))
    drops = count()
    while len(unbeaten) > 1:
        unbeaten, dropping = sheet.play(Section.WINNERS, unbeaten)
        once_beaten, _ = sheet.play(Section.LOSERS, once_beaten)
        facing = zip(_crossed(dropping, next(drops)), once_beaten, strict=True)
        once_beaten, _ = sheet.play(Section.LOSERS, [line for two in facing for line in two])
    winner, loser = sheet.play(Section.FINAL, unbeaten + once_beaten)
    if second_final:
        sheet.play(Section.FINAL, winner + loser)
    return sheet.bracket(n, double=True)


def _seeds(n: int) -> Lines:
    return [Seed(number) if number <= n else None for number in seed_lines(n)]


def _crossed(dropping: Lines, drop: int) -> Lines:
    """Send each round's losers to a different part of the losers' side, away from those they have met."""
    half = len(dropping) // 2
    flip = (len(dropping) - 1, max(half - 1, 0), half, 0)[drop % 4]
    return [dropping[index ^ flip] for index in range(len(dropping))]


def _first_match_losers(seeds: Lines, losers: list[Lines]) -> Lines:
    """The first round's losers, with each bye's line kept for the seed who rested, should they lose next."""
    lines = list(losers[0])
    for index, loser in enumerate(losers[1] if len(losers) > 1 else ()):
        rested = [line for line in (2 * index, 2 * index + 1) if seeds[2 * line + 1] is None]
        if rested and isinstance(loser, LoserOf):
            lines[rested[0]] = replace(loser, if_first_match=len(rested) == 1)
    return lines


class _BracketBuilder:
    def __init__(self) -> None:
        self._nodes: dict[str, Node] = {}
        self._columns: defaultdict[Section, int] = defaultdict(int)

    def play(self, section: Section, lines: Lines) -> tuple[Lines, Lines]:
        """Match neighbouring lines, and give the winners' lines and the losers'. A bye makes no match."""
        neighbours = list(zip(lines[::2], lines[1::2], strict=True))
        matches = {index: (top, low) for index, (top, low) in enumerate(neighbours) if top and low}
        self._columns[section] += bool(matches)
        column = self._columns[section]
        slot = 1 + max((node.round for two in matches.values() for node in self._feeders(two)), default=0)
        winners: Lines = [top or low for top, low in neighbours]
        losers: Lines = [None] * len(neighbours)
        for number, (index, sources) in enumerate(matches.items(), 1):
            key = f"{section[0].upper()}{column}-{number}"
            if_needed = section is Section.FINAL and column == 2
            self._nodes[key] = Node(key, section, slot, "", column, 0, sources, if_needed)
            winners[index], losers[index] = WinnerOf(key), LoserOf(key)
        return winners, losers

    def bracket(self, size: int, *, double: bool) -> Bracket:
        rows = self._rows()
        nodes = [
            replace(
                node,
                title=self._title(node, double=double),
                column=node.column + (self._columns[Section.WINNERS] if node.section is Section.FINAL else 0),
                row=rows[node.key],
            )
            for node in self._nodes.values()
        ]
        sections = list(Section)
        return Bracket(
            size, tuple(sorted(nodes, key=lambda node: (node.round, sections.index(node.section))))
        )

    def _feeders(self, sources: Iterable[Source]) -> list[Node]:
        return [self._nodes[source.key] for source in sources if not isinstance(source, Seed)]

    def _rows(self) -> dict[str, float]:
        """Stack the matches that nothing in their drawing leads to, and centre the rest on their feeders."""
        rows: dict[str, float] = {}
        stacked: defaultdict[Section, int] = defaultdict(int)

        def place(node: Node) -> float:
            drawing = _drawing(node)
            feeders = self._feeders(source for source in node.sources if isinstance(source, WinnerOf))
            if heights := [place(feeder) for feeder in feeders if _drawing(feeder) is drawing]:
                rows[node.key] = fmean(heights)
            else:
                rows[node.key] = float(stacked[drawing])
                stacked[drawing] += 1
            return rows[node.key]

        for node in reversed(self._nodes.values()):
            if node.key not in rows:
                place(node)
        return rows

    def _title(self, node: Node, *, double: bool) -> str:
        to_go = self._columns[node.section] - node.column
        match node.section:
            case Section.FINAL:
                return "Second final" if node.if_needed else "Final"
            case Section.THIRD_PLACE:
                return "Third place"
            case Section.WINNERS if not double:
                return {0: "Semifinal", 1: "Quarterfinal"}.get(to_go, f"Round of {4 << to_go}")
        side = {Section.WINNERS: "Winners’", Section.LOSERS: "Losers’"}.get(node.section, "Consolation")
        return f"{side} round {node.column}" if to_go else f"{side} final"


def _drawing(node: Node) -> Section:
    return Section.WINNERS if node.section is Section.FINAL else node.section
