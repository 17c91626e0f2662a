"""Each printed QR code, read back from a picture of its page and opened as a phone would."""

import cv2
import pypdfium2
from django.urls import reverse

from league.queries.rounds.cards import event_rounds
from tests.browser.hall import shows

DOTS_PER_POINT = 3


def addresses_in(response):
    """The addresses that a PDF's codes hold, page by page and from the top down."""
    found = []
    with pypdfium2.PdfDocument(response.content) as pdf:
        for page in pdf:
            picture = page.render(scale=DOTS_PER_POINT, grayscale=True).to_numpy()
            seen, texts, corners, _ = cv2.QRCodeDetectorAruco().detectAndDecodeMulti(picture)
            codes = sorted(zip(corners[:, 0, 1], texts, strict=True)) if seen else []
            found += [text for _, text in codes if text.startswith("http")]
    return found


def test_every_printed_code_opens_what_its_paper_says(live_server, settings, new_page, as_director, night):
    settings.SITE_URL = live_server.url
    first = event_rounds(night)[0]
    phone = new_page(360, 640)

    for paper in (
        reverse("table-cards-pdf", args=[night.slug]),
        reverse("sheets-pdf", args=[night.slug, first.round.pk]),
    ):
        for address, card in zip(addresses_in(as_director.get(paper)), first.tables, strict=True):
            phone.goto(address)
            shows(phone, "h1", f"Table {card.match.table} Round 1")
            for side in card.sides:
                shows(phone, "#scores", side.players)

    (address,) = addresses_in(as_director.get(reverse("poster")))
    phone.goto(address)
    shows(phone, "main", night.name)
