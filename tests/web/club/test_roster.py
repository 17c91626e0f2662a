from django.urls import reverse

from league.models import Player, Team
from league.services.club.pasted_names import add_listed_teams
from tests import club
from tests.web.pages import text_of


def test_a_pasted_list_with_a_fault_stays_in_the_form(as_director):
    response = as_director.post(reverse("paste-roster"), {"kind": "players", "names": "Ann\nBo\nann"})

    assert "Line 3: ann Ann is also on line 1" in text_of(response)
    assert b"Ann\nBo\nann</textarea>" in response.content
    assert not Player.objects.exists()


def test_a_team_can_take_a_name_and_give_it_up(director, as_director):
    (team,) = add_listed_teams(director, "Ann & Bo")
    address = reverse("edit-team", args=[team.pk])
    fields = {"first_player": team.first_player_id, "second_player": team.second_player_id, "active": "on"}

    assert "Aces Ann & Bo" in text_of(as_director.post(address, {**fields, "name": "Aces"}, follow=True))
    as_director.post(address, {**fields, "name": ""})

    assert Team.objects.get().name == "Ann & Bo"


def test_removing_somebody_who_has_played_says_what_to_do(as_director, night):
    response = as_director.post(reverse("remove-player", args=[Player.objects.first().pk]), follow=True)

    assert "Uncheck “still plays” instead" in text_of(response)


def test_contact_details_are_for_directors(as_director, as_scorer):
    as_director.post(reverse("add-player"), {"name": "Ann", "phone": "555-0142", "shown_as": "name"})

    assert "555-0142" in text_of(as_director.get(reverse("roster")))
    assert b"555-0142" not in as_scorer.get(reverse("roster")).content


def test_a_list_is_shown_as_it_was_read_and_added_only_then(director, as_director):
    add_listed_teams(director, "Aces: Joe Elm, Al Ash")
    address, sent = reverse("paste-roster"), {"kind": "teams", "names": "Trump Tight - Joe Elm & Jim Elm"}

    assert "New team Trump Tight: Joe Elm Member and Jim Elm New" in text_of(as_director.post(address, sent))
    assert Team.objects.count() == 1

    seen = club.as_read(as_director, address, sent)
    assert as_director.post(address, {**seen, "names": "Retyped: Cy, Di"}).status_code == 200
    for _ in range(2):
        assert as_director.post(address, seen).status_code == 302
    assert [team.name for team in Team.objects.all()] == ["Aces", "Trump Tight"]


def test_hiding_a_member_tells_the_director_of_the_team_and_offers_another_name(director, as_director):
    (team,) = add_listed_teams(director, "Oak/Elm: Ann Oak, Bo Elm")
    hide = {"name": "Ann Oak", "shown_as": "anonymous", "active": "on"}

    page = text_of(as_director.post(reverse("edit-player", args=[team.first_player_id]), hide, follow=True))

    assert f"“Oak/Elm” would give away a hidden member, so the public sees “Unnamed team {team.pk}”" in page
    assert "Choose another name" in page


def test_each_form_that_adds_to_the_roster_adds_once_when_sent_twice(director, as_director):
    ann, bo = add_listed_teams(director, "Aces: Ann, Bo")[0].players
    token = {"csrfmiddlewaretoken": "one copy of the page"}
    for _ in range(2):
        as_director.post(reverse("add-team"), {"first_player": ann.pk, "second_player": bo.pk, **token})
        added = as_director.post(reverse("add-player"), {"name": "Cy", "shown_as": "name", **token})

    assert (Team.objects.count(), Player.objects.count(), added.status_code) == (2, 3, 302)
