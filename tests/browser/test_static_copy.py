"""A static copy, walked in a browser with no Seven Marks running."""

import random
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urldefrag, urlsplit
from urllib.request import url2pathname

import pytest

from league.demo.play import play_round
from league.files.static_copy import site_files, write_folder
from league.models import Club, Season
from league.queries.rounds.cards import event_rounds
from league.services.events.stages import add_stage
from tests import club

LINKS = "[...document.querySelectorAll('[href], [src]')].map(one => one.href?.baseVal ?? one.href ?? one.src)"


@pytest.fixture
def copy(director, tmp_path):
    """One of each kind of page: a season, a round robin with hands, and a bracket still to be played."""
    season = Season.objects.create(name="Spring", slug="spring", published=True)
    event = club.night(director, "ABC", season=season, date=Club.load().today())
    for round_ in event_rounds(event):
        play_round(director, round_, random.Random(round_.round.number))
    club.draw(director, add_stage(director, event, source=event.stages.get(), format="single_elimination"))
    write_folder(site_files(), tmp_path / "clubs" / "ours")
    return tmp_path / "clubs" / "ours"


def test_no_link_is_broken_from_a_folder_or_under_a_path_of_a_web_host(copy, page, tmp_path):
    failed = []
    # Leaving a page may cut short the request for its icon.
    page.on("requestfailed", lambda request: "ABORTED" in request.failure or failed.append(request.url))
    front = (copy / "index.html").as_uri()
    seen, waiting, anchors = {front}, [front], set()
    while waiting:
        page.goto(address := waiting.pop())
        if not address.endswith("standings.html"):  # That one stands alone, to go on another website.
            styled = "getComputedStyle(document.querySelector('.masthead')).borderBottomWidth"
            assert page.evaluate(styled) == "4px", address
        for link in page.evaluate(LINKS):
            target, fragment = urldefrag(link)
            assert target.startswith(copy.as_uri()), f"{address} leads out of the copy, to {link}"
            file = Path(url2pathname(urlsplit(target).path))
            assert file.is_file(), f"{address} has a broken link, {link}"
            anchors |= {(file, fragment)} if fragment else set()
            if target not in seen and file.suffix == ".html":
                waiting.append(target)
            seen.add(target)

    assert not failed
    assert all(f'id="{fragment}"' in file.read_text("utf-8") for file, fragment in anchors)
    assert {file.as_uri() for file in copy.rglob("*.html")} <= seen

    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        page.on("response", lambda response: response.status < 400 or failed.append(response.url))
        page.goto(f"http://127.0.0.1:{host.server_port}/clubs/ours/")
        page.get_by_role("link", name="Standings").first.click()
        page.get_by_role("link", name="Print or share").click()
        page.wait_for_function("document.querySelector('.picture')?.naturalWidth === 1080")
        host.shutdown()
    assert not failed
