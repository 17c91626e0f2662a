import pytest

from league.queries.visibility import published_rounds
from league.services.events.events import change_event
from tests.api.callers import failure
from tests.support.pdfs import pdf_size, pdf_text


def address(path, event):
    return f"events/{event.slug}/{path.format(round=published_rounds(event)[0].pk)}"


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("schedule.pdf", "Round 3"),
        ("rounds/{round}/seating.pdf", "where to sit"),
        ("rules/card.pdf", "reach 7 marks"),
        ("rules/blank-sheets.pdf", "Game is 7 marks"),
    ],
)
def test_a_published_events_papers_are_public(path, words, director, night, api_public):
    assert words in pdf_text(api_public.get(address(path, night), HTTP_ACCEPT="application/pdf"))
    change_event(director, night, published=False)
    failure(api_public.get(address(path, night), HTTP_ACCEPT="application/pdf"), 404, "not_found")


@pytest.mark.parametrize("path", ["sheets.pdf", "rounds/{round}/sheets.pdf"])
def test_score_sheets_take_an_account(path, night, api_public, api_scorer):
    failure(api_public.get(address(path, night)), 401, "not_authenticated")
    text = pdf_text(api_scorer.get(address(path, night)))
    assert "Round 1 · Table 2" in text
    assert "Keep score on a phone" in text


def test_named_rules_have_a_card_and_a_blank_sheet(api_public):
    assert "boneyard" in pdf_text(api_public.get("rules/draw/card.pdf"))
    assert pdf_size(api_public.get("rules/points/blank-sheets.pdf?paper=a4")) == (595, 842)
    assert "paper" in failure(api_public.get("rules/draw/card.pdf?paper=b5"), 400, "refused")["fields"]


@pytest.mark.parametrize("path", ["sheets.pdf", "rules/blank-sheets.pdf"])
def test_slips_can_be_asked_for(path, night, api_scorer):
    assert "Trump" in pdf_text(api_scorer.get(address(path, night)))
    assert "Trump" not in pdf_text(api_scorer.get(address(f"{path}?sheet=slip", night)))
