import pytest

from league.errors import Forbidden, Refused
from league.models import Season
from league.services.events.events import repeat_event
from league.services.standings.seasons import change_season, create_season, delete_season
from tests.seasons import season_of


@pytest.mark.parametrize(
    ("settings", "field", "cause"),
    [
        ({"name": "  "}, "name", "blank"),
        ({"method": "luck"}, "method", "not a valid choice"),
        ({"method": "places"}, "place_points", "Give the points"),
        ({"place_points": [1, 2, 3]}, "place_points", "Place 2 would get more"),
        ({"place_points": [3, -1]}, "place_points", "Place 2 must be worth"),
        ({"place_points": [1] * 201}, "place_points", "200 places"),
        ({"method": "share", "attendance_points": 1}, "attendance_points", "cannot be added to a share"),
        ({"best_nights": 0}, "best_nights", "greater than or equal to 1"),
    ],
)
def test_settings_that_make_no_sense_are_refused(director, settings, field, cause):
    with pytest.raises(Refused, match=cause) as refused:
        season_of(director, [], **settings)

    assert refused.value.field == field
    assert not Season.objects.exists()


def test_only_a_director_writes(director, scorer):
    season = season_of(director, [])

    for attempt in (
        lambda: create_season(scorer, name="Mine"),
        lambda: change_season(scorer, season, name="Mine"),
        lambda: delete_season(scorer, season),
    ):
        with pytest.raises(Forbidden, match="Only a director"):
            attempt()
    assert Season.objects.get().name == "Spring"


def test_an_event_is_in_one_season_and_outlives_it(director, night):
    spring = season_of(director, [night])
    again = season_of(director, [night])
    night.refresh_from_db()
    assert (list(spring.events.all()), again.slug) == ([], "spring-2")
    assert repeat_event(director, night).season == again

    revision = night.revision
    delete_season(director, again)

    night.refresh_from_db()
    assert (night.season, night.revision) == (None, revision + 1)
    with pytest.raises(Refused, match="has been deleted"):
        change_season(director, again, name="Back")
