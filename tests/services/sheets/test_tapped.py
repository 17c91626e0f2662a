from league.models import Game, SheetVersion
from league.queries.sheets.inputs import SheetInput
from league.services.sheets.tapped import preserve_pad
from tests import club, phones


def test_a_pad_is_kept_once_as_a_version_that_does_not_count(director, night):
    phone = phones.at_table(director, night)
    phone.tap(*club.SEVEN_TWO[:4])

    kept = preserve_pad(Game.objects.get(), reason="Set aside.")

    assert (kept.source, kept.status, kept.score) == ("table", "replaced", [3, 1])
    assert SheetInput.of(kept).hands == club.SEVEN_TWO[:4]
    assert not phone.match.hands
    assert preserve_pad(Game.objects.get(), reason="Again.") is None
    assert SheetVersion.objects.count() == 1
