"""Who hosts the matches of a stage that is played at homes."""

from collections.abc import Iterable

from league.models import Match, Round, Stage
from league.pairing.hosts import Meeting, choose_hosts
from league.queries.rounds.cards import match_cards
from league.queries.rounds.underway import stage_matches


def share_hosting(stage: Stage, rounds: Iterable[Round]) -> None:
    """Share out the hosting of these rounds, after those before them. Callers hold the event's lock.

    In a bracket nobody knows who will meet, so the side on the upper line hosts.
    """
    rounds = list(rounds)
    if not (stage.at_homes and rounds) or stage.is_bracket:
        return
    earlier = stage_matches(stage).filter(round__number__lt=min(one.number for one in rounds))
    settled: list[Meeting] = []
    free: dict[Match, Meeting] = {}
    for card in match_cards(earlier | Match.objects.filter(round__in=rounds)):
        match = card.match
        if card.seated and len(card.sides) == 2:
            pair = card.entrants[0], card.entrants[1]
            if match.round in rounds and card.due and not match.host_chosen:
                free[match] = pair
            elif not match.venue:
                settled.append((pair[match.host], pair[1 - match.host]))
    for (match, pair), (host, _) in zip(free.items(), choose_hosts([*free.values()], settled), strict=True):
        match.host = pair.index(host)
    Match.objects.bulk_update(free, ["host"])
