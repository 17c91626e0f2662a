"""Storing standings, which holds no lock."""

import pytest

from league.models import Event, StoredStandings
from league.services.standings import storing


@pytest.mark.parametrize("step", ["standings", "pack", "stamp_small_event"])
def test_an_event_may_be_deleted_at_any_step(night, monkeypatch, step):
    real = getattr(storing, step)

    def after_deleting(given):
        Event.objects.all().delete()
        return real(given)

    monkeypatch.setattr(storing, step, after_deleting)

    storing.store_standings(Event.objects.get(), builder="web")

    assert not StoredStandings.objects.exists()
