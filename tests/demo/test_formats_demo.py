from league.demo.formats import add_to_demo
from league.demo.roster import add_sample_teams
from league.models import Event
from tests.playing import built, due


def test_the_sample_club_has_two_finished_nights_and_a_running_knockout(director):
    add_sample_teams(director)

    add_to_demo(director)

    states = {event.name: (built(event).finished, len(due(event))) for event in Event.objects.all()}
    assert states == {"Sample mixer": (True, 0), "Sample draw dominoes": (True, 0), "Sample open": (False, 1)}
