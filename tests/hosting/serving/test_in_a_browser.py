from league.hosting.serving import polls
from tests import club


def test_an_open_page_follows_a_result_through_snapshots(served, new_page, night, director, monkeypatch):
    monkeypatch.setattr(polls, "MAX_LAG", 0)
    page = new_page()
    page.goto(f"http://127.0.0.1:{served.server.port}/events/{night.slug}/standings/")
    before = page.inner_text("#live")

    club.play(director, night, A=7, B=2)

    with page.expect_response(lambda answer: answer.headers.get("content-encoding") == "gzip"):
        pass
    page.wait_for_function("text => document.getElementById('live').innerText !== text", arg=before)
