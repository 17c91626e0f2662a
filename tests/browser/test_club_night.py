"""A whole night in a browser, against the real `serve` command on an empty data folder."""

import datetime
import re
from collections import Counter

from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.typist import Typist
from tests.club import PASSWORD

# From the strongest down: the earlier in this list wins every game.
TEAMS = ["Aces", "Blanks", "Counters", "Deuces", "Ends", "Fives", "Grand Slam"]
NS_WINS = ["1304+", "2315+", "0", "3847+", "4346-", "1358-", "3423+", "2300-", "1322+"]
EW_WINS = [{"1": "2", "2": "1", "3": "4", "4": "3", "0": "0"}[keys[0]] + keys[1:] for keys in NS_WINS]


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def start_club(page, site):
    page.goto(site.setup_link)
    page.get_by_label("Club name").fill("Test 42 Club")
    page.get_by_label("Your name").fill("Pat")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Create my account")


def type_the_open_sheet(typist, *, by_hand):
    """Returns the two teams."""
    typist.ready()
    ns, ew = typist.page.locator(".final label").all_inner_texts()
    ns_wins = TEAMS.index(ns) < TEAMS.index(ew)
    for keys in (NS_WINS if ns_wins else EW_WINS) if by_hand else ():
        assert typist.press(keys) <= 6
    assert typist.save("⏎7⏎2⏎" if ns_wins else "⏎2⏎7⏎") <= 8
    return frozenset((ns, ew))


def test_seven_teams_from_first_start_to_public_standings(start_site, page, new_page):
    site = start_site()
    start_club(page, site)
    press(page, "New event", "link")
    press(page, "Choose from every format", "link")
    page.locator("#id_date").fill(str(timezone.localdate() - datetime.timedelta(weeks=1)))
    press(page, "Next: who plays")
    page.get_by_label("Type or paste").fill("\n".join(f"{team}: {team} One, {team} Two" for team in TEAMS))
    press(page, "Save and draw round 1")
    press(page, "Save and draw round 1")  # Once more, having seen how the new names were read.
    expect(page.get_by_text("Everyone has a bye once")).to_be_visible(timeout=30_000)
    press(page, "Publish")
    for paper in ("seating", "score sheets"):
        address = page.get_by_role("link", name=re.compile(paper, re.IGNORECASE)).locator(
            "[href$='.pdf']:scope"
        )
        assert page.request.get(site.url + address.first.get_attribute("href")).body().startswith(b"%PDF")

    room = new_page(360, 740)
    room.goto(site.url)
    room.get_by_role("table", name="Recent results").get_by_role("link").click()
    typist, played = Typist(page), Counter()
    for _ in range(7):
        page.locator("a.primary.big").click()
        played.update(type_the_open_sheet(typist, by_hand=table == 0) for table in range(3))
        expect(page.get_by_role("heading", level=1)).to_have_text("Desk")

    assert (len(played), set(played.values())) == (21, {1})
    # Nobody has touched the phone since before the first result.
    expect(room.get_by_role("heading", level=1)).to_have_text("Final standings", timeout=20_000)
    expect(room.locator("tbody th")).to_have_text(TEAMS)
    expect(room.locator("tbody tr").first).to_contain_text(re.compile(r"6–0\s+42\s+12"))

    # Next week takes three presses, and no typing.
    page.goto(site.url)
    for button in ("Start today from last time", "Save and draw round 1", "Publish"):
        press(page, button)
    expect(page.get_by_text("Round 1 is published")).to_be_visible()
