import pytest
from bs4 import BeautifulSoup
from django.template import Context, Template
from django.urls import reverse

from league.queries.sheets.hand_text import ToldHand
from league.services.sheets.replays import attach_replay
from tests import club
from tests.seasons import write
from tests.support.deals import MADE


def test_every_word_of_a_hand_stays_text():
    hand = ToldHand(1, "<i>Al bid 30", "<i>", "<i>Set", False, "<i>Bo shook", [(0, False), (1, True)])

    drawn = Template("{% load hands %}{% hand_rows hands %}").render(Context({"hands": [hand]}))

    row = BeautifulSoup(drawn, "html.parser")
    assert [cell.text for cell in row.select("th, td")] == [
        "1",
        "<i>Al bid 30, <i> <i>Set <i>Bo shook",
        "0",
        "1",
    ]
    assert [row.select_one(kind).text for kind in (".badge.error", ".quiet", "b")] == ["<i>Set", "0", "1"]


@pytest.mark.parametrize(("viewer", "may_add"), [("as_public", []), ("as_scorer", [2, 4, 5, 6, 7, 8, 9])])
def test_anybody_may_open_a_replay_and_a_scorer_may_add_one(request, director, night, viewer, may_add):
    card = club.card_of(night, "A", "B")
    write(director, card, hands=club.SEVEN_TWO)
    attach_replay(director, card.match, MADE, hand=1)

    page = request.getfixturevalue(viewer).get(reverse("match", args=[night.slug, card.match.pk]))

    links = BeautifulSoup(page.text, "html.parser").select(".hands a")
    assert [link.text for link in links] == [
        "Replay of hand 1",
        *(f"Add replay to hand {number}" for number in may_add),
    ]
    assert links[0]["href"] == reverse("hand-replay", args=[night.slug, card.match.pk, 1, 1])
