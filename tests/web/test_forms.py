import pytest
from django.urls import reverse

from league.services.club.roster import add_team, remove_team
from tests.web.pages import text_of


@pytest.mark.parametrize(("page", "field"), [("entrants", "came"), ("draw-partners", "players")])
def test_a_checked_id_too_long_for_the_database_is_refused(as_director, night, page, field):
    response = as_director.post(reverse(page, args=[night.slug]), {field: ["9" * 30]})

    assert "Check only those in the list." in text_of(response)
    assert night.entrants.count() == 4


def test_a_check_on_somebody_since_removed_is_explained(director, as_director, night):
    gone = add_team(director, name="Treys")
    came = [gone.pk]
    remove_team(director, gone)

    response = as_director.post(reverse("entrants", args=[night.slug]), {"came": came})

    assert "has since been merged or removed" in text_of(response)
