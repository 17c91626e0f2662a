import datetime

from django.urls import reverse

from league.services.rounds.changes import move_match
from tests import club
from tests.playing import due
from tests.support.pdfs import pdf_text


def printed(client, route, *arguments):
    return pdf_text(client.get(reverse(route, args=arguments)))


def test_a_moved_match_shows_its_time_and_date_on_pages_and_paper(director, client, night):
    early, late = (card.match for card in due(night)[:2])
    move_match(director, early, date=None, time=datetime.time(17, 30))
    move_match(director, late, date=datetime.date(2026, 3, 5))

    for route in ("event", "rounds"):
        assert "Moved to 5:30 p.m." in client.get(reverse(route, args=[night.slug])).text
    seating = printed(client, "seating-pdf", night.slug, early.round_id)
    assert "Moved to 5:30 p.m." in seating
    assert "Moved to Thursday, March 5" in seating


def test_printed_standings_call_a_tie_break_one_and_leave_zero_unsigned(director, client, night):
    club.play(director, night, A=7, B=2)
    club.play(director, night, C=7, B=3)

    text = printed(client, "standings-pdf", night.slug)

    assert "Tiebreaker: fewest against" in text
    assert "+0" not in text


def test_an_embed_has_its_date(client, night):
    assert "Tuesday, March 3, 2026" in client.get(reverse("embed", args=[night.slug])).text
