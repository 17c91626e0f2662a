from types import SimpleNamespace

from league.api.live.pad_serializers import ClockSerializer


def test_only_the_stated_fields_are_shown_and_each_has_its_own_value():
    clock = SimpleNamespace(ends_at=None, paused_with=90, internal="not for the public")
    assert ClockSerializer(clock).data == {"ends_at": None, "paused_with": 90}
