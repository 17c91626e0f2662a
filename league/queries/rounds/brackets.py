"""A stage's bracket: its shape, and its matches as they stand, ready to be drawn."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from league.models import Draw, Event, Outcome, Round, Stage, StageEntry
from league.models.formats import BRACKET_FORMATS
from league.pairing import Bracket, Node, Section, Seed, Source, WinnerOf
from league.queries.rounds.bracket_layout import BoxLine, BracketTree, MatchBox, lay_out
from league.queries.rounds.cards import MatchCard, RoundCard, round_cards
from league.queries.visibility import published_rounds
from scoring.words import counted

LONG_NAME = 20
_SECTION_TITLES = {
    Section.LOSERS: "Losers’ side",
    Section.THIRD_PLACE: "Third place",
    Section.CONSOLATION: "Consolation",
}


@dataclass(frozen=True, slots=True)
class Final:
    """The match that won a bracket."""

    card: MatchCard
    winner: BoxLine
    loser: BoxLine

    @property
    def how(self) -> str:
        """Say how it was won, by its score or "by forfeit". Return nothing if no score was kept."""
        match = self.card.match
        if match.outcome == Outcome.FORFEIT:
            return "by forfeit"
        if not self.winner.score:
            return ""
        if match.round.best_of > 1:
            return f"{counted(int(self.winner.score), 'game')} to {self.loser.score}"
        return f"{self.winner.score}–{self.loser.score}"


@dataclass(frozen=True, slots=True)
class DrawnBracket:
    stage: Stage
    trees: tuple[BracketTree, ...]
    final: Final | None

    @property
    def champion(self) -> str:
        return self.final.winner.name if self.final else ""

    @property
    def boxes(self) -> list[MatchBox]:
        """Every box of the bracket, in playing order."""
        return sorted((box for tree in self.trees for box in tree.boxes), key=lambda box: box.number)

    @property
    def has_long_names(self) -> bool:
        return any(len(line.name) > LONG_NAME for box in self.boxes for line in box.lines if line.entrant)

    def from_round(self, number: int) -> "DrawnBracket":
        """The bracket without its earlier rounds, so that what is left of a large one closes up."""
        later = (
            lay_out(tree.title, (box for box in tree.boxes if box.node.round >= number))
            for tree in self.trees
        )
        return replace(self, trees=tuple(tree for tree in later if tree.columns))


def bracket_of(stage: Stage, size: int) -> Bracket:
    assert stage.traits.bracket
    shape = {name: getattr(stage, name) for name in stage.traits.settings if name != "seeding"}
    return _built(stage.traits.bracket, size, **shape)


@lru_cache(32)
def _built(build: Callable[..., Bracket], size: int, **shape: bool) -> Bracket:
    return build(size, **shape)


def match_numbers(bracket: Bracket) -> dict[str, int]:
    return {node.key: number for number, node in enumerate(bracket.nodes, 1)}


def awaited(source: Source, numbers: Mapping[str, int]) -> str:
    if isinstance(source, Seed):
        return f"Seed {source.number}"
    return f"{'Winner' if isinstance(source, WinnerOf) else 'Loser'} of match {numbers[source.key]}"


def event_brackets(event: Event, at_hand: Iterable[RoundCard] = ()) -> list[DrawnBracket]:
    """Each published bracket, for templates/rounds/_bracket.html. Four queries at any size.

    Any of its rounds that are `at_hand` are not read again.
    """
    published = list(published_rounds(event).filter(stage__format__in=BRACKET_FORMATS))
    cards = {card.round: card for card in at_hand}
    cards |= {card.round: card for card in round_cards(one for one in published if one not in cards)}
    rounds: defaultdict[Stage, list[RoundCard]] = defaultdict(list)
    for round_ in published:
        rounds[round_.stage].append(cards[round_])
    seeds: defaultdict[int, dict[int, int]] = defaultdict(dict)
    entries = StageEntry.objects.filter(stage__in=rounds)
    for stage_id, entrant, seed in entries.values_list("stage_id", "entrant_id", "seed"):
        seeds[stage_id][entrant] = seed
    return [
        _drawn(stage, own, seeds[stage.pk])
        for stage, own in rounds.items()
        if _agree(stage, own, seeds[stage.pk])
    ]


def previewed_bracket(draw: Draw) -> DrawnBracket:
    seeds = {entrant: seed for seed, (entrant, _) in enumerate(draw.field, 1)}
    return _drawn(draw.stage, round_cards(draw.rounds.filter(status=Round.Status.PREVIEW)), seeds)


def _agree(stage: Stage, rounds: Sequence[RoundCard], seeds: Mapping[int, int]) -> bool:
    """Whether a bracket's shape fits its matches. A redraw between the two reads breaks that."""
    cards = [card for round_ in rounds for card in round_.tables]
    if len(seeds) < 2 or {entrant for card in cards for entrant in card.entrants} != seeds.keys():
        return False
    return {card.match.node for card in cards} == match_numbers(bracket_of(stage, len(seeds))).keys()


def _drawn(stage: Stage, rounds: Sequence[RoundCard], seeds: Mapping[int, int]) -> DrawnBracket:
    bracket = bracket_of(stage, len(seeds))
    cards = {card.match.node: card for round_ in rounds for card in round_.tables}
    round_on = min((node.round for node in bracket.nodes if cards[node.key].due), default=0)
    sections: defaultdict[Section, list[MatchBox]] = defaultdict(list)
    for number, node in enumerate(bracket.nodes, 1):
        feeders = tuple(source.key for source in node.sources if isinstance(source, WinnerOf))
        card = cards[node.key]
        now = card.match.is_called if card.match.on_call else card.due and node.round == round_on
        sections[_tree(node)].append(MatchBox(card, node, number, tuple(_lines(card, seeds)), feeders, now))
    main = "Winners’ side" if Section.LOSERS in sections else ""
    trees = tuple(
        lay_out(_SECTION_TITLES.get(section, main), sections[section])
        for section in (Section.WINNERS, *_SECTION_TITLES)
        if section in sections
    )
    return DrawnBracket(stage, trees, _final(sections[Section.WINNERS]))


def _tree(node: Node) -> Section:
    return Section.WINNERS if node.section is Section.FINAL else node.section


def _lines(card: MatchCard, seeds: Mapping[int, int]) -> Iterator[BoxLine]:
    match = card.match
    for side in card.sides:
        entrant = next(iter(side.entrants), None)
        if not match.results:
            score = ""
        elif match.round.best_of == 1:
            score = str(marks[side.index]) if (marks := match.results[0][0]) else ""
        else:
            score = str(sum(winner == side.index for _, winner in match.results))
        yield BoxLine(
            entrant,
            seeds[entrant] if entrant else None,
            side.plain_name,
            score,
            match.winner == side.index,
            side.number,
        )


def _final(boxes: Sequence[MatchBox]) -> Final | None:
    finals = [box for box in boxes if box.node.section is Section.FINAL]
    if not all(box.card.decided for box in finals):
        return None
    needed = [box for box in finals if box.card.match.outcome != Outcome.VOID]
    if not needed:
        return None
    loser, winner = sorted(needed[-1].lines, key=lambda line: line.won)
    return Final(needed[-1].card, winner, loser) if winner.won else None
