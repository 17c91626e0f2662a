def test_any_website_may_read_what_is_public_and_nothing_else(as_public, as_director, night):
    def allowed(response):
        return response.get("Access-Control-Allow-Origin")

    assert allowed(as_public.get(f"/api/v1/events/{night.slug}/standings/")) == "*"
    assert allowed(as_public.get("/api/v1/events/nothing/")) == "*"
    assert allowed(as_director.get("/api/v1/players/")) is None
    assert allowed(as_director.get("/api/v1/events/")) is None
    assert allowed(as_public.post("/api/v1/sheets/check/", {}, "application/json")) is None
