def test_any_website_may_read_what_is_public_and_nothing_else(as_public, as_director, night):
    def allowed(response):
        return response.get("Access-Control-Allow-Origin")

    assert allowed(as_public.get(f"/api/v1/events/{night.slug}/standings/")) == "*"
    assert allowed(as_public.get("/api/v1/events/nothing/")) == "*"
    assert allowed(as_public.get("/api/v1/events")) == "*"
    assert allowed(as_public.get("/api/v1/players/")) is None
    assert allowed(as_director.get("/api/v1/players/")) is None
    assert allowed(as_director.get("/api/v1/events/")) is None
    assert allowed(as_public.post("/api/v1/sheets/check/", {}, "application/json")) is None


def test_a_script_may_ask_whether_a_public_read_has_changed(as_public, db):
    def asked(address, method):
        return as_public.options(f"/api/v1/{address}", headers={"Access-Control-Request-Method": method})

    answer = asked("events/", "GET")
    assert (answer.status_code, answer["Access-Control-Allow-Headers"]) == (204, "If-None-Match")
    assert answer["Access-Control-Allow-Origin"] == "*"
    for refused in (asked("events/", "POST"), asked("players/", "GET")):
        assert "Access-Control-Allow-Origin" not in refused
