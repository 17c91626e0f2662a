from league.files.pdf.bracket import brackets_pdf
from league.models import Club
from tests import club
from tests.playing import numbered, play_round, seeded
from tests.support.pdfs import pdf_pages, pdf_size, pdf_text


def test_a_small_bracket_is_one_page_with_results_so_far(director):
    event = seeded(director, ["<b>Trumps", "Peña", "Y", "Z"], stage={"format": "single_elimination"})
    play_round(director, event, 1)

    pdf = brackets_pdf(event, Club.Paper.A4)

    (page,) = pdf_pages(pdf)
    assert pdf_size(pdf) == (842, 595)
    assert "Match 1 1 <b>Trumps 7 4 Z 3" in page
    assert "Final Match 3 Table 1 1 <b>Trumps 2 Peña" in page


def test_a_large_bracket_goes_on_to_more_pages_with_everyone_on_one(director):
    event = seeded(director, numbered(40), stage={"format": "double_elimination"})

    text = pdf_text(brackets_pdf(event, Club.Paper.LETTER))

    assert [text.count(name) for name in numbered(40)] == [1] * 40
    assert "Winners’ side · part 2 of" in text


def test_with_no_bracket_the_page_says_so(director):
    assert "No bracket has been drawn" in pdf_text(brackets_pdf(club.night(director, "AB"), Club.Paper.A4))
