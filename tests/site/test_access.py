"""Walks every route as the public, a table's phone, a scorer and a director."""

import io
import re
import zipfile

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from league.access import Access
from league.models import Captain, Event, Season, TableLink
from league.queries.edition_cache import cached_bytes
from league.services.events.events import change_event
from tests.conftest import signed_in
from tests.site.routes import EMAIL, PHONE, REAL_NAME, sample_routes
from tests.support.pdfs import pdf_text

pytestmark = pytest.mark.slow

WRITE = re.compile(r'(\d+ times: )?(INSERT( OR IGNORE)? INTO|UPDATE|DELETE FROM) "league_')
# Filling a cache is not a change to the club.
CACHES = ("league_rating",)
# Crawls the whole site, which its own tests do.
SLOW = ("static-copy", "api-static-copy")


@pytest.fixture
def routes(director, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return sample_routes(director)


def ask(client, route, method):
    """The response and the writes that it made, which are then undone."""
    body = {"data": "{}", "content_type": "application/json"} if route.is_api and method != "GET" else {}
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = getattr(client, method.lower())(route.address, **body)
        transaction.set_rollback(True)
    sql = [query["sql"] for query in queries]
    changes = [one for one in sql if WRITE.match(one)]
    return response, [one for one in changes if not any(cache in one[:60] for cache in CACHES)]


def turned_away(response):
    return response.status_code in (401, 403) or response.get("Location", "").startswith("/sign-in/")


def words_of(response):
    content = response.getvalue()
    if content.startswith(b"%PDF"):
        return pdf_text(response)
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as workbook:
            content = b"".join(map(workbook.read, workbook.namelist()))
    return f"{response.headers} {content.decode(errors='replace')}"


def test_every_route_states_who_may_use_it_and_holds_to_that(routes, director, scorer):
    assert [route.name for route in routes if not route.rules or None in route.rules.values()] == []
    link = TableLink.objects.get().token
    anyone = (Access.PUBLIC, Access.LINK)
    cast = {
        "the public": (Client(), anyone),
        "a table": (Client(headers={"Authorization": f"Bearer {link}"}), anyone),
        "a scorer": (signed_in(scorer), (*anyone, Access.SCORER)),
        "a director": (signed_in(director), tuple(Access)),
    }
    faults = []
    for who, (client, admitted) in cast.items():
        for route in sorted(routes, key=lambda route: route.name == "sign-out"):
            for method, rule in route.rules.items():
                if rule in admitted and route.name in SLOW:
                    continue
                response, writes = ask(client, route, method)
                said = f"{method} {route.address} gave {who} {response.status_code}"
                if rule not in admitted and not turned_away(response):
                    faults.append(f"{said}, though it is for {rule}s")
                if writes and (rule not in admitted or rule in anyone):
                    faults.append(f"{said}, and wrote: {writes[0][:80]}")
                if (
                    who == "a director"
                    and route.name != "setup"
                    and (turned_away(response) or (method == "GET" and response.status_code == 404))
                ):
                    faults.append(said)
    assert not faults, "\n".join(faults)


def test_nothing_public_gives_away_a_member_or_an_unpublished_event(routes, director):
    public = Client()
    readable = [route for route in routes if route.rules.get("GET") == Access.PUBLIC]
    shown = {route.address: words_of(public.get(route.address)) for route in readable}
    secrets = (PHONE, EMAIL, REAL_NAME, TableLink.objects.get().token, "Sample director")
    secrets += ("Sample Street", *Captain.objects.values_list("token", flat=True))
    assert [(address, one) for address, words in shown.items() for one in secrets if one in words] == []
    assert cached_bytes(), "the caches should be warm before the events are hidden"

    for event in Event.objects.all():
        change_event(director, event, published=False)
    assert Season.objects.filter(published=True).exists()

    hidden = ("Sample round robin", "Sample open", "Sample Hall", "The Low Ends", "Trumpett")
    after = {route.address: words_of(public.get(route.address)) for route in readable}
    assert all(any(one in words for words in shown.values()) for one in hidden)
    assert [(address, one) for address, words in after.items() for one in hidden if one in words] == []
