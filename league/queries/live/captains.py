"""What a captain's link shows: the team's matches, each with any report or new date that is waiting."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from django.db.models import QuerySet

from league.basis import Facts, basis_of
from league.errors import Refused
from league.models import Agreement, Entrant, Event, Match, Outcome, Seat, SheetVersion
from league.models.live import Captain
from league.models.matches import DateProposal
from league.queries.hidden_names import screened
from league.queries.live.pads import Pad, game_pad, is_decided, read_versions
from league.queries.prepared import prepared
from league.queries.rounds.cards import MatchCard, SideCard, match_card, match_cards
from league.queries.rounds.match_scores import ReadGame, game_cells, read_games_of
from league.queries.rounds.places import place_of
from league.queries.rounds.weeks import league_today
from league.queries.sheets.agreement import OTHER_CAPTAIN, agreement_of
from league.queries.sheets.inputs import author_of, score_text
from league.queries.sheets.tapped import unsent_hands
from league.queries.visibility import published_matches
from scoring.words import listed


@dataclass(frozen=True)
class TeamMatch:
    """A match as one of its two teams sees it. Scores have that team's first."""

    card: MatchCard
    side: int
    pads: Sequence[Pad]  # One for each game that the match could have.
    proposal: DateProposal | None
    address: str  # The host's home, unless the match is somewhere else.
    has_hands: bool  # Some are on the pad, and not sent in.
    today: datetime.date

    @property
    def team(self) -> SideCard:
        return self.card.sides[self.side]

    @property
    def opponent(self) -> SideCard | None:
        return None if self.card.is_bye else self.card.sides[1 - self.side]

    @property
    def place(self) -> str:
        return place_of(self.card)

    @property
    def overdue(self) -> bool:
        return self.card.due and self.card.match.day < self.today

    @property
    def games(self) -> list[list[int | str]]:
        """Each game's cells, counted or only reported. Where the captains differ, they are the other's."""
        if self.card.decided:
            results = self.card.match.results
        else:
            results = [(sheet.score, sheet.winner) for sheet in self._their_account]
        return [cells for score, winner in results if (cells := game_cells(score, winner, first=self.side))]

    @property
    def result(self) -> str:
        """Whether this team won a decided match, with the scores or else how it was decided."""
        match = self.card.match
        verdict = {None: "nobody won", self.side: "you won"}.get(match.winner, "you lost")
        if match.outcome != Outcome.PLAYED:
            return f"{verdict} ({match.get_outcome_display().lower()})"
        return ", ".join([verdict, *map(score_text, self.games)])

    @property
    def reports(self) -> list["Report"]:
        return reports_of(self.card, self.pads, first=self.side) if self.card.due else []

    @property
    def waiting(self) -> list[SheetVersion]:
        """The sheets that do not count yet."""
        return [sheet for pad in self.pads for sheet in pad.uncounted] if self.card.due else []

    @property
    def theirs(self) -> list[SheetVersion]:
        """The reported sheets that this team has not vouched for, and that agreeing would accept."""
        reported = (sheet for sheet in self._their_account if sheet in self.waiting)
        return [sheet for sheet in reported if sheet.made_by_side != self.side]

    @property
    def news(self) -> str:
        """Who sent `theirs`, and which games those are if they are not all that is shown."""
        by_captain = all(sheet.made_by_captain for sheet in self.theirs)
        sender = self.opponent.name if self.opponent and by_captain else "A phone at the table"
        if len(self.theirs) == len(self.games):
            return f"{sender} sent in this score."
        return f"{sender} sent in {listed((f'game {sheet.game.number}' for sheet in self.theirs), 'and')}."

    @property
    def unanswered(self) -> bool:
        """Whether any of `theirs` is news, which nobody has said is wrong."""
        return any(not sheet.contested for sheet in self.theirs)

    @property
    def may_agree(self) -> bool:
        event = self.card.match.round.stage.event
        return bool(self.theirs) and agreement_of(event, captain=True) == OTHER_CAPTAIN

    @property
    def state(self) -> str:
        """One of `final`, `disputed`, `to_answer`, `sent` and `open`."""
        if self.card.decided:
            return "final"
        if any(sheet.status == SheetVersion.Status.DISPUTED for sheet in self.waiting):
            return "disputed"
        return "to_answer" if self.theirs else "sent" if self.waiting else "open"

    @property
    def standing(self) -> str:
        """Whether the match's score counts, or else what each game still needs."""
        if self.card.decided:
            return "The score now counts."
        event = self.card.match.round.stage.event
        by_captains = agreement_of(event, captain=True) == OTHER_CAPTAIN and self.opponent
        who = f"{by_captains.name} or the director" if by_captains else "the director"
        pads = self.pads[: _games_needed([pad.sheet for pad in self.pads])]
        if all(pad.waiting and not pad.is_disputed for pad in pads) and not self.theirs:
            return f"This does not count until {who} agrees."
        return " ".join(f"Game {pad.game} {self._needs(pad, who)}." for pad in pads)

    def _needs(self, pad: Pad, who: str) -> str:
        if pad.sheet and not pad.waiting:
            return "counts"
        if pad.is_disputed:
            return "is disputed"
        if pad.waiting:
            return f"waits for {'you' if pad.waiting in self.theirs and self.may_agree else who} to agree"
        return "has no score yet"

    @property
    def _their_account(self) -> list[SheetVersion]:
        """Each game's counted sheet, or else its report, preferring the other team's, to the match's end."""
        sheets: list[SheetVersion | None] = []
        for pad in self.pads:
            reported = sorted(pad.reported, key=lambda sheet: sheet.made_by_side != self.side)
            sheets.append(reported[-1] if reported else None if pad.waiting else pad.sheet)
        return list(filter(None, sheets[: _games_needed(sheets)]))

    @property
    def asked_to_move(self) -> bool:
        """Whether the other captain is waiting for an answer about a new date."""
        proposal = self.proposal
        return bool(proposal and not proposal.declined and proposal.entrant_id not in self.team.entrants)

    @property
    def basis(self) -> str:
        return basis_of(score_facts(self.card, self.pads))

    @property
    def proposed_place(self) -> str:
        return proposed_place(self.card, self.proposal) if self.proposal else ""

    @property
    def date_facts(self) -> Facts:
        """The proposed date and place, or else the match's. Accepting leaves them, so can be sent twice."""
        return self.facts_with(self.proposal if self.proposal and not self.proposal.declined else None)

    def facts_with(self, asked: DateProposal | None) -> Facts:
        """Return who would play, when and where, if a proposal were accepted."""
        match = self.card.match
        when = (asked.date, asked.time) if asked else (match.day, match.time)
        return {"teams": self.card.entrants, "when": when, "where": place_with(self.card, asked)}

    @property
    def date_basis(self) -> str:
        return basis_of(self.date_facts)


