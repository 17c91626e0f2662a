import pytest

from league.models import Player, Team
from league.queries.live.pad_editions import screen_edition
from league.queries.live.pad_screens import screen_json
from league.queries.lookups import find_link
from league.services.club.roster import change_player, change_team
from league.services.events.events import change_event
from league.services.live.links import links_for_sheets
from tests import club

CHANGES = {
    "hiding": lambda by, night: change_player(by, Player.objects.get(name="A1"), shown_as="anonymous"),
    "renaming": lambda by, night: change_team(by, Team.objects.get(name="A"), name="Aces"),
    "scores only": lambda by, night: change_event(by, night, scores_only=True),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_phone_left_on_a_finished_match_gets_a_new_tag_with_a_new_screen(night, director, change):
    match = club.card_of(night, "A", "B").match
    token = links_for_sheets(director, night, [match])[match.pk].token
    club.play(director, night, A=7, B=2)

    def seen():
        link = find_link(token)
        return screen_edition(link, match.pk, 1), screen_json(link, match.pk, 1)

    tag, screen = seen()
    CHANGES[change](director, night)
    new_tag, new_screen = seen()

    assert new_screen != screen
    assert new_tag != tag
