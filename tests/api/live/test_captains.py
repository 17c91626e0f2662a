from django.urls import reverse

from tests import club
from tests.league import captain, home_league, in_days

JSON = "application/json"


def test_two_captains_move_a_match_and_agree_on_its_score(director, as_director, as_public):
    event = home_league(director, "AB")
    links = as_director.get(reverse("api-captains", args=[event.slug])).json()["results"]
    a, b = (f"/api/v1/captains/{link['token']}/" for link in links)

    def send(link, verb, basis="basis", **body):
        [seen] = as_public.get(link).json()["matches"]
        body = {"match": seen["match"]["id"], "basis": seen[basis], **body}
        answer = as_public.post(f"{link}{verb}/", body, content_type=JSON)
        assert answer.status_code == 200, answer.json()
        return answer.json()["matches"][0]

    send(a, "propose", "date_basis", date=in_days(9))
    assert send(b, "answer", "date_basis", accept=True)["match"]["effective_date"] == str(in_days(9))
    assert send(a, "report", scores="7-4, 7-5")["state"] == "sent"
    assert send(b, "dispute")["state"] == "disputed"
    agreed = send(b, "agree")
    assert (agreed["state"], agreed["games"]) == ("final", [[4, 7], [5, 7]])
    unbased = as_public.post(f"{a}agree/", {"match": agreed["match"]["id"]}, content_type=JSON)
    assert unbased.status_code == 400


def test_a_director_gives_an_address_and_revokes_a_link(director, as_director, as_public):
    event = home_league(director, "AB")
    old, route = captain(event, "A"), [event.slug, club.entrant(event, "A").pk]
    changed = as_director.patch(reverse("api-captains-change", args=route), {"home": "1 Elm"}, JSON).json()
    revoke = reverse("api-captains-revoke", args=route)
    new = as_director.post(revoke, {"basis": changed["link_basis"]}, JSON).json()
    assert (new["home"], new["address"].endswith(f"/c/{new['token']}/")) == ("1 Elm", True)
    assert as_public.get(f"/api/v1/captains/{old.token}/").status_code == 404


def test_the_desk_changes_a_host_and_enters_a_whole_match(director, as_director, as_scorer):
    event = home_league(director, "AB")
    card = club.card_of(event, "A", "B")
    route, guest = [event.slug, card.match.pk], 1 - card.match.host
    moved = as_director.post(reverse("api-match-host", args=route), {"host": card.entrants[guest]}, JSON)
    assert (moved.json()["host"], moved.json()["table"]) == (guest, 1)
    entered = as_scorer.post(
        reverse("api-match-scores", args=route), {"scores": "7-4, 7-5", "first": 1}, JSON
    )
    assert [game["score"] for game in entered.json()["results"]] == [[4, 7], [5, 7]]
