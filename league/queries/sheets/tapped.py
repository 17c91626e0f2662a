"""Hands tapped in at the table, as the desk sees them."""

from django.db.models import Exists, OuterRef, QuerySet

from league.models import PadHand, SheetVersion


def standing_hands() -> QuerySet[PadHand]:
    """The hands that are on a pad now: not undone, and tapped since the game's counted version."""
    later = SheetVersion.objects.filter(
        game=OuterRef("game"), status=SheetVersion.Status.COUNTED, made_at__gte=OuterRef("made_at")
    )
    return PadHand.objects.filter(~Exists(later), undone=False)


def unsent_hands() -> QuerySet[PadHand]:
    """The standing hands of games that their table has not sent in."""
    sent = SheetVersion.objects.filter(
        game=OuterRef("game"), source=SheetVersion.Source.TABLE, status__in=SheetVersion.UNSETTLED
    )
    return standing_hands().filter(~Exists(sent))


def open_disputes() -> QuerySet[SheetVersion]:
    """The disputed versions that their tables took back to correct, where nothing has counted since."""
    settled = SheetVersion.objects.filter(
        game=OuterRef("game"), status=SheetVersion.Status.COUNTED, number__gt=OuterRef("number")
    )
    return SheetVersion.objects.filter(~Exists(settled), taken_back_in_dispute=True)
