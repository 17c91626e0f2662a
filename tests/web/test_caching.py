import datetime

from django.urls import reverse
from django.utils import timezone

from league.services.events.sign_ups import change_flyer
from tests import club


def test_a_flyer_stops_offering_sign_ups_once_its_day_is_past(director, as_public, monkeypatch):
    event = club.event_of(director, "", kind="tournament", date=datetime.date(2099, 5, 2))
    change_flyer(director, event, takes_sign_ups=True)
    flyer, form = reverse("flyer", args=[event.slug]), reverse("sign-up", args=[event.slug])
    before = as_public.get(flyer)
    assert form in before.text

    monkeypatch.setattr(timezone, "now", lambda: datetime.datetime(2099, 5, 4, tzinfo=datetime.UTC))
    after = as_public.get(flyer, headers={"If-None-Match": before["ETag"]})

    assert after.status_code == 200
    assert form not in after.text
