from league.queries.standings.tables import StandingsRow
from tests import club
from tests.api.callers import failure, ok, rows


def places(client, event):
    return [(row["place"], row["name"]) for row in ok(client.get(f"events/{event.slug}/standings/"))["rows"]]


def test_the_standings_are_those_of_the_pages(api_public, director, night):
    club.play(director, night, A=2, B=7)
    shown = ok(api_public.get(f"events/{night.slug}/standings/"))
    assert [StandingsRow(plain_name=row.pop("name"), **row) for row in map(dict, shown["rows"])] == list(
        club.table(night).values()
    )
    assert (shown["rows"][0]["name"], shown["finished"]) == ("B", False)
    assert shown["tables"][0]["rows"] == shown["rows"]


def test_the_etag_holds_until_the_next_write(api_public, director, night, django_assert_num_queries):
    path = f"events/{night.slug}/standings/"
    etag = api_public.get(path)["ETag"]
    for sent in (etag, f'"other", W/{etag}'):
        with django_assert_num_queries(1):
            unchanged = api_public.get(path, HTTP_IF_NONE_MATCH=sent)
        assert (unchanged.status_code, unchanged.content, unchanged["ETag"]) == (304, b"", etag)
    club.play(director, night, A=7, B=2)
    changed = api_public.get(path, HTTP_IF_NONE_MATCH=etag)
    assert ok(changed)["rows"][0]["wins"] == 1
    assert changed["ETag"] != etag


def test_a_tie_is_settled_and_the_ruling_undone(api_director, api_public, director):
    event = club.night(director, "ABC")
    for winner, loser in ("AB", "BC", "CA"):
        club.play(director, event, **{winner: 7, loser: 5})
    path = f"events/{event.slug}/tie-rulings/"
    order = [club.entrant(event, name).pk for name in "CAB"]
    sent = {"stage": event.stages.get().pk, "entrants": order, "method": "domino_draw"}
    assert (
        "entrants"
        in failure(api_director.post(path, {**sent, "entrants": order[:2]}), 400, "refused")["fields"]
    )
    ruling = ok(api_director.post(path, sent), 201)
    assert places(api_public, event) == [(1, "C"), (2, "A"), (3, "B")]
    assert rows(api_public.get(path)) == [ruling]
    ok(api_director.delete(f"{path}{ruling['id']}/"), 204)
    assert places(api_public, event) == [(1, "A"), (1, "B"), (1, "C")]
