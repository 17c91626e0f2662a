from tests.api.callers import failure, ok


def test_a_director_changes_what_everyone_reads(api_director, api_public):
    ok(api_director.patch("club/", {"name": "Sample 42 Club", "paper": "a4"}))
    club = ok(api_public.get("club/"))
    assert (club["name"], club["paper"], club["time_zone"]) == ("Sample 42 Club", "a4", "America/Chicago")


def test_an_unknown_time_zone(api_director):
    error = failure(api_director.patch("club/", {"time_zone": "Texas"}), 400, "invalid")
    assert "America/Chicago" in error["fields"]["time_zone"][0]
