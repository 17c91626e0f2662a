import pytest
from django.urls import reverse

from tests.web.pages import text_of


@pytest.mark.parametrize(("page", "field"), [("entrants", "came"), ("draw-partners", "players")])
def test_a_ticked_id_too_long_for_the_database_is_refused(as_director, night, page, field):
    response = as_director.post(reverse(page, args=[night.slug]), {field: ["9" * 30]})

    assert "Tick only those in the list." in text_of(response)
    assert night.entrants.count() == 4
