"""A table or a captain as the sender of photos, and the photos that each may see."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from league.models import Captain, Event, Match, Photo, PhotoFile, TableLink
from league.queries.rounds.cards import match_cards
from league.queries.sheets.photos import game_title
from league.queries.visibility import published_matches


@dataclass(frozen=True)
class LinkSender:
    event: Event
    key: str
    name: str
    address: str  # Of the link's own page.
    matches: QuerySet[Match]

    @classmethod
    def of(cls, link: TableLink | Captain) -> "LinkSender":
        address = link.get_absolute_url()
        if isinstance(link, Captain):
            team = link.entrant
            matches = published_matches(team.event).filter(sides__seats__entrant=team).distinct()
            return cls(team.event, f"captain {link.pk}", f"The captain of {team.name}", address, matches)
        matches = published_matches(link.event)
        if link.entrant_id:
            matches = matches.filter(sides__seats__entrant=link.entrant_id).distinct()
        if link.match_id:
            return cls(link.event, f"pad {link.pk}", "The players", address, matches.filter(pk=link.match_id))
        at_table = matches.filter(table=link.table, round__stage__at_homes=False)
        return cls(link.event, f"pad {link.pk}", f"Table {link.table}", address, at_table)

    @property
    def files(self) -> QuerySet[PhotoFile]:
        return self.event.photo_files.filter(link=self.key)

    @property
    def photos(self) -> QuerySet[Photo]:
        """Those that it sent, and those that were accepted for its matches."""
        accepted = Q(status=Photo.Status.ACCEPTED, match_id__in=self.matches.values("pk"))
        return self.event.photos.filter(Q(file__link=self.key) | accepted).select_related("file")

    def titled(self, photos: Iterable[Photo]) -> list[tuple[Photo, str]]:
        """Each photo with its game, where that is known. A table's card serves one round after another."""
        photos = list(photos)
        matches = published_matches(self.event).filter(pk__in=[photo.match_id or 0 for photo in photos])
        cards = {card.match.pk: card for card in match_cards(matches)}
        return [
            (photo, game_title(card, photo.game) if (card := cards.get(photo.match_id or 0)) else "")
            for photo in photos
        ]
