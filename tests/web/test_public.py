import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.models import Event
from league.queries.rounds.cards import event_rounds
from league.queries.sheets.inputs import SheetInput
from league.services.events.events import change_event
from league.services.locks import raise_revisions
from league.services.sheets.saving import save_sheet
from tests import club
from tests.web.pages import text_of

EVENT_PAGES = ["event", "standings", "cross-table", "rounds"]


def queries_of(client, address):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)


def test_the_front_page_tells_a_new_site_what_to_do(as_public):
    assert "use the one-time link" in text_of(as_public.get("/"))


@pytest.mark.parametrize("page", EVENT_PAGES)
def test_an_event_taken_off_the_public_pages_is_gone_from_them(director, as_public, as_scorer, night, page):
    address = reverse(page, args=[night.slug])
    assert "Test night" in text_of(as_public.get(address))

    change_event(director, night, published=False)

    assert as_public.get(address).status_code == 404
    assert "Test night" not in text_of(as_public.get("/")) + text_of(as_public.get("/events/"))
    assert "Not public" in text_of(as_scorer.get(address))


def test_unchanged_standings_cost_one_query_and_are_never_stale(
    director, as_public, night, django_assert_num_queries
):
    address = reverse("standings", args=[night.slug])
    etag = as_public.get(address)["ETag"]
    with django_assert_num_queries(2):
        assert as_public.get(address, headers={"If-None-Match": etag}).status_code == 304
        assert "Standings" in text_of(as_public.get(address))

    club.play(director, night, C=7, D=0)

    assert "1 C 1 1–0 7 0" in text_of(as_public.get(address, headers={"If-None-Match": etag}))


def test_the_public_never_gets_a_directors_copy(as_director, as_public, night):
    as_director.get(night.get_absolute_url())

    assert "Enter sheet" not in text_of(as_public.get(night.get_absolute_url()))


@pytest.mark.parametrize("page", EVENT_PAGES)
def test_a_page_takes_no_more_queries_for_more_teams(director, as_public, page):
    counts = []
    for names in ("ABC", "DEFGHIJKL"):
        event = club.night(director, names)
        club.play(director, event, **{names[0]: 7, names[1]: 1})
        raise_revisions(Event.objects.all())
        counts.append(queries_of(as_public, reverse(page, args=[event.slug])))

    assert counts[0] == counts[1]
    assert page != "standings" or counts[0] <= 8


def test_a_game_is_told_hand_by_hand(director, as_public, night):
    card = event_rounds(night)[0].tables[0]
    save_sheet(director, card.match, SheetInput(club.SEVEN_TWO), base=0)

    page = text_of(as_public.get(reverse("match", args=[night.slug, card.match.pk])))

    assert f"1 {card.seats[0].name} bid 30, fours Made" in page
    assert "3 All passed" in page
    assert f"5 {card.seats[3].name} bid 34, sixes Set" in page


def test_the_cross_table_reads_from_each_row(director, as_public, night):
    club.play(director, night, A=2, B=7)

    page = text_of(as_public.get(reverse("cross-table", args=[night.slug])))

    assert "1. B 7–2 2. A 2–7" in page


@pytest.mark.parametrize("page", EVENT_PAGES)
def test_names_stay_text(director, as_public, page):
    event = club.night(director, ["<i>Trumps<i>", "B"], name="<script>night")

    content = as_public.get(reverse(page, args=[event.slug])).content.decode()

    assert "&lt;i&gt;Trumps" in content
    assert "<i>" not in content
    assert "<script>night" not in content
