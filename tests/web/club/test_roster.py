from django.urls import reverse

from league.models import Player, Team
from tests.web.pages import text_of


def test_a_pasted_list_with_a_fault_stays_in_the_form(as_director):
    response = as_director.post(reverse("paste-roster"), {"kind": "players", "names": "Ann\nBo\nann"})

    assert "Line 3: Ann is also on line 1" in text_of(response)
    assert b"Ann\nBo\nann</textarea>" in response.content
    assert not Player.objects.exists()


def test_a_team_can_take_a_name_and_give_it_up(as_director):
    as_director.post(reverse("paste-roster"), {"kind": "teams", "names": "Ann & Bo"})
    team = Team.objects.get()
    address = reverse("edit-team", args=[team.pk])
    fields = {"first_player": team.first_player_id, "second_player": team.second_player_id, "active": "on"}

    assert "Aces Ann & Bo" in text_of(as_director.post(address, {**fields, "name": "Aces"}, follow=True))
    as_director.post(address, {**fields, "name": ""})

    assert Team.objects.get().name == "Ann & Bo"


def test_removing_somebody_who_has_played_says_what_to_do(as_director, night):
    response = as_director.post(reverse("remove-player", args=[Player.objects.first().pk]), follow=True)

    assert "Untick “still plays” instead" in text_of(response)


def test_contact_details_are_for_directors(as_director, as_scorer):
    as_director.post(reverse("add-player"), {"name": "Ann", "phone": "555-0142", "shown_as": "name"})

    assert "555-0142" in text_of(as_director.get(reverse("roster")))
    assert b"555-0142" not in as_scorer.get(reverse("roster")).content
