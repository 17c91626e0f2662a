"""What a change does to matches, places and who goes on, found by comparing before and after."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal

from league.models import Draw, Event, Outcome, Stage
from league.queries.rounds.cards import MatchCard, event_rounds
from league.queries.rounds.underway import begun
from league.queries.standings.event import count_standings
from league.queries.standings.qualifiers import Misplaced, find_misplaced
from league.queries.standings.tables import StandingsRow
from league.queries.visibility import open_draws, published_matches
from league.services.writing import Write, current_write

_AVERAGED = "{} is now ranked by averages, since not everyone has as many games."


class _State(NamedTuple):
    cards: dict[int, MatchCard]
    begun: set[int]
    rows: dict[int, StandingsRow]
    draws: set[Draw]
    averaged: set[str]  # The titles of the tables in which averages stand in for totals.


def watch_results(event: Event, question: str) -> None:
    """Have the current write ask `question` if, from here on, it changes a match, a place or who goes on."""

    def watcher() -> Callable[[Write], None]:
        before = _state(event)

        def compare(write: Write) -> None:
            after = _state(event)
            matches = list(_match_changes(before, after))
            write.ask_briefly(question, matches, rest="more changes to matches", director=True)
            if places := list(_place_changes(before.rows, after.rows)):
                places[:0] = (_AVERAGED.format(title) for title in sorted(after.averaged - before.averaged))
            write.ask_briefly(question, places, rest="more places change", director=True, binding=False)

        return compare

    current_write().watch(event, watcher)
    for source in event.stages.filter(followers__entries__isnull=False).distinct():
        watch_qualifiers(source)


def watch_qualifiers(source: Stage) -> None:
    """Have the current write ask if it leaves the wrong entrants in a stage that is drawn from `source`."""

    def misplaced() -> Misplaced:
        return find_misplaced(source, count_standings(source.event))

    def watcher() -> Callable[[Write], None]:
        before = misplaced().in_words

        def compare(write: Write) -> None:
            if (now := misplaced()).in_words not in ([], before):
                write.ask(
                    f"This changes who goes on from {source}.", *now.in_words, now.remedy, director=True
                )

        return compare

    current_write().watch(source, watcher)


def _state(event: Event) -> _State:
    built = count_standings(event)
    return _State(
        {card.match.pk: card for round_ in event_rounds(event) for card in (*round_.tables, *round_.byes)},
        set(begun(published_matches(event)).values_list("pk", flat=True)),
        {row.entrant: row for row in built.rows},
        set(open_draws(event)),
        {table.title for table in built.tables if table.uneven},
    )


def _match_changes(before: _State, after: _State) -> Iterator[str]:
    cards = before.cards | after.cards
    several = len({card.match.round.stage_id for card in cards.values()}) > 1
    redraws = after.draws - before.draws
    for pk, card in sorted(cards.items(), key=lambda item: _when(item[1])):
        round_ = card.match.round
        # What becomes of a match is of no interest when its whole round is being drawn again.
        if any(draw.stage_id == round_.stage_id and draw.first_round <= round_.number for draw in redraws):
            continue
        where = round_.label(staged=several)
        if change := _change(before.cards.get(pk), after.cards.get(pk)):
            lost = pk in before.begun and pk not in after.begun
            yield f"{where}: {change}.{' Its sheets stop counting, and stay in the history.' if lost else ''}"


def _when(card: MatchCard) -> tuple[int, int]:
    return card.match.round.stage.number, card.match.round.number


def _change(old: MatchCard | None, new: MatchCard | None) -> str:
    if any(card and card.is_bye for card in (old, new)):
        return _bye_change(old, new)
    if old is None or new is None:
        return f"{old.title} is taken off" if old else f"{new.title} is a new match" if new else ""
    changes = []
    if old.title != new.title:
        changes.append(f"becomes {new.title}")
    if (old.match.outcome, old.match.winner) != (new.match.outcome, new.match.winner):
        changes.append(_result(new))
    if old.match.table != new.match.table and not (new.match.at_home or new.match.on_call):
        changes.append(f"moves from table {old.match.table} to table {new.match.table}")
    return f"{old.title} {' and '.join(changes)}" if changes else ""


def _bye_change(old: MatchCard | None, new: MatchCard | None) -> str:
    had, has = (card if card and card.match.outcome == Outcome.BYE else None for card in (old, new))
    card = had or has
    # Sitting out scores nothing, so who does is not worth a line.
    if card is None or (had and has) or card.match.round.stage.traits.mixes_people:
        return ""
    return f"{card.title} {'no longer has' if had else 'has'} a bye"


def _result(card: MatchCard) -> str:
    outcome, winner = card.match.outcome, card.match.winner
    if winner is not None:
        how = " by forfeit" if outcome == Outcome.FORFEIT else ""
        return f"goes to {card.sides[winner].name}{how}"
    return {
        Outcome.NOT_PLAYED: "is still to be played",
        Outcome.VOID: "counts for nobody",
        Outcome.DOUBLE_FORFEIT: "is lost by both",
    }.get(Outcome(outcome), "is drawn")


def _place_changes(before: Mapping[int, StandingsRow], after: Mapping[int, StandingsRow]) -> Iterator[str]:
    for entrant, row in after.items():
        old = before.get(entrant)
        if old and old.played and old.place != row.place:
            yield f"{row.name} goes from {ordinal(old.place)} to {ordinal(row.place)}."
