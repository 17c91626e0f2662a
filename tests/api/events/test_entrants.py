from league.models import Team
from league.services.club.roster import add_team
from tests import club
from tests.api.callers import failure, ok, rows


def names(entrants):
    return [entrant["name"] for entrant in entrants]


def test_the_public_reads_the_entrants_by_name(api_public, director):
    event = club.event_of(director, "CAB")
    assert names(rows(api_public.get(f"events/{event.slug}/entrants/"))) == ["A", "B", "C"]


def test_a_team_is_entered_once_changed_and_taken_out(api_director, director):
    event, team = club.event_of(director, "AB"), add_team(director, name="Late")
    path = f"events/{event.slug}/entrants/"
    entrant = ok(api_director.post(path, {"team": team.pk, "fixed_table": 2}), 201)
    assert ok(api_director.post(path, {"team": team.pk}), 201) == entrant
    changed = ok(api_director.patch(f"{path}{entrant['id']}/", {"seed": 1}))
    assert (changed["seed"], changed["fixed_table"]) == (1, 2)
    ok(api_director.delete(f"{path}{entrant['id']}/"), 204)
    assert names(rows(api_director.get(path))) == ["A", "B"]


def test_an_entry_names_one_member(api_director, night):
    error = failure(api_director.post(f"events/{night.slug}/entrants/", {}), 400, "invalid")
    assert error["message"] == "Give either a team or a player."


def test_attendance_adds_names_and_with_ids_takes_out_the_rest(api_director, director):
    path = f"events/{club.event_of(director, 'AB').slug}/entrants/attendance/"
    assert names(ok(api_director.post(path, {"names": "C: Ann, Bo"}))) == ["A", "B", "C"]
    came = {"teams": [Team.objects.get(name="B").pk], "names": "D"}
    assert names(ok(api_director.post(path, came))) == ["B", "D"]


def test_a_seated_team_cannot_just_be_taken_out(api_director, night):
    response = api_director.delete(f"events/{night.slug}/entrants/{club.entrant(night, 'A').pk}/")
    assert "Withdraw them" in failure(response, 400, "refused")["message"]
