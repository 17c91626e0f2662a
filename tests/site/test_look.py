"""Every page of the sample club, in a browser, as a director and as the public."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from league.access import Access
from league.models import Match
from tests.browser.typist import Typist
from tests.site.routes import sample_routes

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
ERROR_PAGES = ["/nothing-here/", "/t/wrong-code/", "/setup/wrong/"]
# Anything that a mouse can press must be something that Tab reaches and Enter presses.
# Swagger UI gives the pointer to the boxes around its buttons too.
MOUSE_ONLY = """() => [...document.querySelectorAll("body *")]
    .filter((one) => getComputedStyle(one).cursor === "pointer" && one.checkVisibility())
    .filter((one) => !one.closest("a[href], button, input, select, label, summary, .swagger-ui"))
    .map((one) => one.outerHTML.slice(0, 80))"""


def faults_of(page, axe):
    """At a phone's width in the light, and at a laptop's zoomed to 200% in the dark."""
    for width, height, scheme in ((360, 740, "light"), (640, 400, "dark")):
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=scheme)
        if page.evaluate("document.documentElement.scrollWidth") > width:
            yield f"scrolls sideways at {width} px"
        found = axe.run(page, options={"runOnly": WCAG_22_AA, "resultTypes": ["violations"]}).response
        yield from (
            f"{scheme}: {one['id']} at {one['nodes'][0]['html'][:120]}" for one in found["violations"]
        )
    yield from (f"needs a mouse: {html}" for html in page.evaluate(MOUSE_ONLY))


@pytest.mark.parametrize(
    "rules", [(Access.PUBLIC, Access.LINK), (Access.SCORER, Access.DIRECTOR)], ids=["open", "staff"]
)
def test_every_page_is_accessible_and_fits_a_phone(live_server, page, director, settings, tmp_path, rules):
    settings.DATA_DIR = tmp_path
    routes = [route for route in sample_routes(director) if not route.is_api or route.name == "api-docs"]
    addresses = [
        route.address for route in routes if route.rules["GET"] in rules and "." not in route.address
    ]
    if Access.DIRECTOR in rules:
        Typist(page).sign_in(live_server.url, "Director")
        match = Match.objects.select_related("round__stage__event").filter(outcome="played").last()
        addresses += ["/", match.round.stage.event.get_absolute_url()]
    else:
        addresses += ERROR_PAGES

    axe, faults, looked_at = Axe(), [], 0
    for address in addresses:
        response = page.request.get(live_server.url + address)
        if response.status != 405 and response.headers["content-type"].startswith("text/html"):
            assert "default-src 'self'" in response.headers["content-security-policy"], address
            page.goto(live_server.url + address)
            faults += [f"{address}: {fault}" for fault in faults_of(page, axe)]
            looked_at += 1

    assert not faults, "\n".join(faults)
    assert looked_at > 25
