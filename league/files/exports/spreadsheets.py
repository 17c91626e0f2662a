"""An event's standings, schedule and hands as tables that import again. They hold only what is public."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from django.db import models
from django.db.models.functions import Cast

from league.files.exports.downloads import Cell, Spreadsheet
from league.files.exports.standings_files import standings_table
from league.files.tables.columns import (
    ABOUT_ENTRANTS,
    AFFILIATIONS,
    HOSTING,
    LISTED_AS,
    NUMBERS,
    SCORES,
    SEATS,
    SEEDS,
    SETTINGS,
    TEAMS,
    WAITING,
)
from league.files.tables.sheet_rows import TOTALS
from league.files.tables.stage_cells import (
    SETTING_FIELDS,
    AlsoEntered,
    bracket_cell,
    list_cell,
    rules_cell,
    stage_names,
)
from league.hosting.serving.priority import give_way
from league.models import Event, Hand, Outcome, Seat, SheetVersion, Stage, StageEntry, TieRuling
from league.queries.hidden_names import screened
from league.queries.rounds.cards import MatchCard, RoundCard, event_rounds
from league.queries.standings.adjustments import event_adjustments
from league.queries.visibility import entrant_names, entrants_by_name, published_matches
from league.services.rounds.match_results import GameResult, decide
from league.services.sheets.versions import SCORED
from scoring import DRAW_COLUMNS, TEXAS_COLUMNS

_Cells = dict[str, Cell]
_WHERE = ("event", "date", "stage", "pool", "round", "played_on", "time", "table", "turn", "best_of", "game")
_ENDED = (*SCORES, "ending", "winner", "overruled", *ABOUT_ENTRANTS, *SETTINGS, *HOSTING)
# An import would work these out from the games, if the file did not say.
_ALWAYS_SET = ("order", "event_kind", "stage_format")
_ALWAYS = ("event", "date", "round", "table", *SCORES[:2], "ending")


def schedule_table(event: Event) -> Spreadsheet:
    """A row for each game, played or to come, for each bye, and for each stage that is not drawn."""
    rows = [game for game, _ in _Games(event)]
    return _spreadsheet(event, "schedule", (*_WHERE, *TEAMS, *SEATS, *_ENDED), rows)


def hands_table(event: Event) -> Spreadsheet:
    """A row for each hand, and one for each game that has none. How a game ended is on its last row."""
    drawn = event.rules.is_draw_game
    rows: list[_Cells] = []
    games = _Games(event)
    hands_of: defaultdict[int, list[tuple[int, _Cells]]] = defaultdict(list)
    # Whatever their status now, so that a correction made meanwhile leaves no sheet without its hands.
    stored = Hand.objects.filter(version__game__match__in=published_matches(event))
    read = cache(_hand_cells)  # Many hands are alike.
    for version_id, number, text in stored.values_list(
        "version_id", "number", Cast("cells", models.TextField())
    ):
        hands_of[version_id].append((number, read(text)))
    for sheet, (game, version) in enumerate(games, 1):
        which = {name: cell for name, cell in game.items() if name not in _ENDED} | {"sheet": sheet}
        hands = [
            {**which, "hand": number, **written}
            for number, written in (hands_of.pop(version.pk, ()) if version else ())
        ]
        if not hands and version and version.score and not drawn:
            which |= zip(TOTALS, version.score, strict=True)  # Where `checksheets` looks for a final score.
        *earlier, last = hands or [which]
        rows += [*earlier, last | game]
    cells = DRAW_COLUMNS if drawn else TEXAS_COLUMNS
    columns = (*_WHERE, "sheet", *TEAMS, *SEATS, "hand", *cells, *_ENDED)
    return _spreadsheet(event, "hands", columns, rows, always=("sheet", "hand", *cells))


TABLES = {"standings": standings_table, "schedule": schedule_table, "hands": hands_table}


def _spreadsheet(
    event: Event, name: str, columns: Sequence[str], rows: list[_Cells], always: Sequence[str] = ()
) -> Spreadsheet:
    """The rows as a spreadsheet, without the columns that this event has no use for."""
    used = {*_ALWAYS, *always, *(TEAMS if event.of_teams else SEATS)}
    used |= {one for one in set().union(*rows) if any(row.get(one) not in (None, "") for row in rows)}
    return Spreadsheet(f"{event.slug} {name}", [column for column in columns if column in used], rows)


def _settings(event: Event, row: Event | Stage) -> _Cells:
    """Return the cells for those settings of an event, or of one of its stages, that are not the usual."""
    cells: _Cells = {}
    for column, field in SETTING_FIELDS.items():
        if isinstance(row, field.model) and not field.is_relation:
            value = getattr(row, field.name)
            if value != field.get_default() or column in _ALWAYS_SET:
                cells[column] = _setting_cell(event, field, value)
    return cells


def _setting_cell(event: Event, field: "models.Field[Any, Any]", value: Any) -> Cell:
    """Return a setting as `read_setting` takes it, without any hidden name."""
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return value
        case list() if field.name == "order":
            return " ".join(value)
        case list():
            items = [screened(event, one) if isinstance(one, str) else one for one in value]
            return json.dumps(items, ensure_ascii=False)
        case str() if isinstance(field, models.TextField):
            return json.dumps(screened(event, value), ensure_ascii=False)
        case str():
            return value.replace("_", " ") if field.choices else screened(event, value)
    return f"{value:%H:%M}" if isinstance(field, models.TimeField) else str(value.isoformat())


def _hand_cells(stored: str) -> _Cells:
    return {name: _figure(text) for name, text in json.loads(stored).items()}


def _figure(text: str) -> Cell:
    return int(text) if text.isascii() and text.isdecimal() and text == str(int(text)) else text


class _Games:
    """Each game's cells, with its counted sheet if it has one."""

    def __init__(self, event: Event) -> None:
        self._event, self._rules = event, event.rules
        self._rounds = event_rounds(event)
        stages = list(event.stages.all())
        self._stages = stage_names(stages)
        self._stage_cells = {stage.pk: self._stage(stage) for stage in stages}
        kept = Seat.objects.filter(entrant__event=event, kept=True)
        self._left_after = set(kept.values_list("side__match", "entrant"))
        self._entrants = event.entrants.in_bulk()
        entries = StageEntry.objects.filter(stage__event=event)
        self._entries = {(entry.stage_id, entry.entrant_id): entry for entry in entries}
        self._sheets: defaultdict[int, list[SheetVersion]] = defaultdict(list)
        counted = SheetVersion.objects.filter(
            game__match__in=published_matches(event), status=SheetVersion.Status.COUNTED
        ).exclude(outcome=Outcome.NOT_PLAYED)
        for version in counted.select_related("game").order_by("game__number"):
            self._sheets[version.game.match_id].append(version)

    def __iter__(self) -> Iterator[tuple[_Cells, SheetVersion | None]]:
        event, rounds = self._event, self._rounds
        settings: _Cells = {
            "rules": rules_cell(self._rules),
            **_settings(event, event),
            "also_entered": list_cell(self._in_no_match(rounds)),
        }
        rulings = self._rulings()
        for round_ in rounds:
            for card in (*round_.tables, *round_.byes):
                give_way()
                for number, ended, version in self._games_of(card):
                    game = {"game": number if card.match.round.best_of > 1 and card.seated else None}
                    if card.seated or card.is_bye:
                        ended, settings = ended | settings | rulings.pop(round_.round.stage_id, {}), {}
                    yield {**self._match(card), **game, **ended}, version
        drawn = {round_.round.stage_id for round_ in rounds}
        for pk, name in self._stages.items():
            if pk not in drawn:
                where: _Cells = {"event": event.name, "date": event.date, "stage": name, "ending": WAITING}
                yield where | self._stage_cells[pk] | settings, None
                settings = {}

    def _in_no_match(self, rounds: Sequence[RoundCard]) -> Iterator[AlsoEntered]:
        """Yield the entrants whom no row names, such as those who came late or left before the draw."""
        byes = (card for round_ in rounds for card in round_.byes if card.match.outcome != Outcome.VOID)
        cards = (*byes, *(card for round_ in rounds for card in round_.tables))
        named = {seat.entrant for card in cards for side in card.sides for seat in side.seats}
        if not (unnamed := self._entrants.keys() - named):
            return
        entries = {entry.entrant_id: entry for entry in reversed(self._entries.values())}
        for one in entrants_by_name(self._event).filter(pk__in=unnamed):
            entry = entries.get(one.pk)
            yield AlsoEntered(
                one.name,
                str(one.number or ""),
                "withdrawn" if one.withdrawn else "",
                self._stages[entry.stage_id] if entry else "",
                str(entry.pool or "") if entry else "",
                one.first_player.public_name if one.first_player else "",
                one.second_player.public_name if one.second_player else "",
                screened(self._event, one.affiliation),
                *(str(value or "") for value in (one.seed, one.fixed_table, one.pool)),
            )

    def _rulings(self) -> dict[int, _Cells]:
        """The director's tie rulings and adjustments in each stage, for its first row."""
        names = entrant_names(self._event)
        ties: defaultdict[int, list[list[str]]] = defaultdict(list)
        for ruling in TieRuling.objects.filter(stage__event=self._event).order_by("id"):
            if all((ruling.stage_id, pk) in self._entries for pk in ruling.entrants):
                method = ruling.get_method_display().lower()
                ties[ruling.stage_id].append([method, *(names[pk] for pk in ruling.entrants)])
        points: defaultdict[int, list[list[object]]] = defaultdict(list)
        for one in event_adjustments(self._event):
            if (one.stage_id, one.entrant_id) in self._entries:
                points[one.stage_id].append(
                    [names[one.entrant_id], one.points, screened(self._event, one.reason)]
                )
        return {
            pk: {"tie_rulings": list_cell(ties[pk]), "adjustments": list_cell(points[pk])}
            for pk in self._stages
        }

    def _games_of(self, card: MatchCard) -> Iterator[tuple[int, _Cells, SheetVersion | None]]:
        match = card.match
        if card.is_bye and match.outcome == Outcome.VOID:
            # Its team had left by then. Where all play all, it still shows that the byes were shared out.
            if match.round.stage.traits.all_play_all:
                yield 1, {"ending": "void"}, None
        elif card.is_bye:
            yield 1, self._ended(card, Outcome.BYE, match.round.stage.bye_score or (), None), None
        elif not card.seated:
            if not card.decided:  # A walkover, or a second final that was not needed, is no game.
                yield 1, {"ending": WAITING}, None
        else:
            results: list[GameResult] = []
            number = 0
            for version in self._sheets[match.pk]:
                number = version.game.number
                ended = self._ended(card, Outcome(version.outcome), version.score, version.winner)
                yield number, ended | {"overruled": "yes" if version.overruled else ""}, version
                results.append(GameResult(version.outcome, version.score, version.winner))
                if decide(results, match.round.best_of).outcome != Outcome.NOT_PLAYED:
                    return
            if (card.decided or not results) and number < match.round.best_of:
                yield number + 1, self._ended(card, Outcome(match.outcome), (), match.winner), None

    def _ended(self, card: MatchCard, outcome: Outcome, score: Sequence[int], winner: int | None) -> _Cells:
        if outcome == Outcome.FORFEIT:
            score = [self._event.forfeit_score[side.index != winner] for side in card.sides]
        if self._event.winners_only and outcome in (Outcome.FORFEIT, Outcome.BYE):
            score = ()
        named = winner is not None and outcome in (*SCORED, Outcome.FORFEIT)
        return {
            **dict(zip(SCORES, score, strict=False)),
            "ending": outcome.value.replace("_", " "),
            "winner": _winner(card, winner or 0) if named else None,
        }

    def _match(self, card: MatchCard) -> _Cells:
        event, match, round_ = self._event, card.match, card.match.round
        stage, played_on = round_.stage, match.date or round_.date
        places = {seat.entrant: seat.position for seat in reversed(card.seats)}
        letters = sorted((("AB" if event.of_teams else "NESW")[place], pk) for pk, place in places.items())
        entries = {pk: self._entries[stage.pk, pk] for pk in places if (stage.pk, pk) in self._entries}
        seeds = {SEEDS[places[pk]]: entry.seed for pk, entry in entries.items() if stage.is_bracket}
        seated = [self._entrants[pk] for pk in sorted(places, key=places.__getitem__)]
        numbers = {column: [getattr(one, name) for one in seated] for column, name in NUMBERS.items()}
        names = [side.plain_name for side in card.sides] if event.of_teams or not card.seats else []
        return {
            "event": event.name,
            "date": event.date,
            "stage": self._stages[stage.pk],
            "pool": match.pool and self._pool(stage, match.pool),
            "round": round_.number,
            "played_on": played_on,
            "time": f"{time:%H:%M}" if (time := match.time or round_.time) else None,
            "table": match.table,
            "turn": match.turn if match.turn > 1 else None,
            "best_of": round_.best_of if round_.best_of > 1 else None,
            **dict(zip(TEAMS, names, strict=False)),
            **{
                column: side.listed_as
                for column, side, name in zip(LISTED_AS, card.sides, names, strict=False)
                if side.listed_as != name
            },
            **{SEATS[seat.position]: seat.name for seat in card.seats},
            "withdrawn": " ".join(letter for letter, pk in letters if self._entrants[pk].withdrawn),
            "voided": " ".join(letter for letter, pk in letters if pk in entries and entries[pk].voided),
            **{
                column: " ".join(f"#{one or ''}" for one in its)
                for column, its in numbers.items()
                if any(its)
            },
            **seeds,
            "left_after": " ".join(letter for letter, pk in letters if (match.pk, pk) in self._left_after),
            **{
                AFFILIATIONS[places[one.pk]]: screened(event, one.affiliation)
                for one in seated
                if one.affiliation and event.of_teams
            },
            **self._stage_cells[stage.pk],
            "host_side": "ABCD"[match.host] if match.at_home else None,
            "host_venue": card.venue if match.at_home else None,
        }

    def _stage(self, stage: Stage) -> _Cells:
        return {
            "bracket": bracket_cell(stage),
            "from_stage": self._stages.get(stage.source_id or 0),
            **_settings(self._event, stage),
        }

    def _pool(self, stage: Stage, pool: int) -> str:
        """Return a pool's own name, or else its letter."""
        name = stage.pool_name(pool)
        return screened(self._event, name) if name in stage.pool_names else name.split()[-1]


def _winner(card: MatchCard, side: int) -> str:
    """The winner's name, or its side's letter if the name is shared, only a dash, or not its usual one."""
    names = [one.plain_name.casefold() for one in card.sides]
    plain = names.count(names[side]) == 1 and any(map(str.isalnum, names[side]))
    return (
        card.sides[side].plain_name
        if plain and card.sides[side].plain_name == card.sides[side].listed_as
        else "ABCD"[side]
    )
