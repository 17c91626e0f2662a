"""Which matches a link opens."""

from league.basis import Facts
from league.models import Event, Match, TableLink
from league.queries.live.pads import MatchPads, due_versions, read_games
from league.queries.rounds.cards import MatchCard, published_card
from league.queries.rounds.open_rounds import due_matches


def due_at(link: TableLink) -> list[MatchCard]:
    return [one for one in due_matches(link.event) if _reaches(link, one.match) and _opens(link, one)]


def opened_by(link: TableLink) -> list[MatchPads]:
    """A sheet's one match. For a table card, those begun there, and the next once the table is free."""
    if link.match_id:
        return read_games(due_at(link) or _seated(link, link.match_id), due_versions(link.event))
    opened, free = [], True
    for match in read_games(due_at(link), due_versions(link.event)):
        if free or match.begun:
            opened.append(match)
            free = not match.holds_table
    return opened


def seen_by(link: TableLink, match_id: int) -> MatchPads | None:
    """Any match at a link's table, so that its phones keep it once the card has moved on."""
    return next(iter(read_games(_seated(link, match_id))), None)


def revoking_facts(event: Event) -> Facts:
    """Return the basis of revoking, so that doing it twice does not stop the codes printed in between."""
    return {"revoked": event.table_links.exclude(revoked_at=None).count()}


def _seated(link: TableLink, match_id: int) -> list[MatchCard]:
    card = published_card(link.event, match_id)
    return [card] if card and card.seated and _reaches(link, card.match) and _opens(link, card) else []


def _reaches(link: TableLink, match: Match) -> bool:
    return match.pk == link.match_id if link.match_id else match.table == link.table


def _opens(link: TableLink, card: MatchCard) -> bool:
    """A captain's pad opens only that team's match, and a table's card none at a home or yet to be called."""
    if link.entrant_id:
        return link.entrant_id in card.entrants
    return bool(link.match_id) or not (card.match.at_home or card.match.is_waiting)
