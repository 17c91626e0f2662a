"""Follow entrants through a bracket: who stands in each match, and where everyone finishes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from league.pairing.brackets import Bracket, LoserOf, Node, Section, Seed, Source, WinnerOf
from league.pairing.limits import Impossible

Winners = Mapping[str, int | None]
"""The entrant who won each decided node, by its key. None is a double forfeit."""

_OUT_OF_THE_RACE = (Section.CONSOLATION, Section.THIRD_PLACE)


class NodeState(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    DECIDED = "decided"
    WALKOVER = "walkover"
    NOT_NEEDED = "not-needed"


@dataclass(frozen=True, slots=True)
class Lineup:
    """A node as things stand. An entrant is None while unknown, or when nobody is coming."""

    state: NodeState
    entrants: tuple[int | None, int | None] = (None, None)
    winner: int | None = None
    loser: int | None = None

    @property
    def is_over(self) -> bool:
        return self.state not in (NodeState.WAITING, NodeState.READY)


def resolve(bracket: Bracket, seeds: Sequence[int], winners: Winners) -> dict[str, Lineup]:
    """Work out each node's lineup, for entrants listed from seed 1 down.

    A winner who no longer stands in that node, after a correction further back, is ignored.
    """
    if len(seeds) != bracket.size:
        raise Impossible(f"This bracket is for {bracket.size} entrants, not {len(seeds)}. Draw it again.")
    nodes = {node.key: node for node in bracket.nodes}
    lineups: dict[str, Lineup] = {}

    def arriving(source: Source) -> int | None:
        if isinstance(source, Seed):
            return seeds[source.number - 1]
        feeder = lineups[source.key]
        if isinstance(source, WinnerOf):
            return feeder.winner
        if source.if_first_match and feeder.loser is not None:
            came_from = nodes[source.key].sources[feeder.entrants.index(feeder.loser)]
            return feeder.loser if isinstance(came_from, Seed) else None
        return feeder.loser

    for node in bracket.nodes:
        entrants = (arriving(node.sources[0]), arriving(node.sources[1]))
        feeders = [lineups[source.key] for source in node.sources if not isinstance(source, Seed)]
        if not all(feeder.is_over for feeder in feeders):
            lineups[node.key] = Lineup(NodeState.WAITING, entrants)
        elif node.if_needed and (feeders[0].loser is None or feeders[0].loser != feeders[0].entrants[0]):
            lineups[node.key] = Lineup(NodeState.NOT_NEEDED)
        else:
            lineups[node.key] = _due(node.key, entrants, winners)
    return lineups


def _due(key: str, entrants: tuple[int | None, int | None], winners: Winners) -> Lineup:
    first, second = entrants
    if first is None and second is None:
        return Lineup(NodeState.NOT_NEEDED)
    if first is None or second is None:
        return Lineup(NodeState.WALKOVER, entrants, second if first is None else first)
    if key not in winners or winners[key] not in (first, second, None):
        return Lineup(NodeState.READY, entrants)
    if winners[key] is None:
        return Lineup(NodeState.DECIDED, entrants)
    return Lineup(NodeState.DECIDED, entrants, winners[key], second if winners[key] == first else first)


def final_places(bracket: Bracket, seeds: Sequence[int], winners: Winners) -> dict[int, int]:
    """Each entrant's place, best first. Those who went out at the same stage share one.

    Until the bracket is over, those still in it are placed by the stage that they are sure of, and then
    the unbeaten come first.
    """
    lineups = resolve(bracket, seeds, winners)
    stages = _stages(bracket)
    reached = dict.fromkeys(seeds, 0)
    # Among those who went out at one stage: the final's winner, third place, and the consolation's order.
    honours = dict.fromkeys(seeds, 0)
    for node in bracket.nodes:
        lineup = lineups[node.key]
        for entrant in (entrant for entrant in lineup.entrants if entrant is not None):
            won = entrant == lineup.winner
            if node.section is Section.CONSOLATION:
                honours[entrant] = node.column + won if reached[entrant] == 1 else 0
            else:
                reached[entrant] = max(reached[entrant], stages.get(node.key, 0))
                honours[entrant] = won and node.section in (Section.FINAL, Section.THIRD_PLACE)
    ahead = _ahead_by_a_life(bracket, lineups, reached)
    merits = {entrant: (reached[entrant], honours[entrant], entrant in ahead) for entrant in seeds}
    first_with: dict[tuple[int, int, bool], int] = {}
    return {
        entrant: first_with.setdefault(merits[entrant], place)
        for place, entrant in enumerate(sorted(seeds, key=merits.__getitem__, reverse=True), 1)
    }


def _ahead_by_a_life(bracket: Bracket, lineups: Mapping[str, Lineup], reached: Mapping[int, int]) -> set[int]:
    """Return the unbeaten, unless they may yet tie with somebody who is out, whose place must not rise."""
    racing = [node for node in bracket.nodes if node.section not in _OUT_OF_THE_RACE]
    alive = {one for node in racing if not lineups[node.key].is_over for one in lineups[node.key].entrants}
    decided = [lineup for lineup in lineups.values() if lineup.state is NodeState.DECIDED]
    beaten = {one for lineup in decided for one in lineup.entrants if one != lineup.winner}
    exits = {stage for entrant, stage in reached.items() if entrant not in alive}
    return {entrant for entrant, stage in reached.items() if entrant not in beaten and stage not in exits}


def _stages(bracket: Bracket) -> dict[str, int]:
    """How far someone who stands in each node of the title race is sure to have got."""
    racing = [node for node in bracket.nodes if node.section not in _OUT_OF_THE_RACE]
    second_chances: dict[str, Node] = {
        source.key: node for node in racing for source in node.sources if isinstance(source, LoserOf)
    }
    exits = {node.key: second_chances.get(node.key, node) for node in racing}
    return {
        key: bracket.rounds + 1 if node.section is Section.FINAL else node.column
        for key, node in exits.items()
    }
