import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests import club
from tests.api.callers import failure, match_path, ok, rows


def test_a_match_has_its_seats_and_its_result(api_public, director, night):
    club.play(director, night, A=7, B=2)
    match = ok(api_public.get(match_path(night, "A", "B")))
    names = [side["name"] for side in match["sides"]]
    assert names[match["winner"]] == "A"
    assert dict(zip(names, match["results"][0]["score"], strict=True)) == {"A": 7, "B": 2}
    assert [[seat["position"] for seat in side["seats"]] for side in match["sides"]] == [[0, 2], [1, 3]]


def test_matches_are_filtered(api_public, director, night):
    def found(query):
        matches = rows(api_public.get(f"events/{night.slug}/matches/?{query}"))
        return sorted("".join(sorted(side["name"] for side in match["sides"])) for match in matches)

    club.play(director, night, A=7, B=2)
    team, match = club.entrant(night, "A"), club.card_of(night, "A", "B").match
    assert found(f"entrant={team.pk}") == found(f"player={team.first_player_id}") == ["AB", "AC", "AD"]
    assert found(f"entrant={team.pk}&decided=false") == ["AC", "AD"]
    assert found("outcome=played") == found(f"round={match.round_id}&table={match.table}") == ["AB"]
    assert found(f"round_number={match.round.number}") == ["AB", "CD"]


def test_matches_come_by_round_and_table_with_byes_last(api_public, director):
    matches = rows(api_public.get(f"events/{club.night(director, 'ABCDE').slug}/matches/?page_size=4"))
    assert [(match["round_number"], match["table"]) for match in matches] == [
        (1, 1),
        (1, 2),
        (1, None),
        (2, 1),
    ]


def test_two_matches_change_tables(api_director, night):
    path = f"events/{night.slug}/matches/"
    first, second = rows(api_director.get(f"{path}?round_number=1"))
    assert ok(api_director.post(f"{path}{first['id']}/move/", {"table": 2}))["table"] == 2
    assert ok(api_director.get(f"{path}{second['id']}/"))["table"] == 1


def test_a_match_is_found_only_under_its_own_event(api_public, director, night):
    hidden = club.night(director, "EF", published=False)
    match = club.card_of(hidden, "E", "F").match
    for path in (f"matches/{match.pk}/", f"matches/{match.pk}/games/1/", f"rounds/{match.round_id}/"):
        failure(api_public.get(f"events/{night.slug}/{path}"), 404, "not_found")


@pytest.mark.parametrize(
    "listed", ["entrants", "rounds", "matches", "standings", "/events", "/players", "/teams"]
)
def test_no_list_takes_more_queries_for_more_rows(api_director, director, listed):
    def cost(names, day):
        event = club.night(director, names, date=datetime.date(2026, 3, day))
        path = f"/api/v1{listed}/" if listed.startswith("/") else f"events/{event.slug}/{listed}/"
        with CaptureQueriesContext(connection) as queries:
            size = len(api_director.get(path).content)
        return len(queries), size

    few, many = cost("ABC", 1), cost("DEFGHIJKL", 2)
    assert few[0] == many[0] <= 8
    assert few[1] < many[1]