class Report(NamedTuple):
    """What one sender says of a match: a score for each game, which is empty where they gave none."""

    sender: str
    games: list[list[int | str]]


def reports_of(card: MatchCard, pads: Sequence[Pad], *, first: int = 0) -> list[Report]:
    """Return the games that count, then who has sent what. The side `first` is scored first."""
    said: defaultdict[str, dict[int, SheetVersion]] = defaultdict(dict)
    for pad in pads:
        if pad.sheet and not pad.waiting:
            said["Agreed"][pad.game] = pad.sheet
    for pad in pads:
        if pad.dispute:
            said[f"{author_of(card, pad.dispute)} (set aside)"][pad.game] = pad.dispute
        for sheet in pad.reported:
            said[author_of(card, sheet)][pad.game] = sheet
    numbers = range(1, max((game for sheets in said.values() for game in sheets), default=0) + 1)

    def cells(sheet: SheetVersion | None) -> list[int | str]:
        return game_cells(sheet.score, sheet.winner, first=first) if sheet else []

    return [Report(sender, [cells(sheets.get(game)) for game in numbers]) for sender, sheets in said.items()]


def reports_at_desk(card: MatchCard) -> list[Report]:
    """Return `reports_of` a match that awaits its result, unless the desk must type it unseen."""
    if not card.due or card.match.round.stage.event.agreement == Agreement.SECOND_TYPIST:
        return []
    return reports_of(card, match_pads(card))


def whole_reports(card: MatchCard) -> list[tuple[str, str]]:
    """Return each sender whose report would finish a match, with that score as one line has it."""
    if not reports_at_desk(card):
        return []
    pads = match_pads(card)
    counted = {pad.game: pad.sheet for pad in pads if pad.sheet and not pad.waiting}
    sent: defaultdict[str, dict[int, SheetVersion]] = defaultdict(dict)
    for pad in pads:
        for sheet in pad.reported:
            sent[author_of(card, sheet)][pad.game] = sheet
    found = []
    for sender, own in sent.items():
        sheets = [own.get(pad.game) or counted.get(pad.game) for pad in pads]
        needed = sheets[: _games_needed(sheets)]
        if all(sheet and sheet.score and sheet.winner is not None for sheet in needed):
            with suppress(Refused):  # As it is for a game that ended on time.
                found.append((sender, _in_one_line(card, list(filter(None, needed)))))
    return found


def _in_one_line(card: MatchCard, sheets: Sequence[SheetVersion]) -> str:
    """Write these games as `read_games_of` takes them, with who bid last only where that is needed."""
    games = [ReadGame((one.score[0], one.score[1]), one.winner or 0) for one in sheets]
    target = card.match.round.stage.event.rules.target
    games = [one._replace(bid_last=one.winner) if min(one.score) >= target else one for one in games]
    line = ", ".join(game.written(0) for game in games)
    read_games_of(card, line, first=0)
    return line


def score_facts(card: MatchCard, pads: Sequence[Pad]) -> Facts:
    """Return who plays, and the sheets that count or wait for each game."""
    return {
        "teams": card.entrants,
        "sheets": [[one.pk for one in pad.sheets] for pad in pads],
    }


