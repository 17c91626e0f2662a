import datetime

from django.utils import timezone

from league.models import Draw, Receipt, StoredStandings
from league.services.club.settings import change_club
from league.tasks import housekeeping
from tests import club


def test_housekeeping_catches_up_with_what_no_task_did(director, night, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    long_ago = timezone.now() - datetime.timedelta(days=8)
    stage = club.event_of(director, "EFGH", name="Undrawn").stages.get()
    dropped = Draw.objects.create(stage=stage, first_round=1, seed=1)
    Draw.objects.filter(pk=dropped.pk).update(touched_at=long_ago)
    Receipt.objects.create(key="old")
    Receipt.objects.update(made_at=long_ago)
    Receipt.objects.create(key="new")
    change_club(director, name="Renamed")  # It raises every revision, and starts no task.

    housekeeping()

    dropped.refresh_from_db()
    night.refresh_from_db()
    assert dropped.status == Draw.Status.READY
    assert [receipt.key for receipt in Receipt.objects.all()] == ["new"]
    assert StoredStandings.objects.get(event=night).revision == night.revision
    assert list((tmp_path / "backups").glob("*-daily.zip"))
