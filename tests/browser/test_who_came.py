from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from league.services.club.pasted_names import add_listed_teams
from tests import club
from tests.browser.typist import Typist


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def checked(page):
    return page.locator("label:has([name=came]:checked)").all_inner_texts()


def test_a_reading_can_be_changed_and_back_keeps_the_same_checks(page, live_server, director):
    event = club.event_of(director, "BDFH")
    add_listed_teams(director, "C\nE\nG")
    Typist(page).sign_in(live_server.url, "Director")
    page.goto(live_server.url + reverse("entrants", args=[event.slug]))

    page.get_by_label("D", exact=True).uncheck()
    page.get_by_label("Type or paste anybody new").fill("Ann & Bo\nBYE")
    press(page, "Save and draw round 1")
    expect(page.get_by_role("heading", name="How the list was read")).to_be_focused()
    assert not Axe().run(page).violations_count
    page.get_by_label("New team Ann & Bo, with no players named").check()
    press(page, "Save and draw round 1")
    expect(page.get_by_role("button", name="Publish")).to_be_visible()

    page.go_back()
    expect(page.get_by_role("heading", name="Who came")).to_be_visible()
    assert [name.strip() for name in checked(page)] == ["Ann & Bo", "B", "F", "H"]
    press(page, "Save")

    expect(page.get_by_text("Saved: 4 entered.")).to_be_visible()
    entered = {one.name: one.first_player_id is None for one in event.entrants.all()}
    assert entered == {"Ann & Bo": True, "B": False, "F": False, "H": False}