def match_pads(card: MatchCard, versions: Sequence[SheetVersion] | None = None) -> list[Pad]:
    """Return every game that a match could have, with its sheet but without its tapped hands."""
    match = card.match
    versions = read_versions([match.pk])[match.pk] if versions is None else versions
    return [game_pad(card, game, versions) for game in range(1, match.round.best_of + 1)]


def find_captain(token: str) -> Captain | None:
    return Captain.objects.select_related("entrant__event", "entrant__team").filter(token=token).first()


def team_matches(entrant: Entrant, only: int | None = None) -> list[TeamMatch]:
    """Return a team's published matches and byes by date, or `only` the one with that id."""
    if only is None:
        return schedules(entrant.event, _matches_of(entrant.event_id, entrant.pk))[entrant.pk]
    cards = [match_card(pk) for pk in _own_match(entrant.event_id, entrant.pk, only)]
    return matches_by_team(entrant.event, cards)[entrant.pk]


def schedules(event: Event, matches: QuerySet[Match]) -> defaultdict[int, list[TeamMatch]]:
    """Return each team's part of these matches, without any that were thrown out."""
    return matches_by_team(event, match_cards(matches.exclude(outcome=Outcome.VOID)))


def matches_by_team(event: Event, cards: Sequence[MatchCard]) -> defaultdict[int, list[TeamMatch]]:
    """Return some of an event's matches as each of their entrants sees them, by date."""
    ids = [card.match.pk for card in cards]
    versions, today = read_versions(ids), league_today(event)
    proposals = {one.match_id: one for one in _proposals(ids)}
    homes, tapped = dict(_homes(event.pk)), set(_tapped(ids))
    found: defaultdict[int, list[TeamMatch]] = defaultdict(list)
    for card in sorted(cards, key=lambda card: card.match.day):
        match, proposal = card.match, proposals.get(card.match.pk)
        hosts = card.sides[match.host].entrants if card.due and match.at_home and not match.venue else ()
        seen = partial(
            TeamMatch,
            card=card,
            pads=match_pads(card, versions[match.pk]),
            proposal=proposal if proposal and _stands(proposal, card) else None,
            address=screened(event, homes.get(hosts[0], ""), whole_names=True) if hosts else "",
            has_hands=match.pk in tapped,
            today=today,
        )
        for side in card.sides:
            for entrant in set(side.entrants):
                found[entrant].append(seen(side=side.index))
    return found


def _matches_of(event: int, entrant: int) -> QuerySet[Match]:
    return published_matches(event).filter(pk__in=Seat.objects.filter(entrant=entrant).values("side__match"))


@prepared
def _own_match(event: int, entrant: int, match: int) -> QuerySet[Match, int]:
    return _matches_of(event, entrant).filter(pk=match).values_list("pk", flat=True)


@prepared
def _proposals(matches: list[int]) -> QuerySet[DateProposal]:
    return DateProposal.objects.filter(match__in=matches)


@prepared
def _homes(event: int) -> QuerySet[Captain, tuple[int, str]]:
    return Captain.objects.filter(entrant__event=event).values_list("entrant", "home")


@prepared
def _tapped(matches: list[int]) -> QuerySet[Any, int]:
    return unsent_hands().filter(game__match__in=matches).values_list("game__match", flat=True)


def place_with(card: MatchCard, asked: DateProposal | None) -> tuple[int, str]:
    """Return the side that would host a match, and its venue, if a proposal were accepted."""
    match = card.match
    if asked is None or asked.hosts is None:
        return match.host, (asked.venue if asked else "") or match.venue
    return next(side.index for side in card.sides if (asked.entrant_id in side.entrants) == asked.hosts), ""


def proposed_place(card: MatchCard, asked: DateProposal) -> str:
    """Say where a proposal would put a match, as in "at the Legion hall", or return "" if it stays there."""
    host, venue = place_with(card, asked)
    if (host, venue) == (card.match.host, card.match.venue):
        return ""
    return f"at {screened(card.match.round.stage.event, venue) or f'the home of {card.sides[host].name}'}"


def open_proposals(event: Event) -> list[tuple[MatchCard, DateProposal, str]]:
    """Return the new dates that one captain has asked for and the other has not accepted, with any place."""
    asked = {one.match_id: one for one in DateProposal.objects.filter(match__in=published_matches(event))}
    cards = match_cards(Match.objects.filter(pk__in=asked))
    standing = ((card, asked[card.match.pk]) for card in cards if _stands(asked[card.match.pk], card))
    return [(card, one, proposed_place(card, one)) for card, one in standing]


def _games_needed(sheets: Sequence[SheetVersion | None]) -> int:
    """Return how many games a match takes if these sheets, one for each possible game, are right."""
    winners = [sheet.winner if sheet else None for sheet in sheets]
    return next(count for count in range(1, len(sheets) + 1) if is_decided(winners[:count], len(sheets)))


def _stands(proposal: DateProposal, card: MatchCard) -> bool:
    return card.due and proposal.entrant_id in card.entrants
