import re

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders

PAGES = sorted(path.stem for path in settings.DOCS_DIR.glob("*.md"))


def test_the_help_link_opens_the_directors_guide_with_its_pictures(as_director):
    assert 'href="/help/"' in as_director.get("/").content.decode()

    pictures = re.findall(r'<img src="/static/(guide/[^"]+)"', as_director.get("/help/").content.decode())

    assert pictures
    assert all(map(finders.find, pictures))


def test_every_link_in_the_manual_leads_to_a_page_and_a_heading(as_public):
    pages = {page: as_public.get(f"/help/{page}/").content.decode() for page in PAGES}

    links = {link for html in pages.values() for link in re.findall(r'"/help/([\w-]+)/#?([^"]*)"', html)}

    assert links
    assert [
        (page, at) for page, at in links if (at and f'id="{at}"' not in pages[page]) or page not in pages
    ] == []


@pytest.mark.parametrize("page", ["nothing", "images"])
def test_only_the_manuals_pages_are_served(as_public, page):
    assert as_public.get(f"/help/{page}/").status_code == 404
