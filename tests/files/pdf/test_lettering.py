import unicodedata

import pytest

from league.files.pdf.lettering import fit, printable, text_width
from league.files.pdf.pages import Pages
from league.models import Club
from tests.support.pdfs import pdf_text


@pytest.mark.parametrize(
    "name",
    ["Łukasz Żółć", "Řehoř Dvořák", "Nguyễn Thị Hường", "Жанна Їжак", "José Peña", "<b>Trumps</b> &amp;"],
)
def test_a_name_is_printed_as_written(name):
    pages = Pages("Names", Club.Paper.A4)
    pages.heading(name)
    pages.paragraph(unicodedata.normalize("NFD", name))
    assert pdf_text(pages.finish()).count(name) == 2


def test_a_letter_that_the_typeface_lacks_gets_a_stand_in():
    assert printable("李 Lee 🁣 Ｂo\x00\u200d") == "? Lee ? Bo"


@pytest.mark.parametrize("name", ["Ann Lee", "Wolfeschlegelsteinhausenbergerdorff Maximiliana", "W" * 60])
def test_a_long_name_fits_whole(name):
    fitted = fit(name, 150, 26, 14)
    assert "".join(fitted.lines).replace(" ", "") == name.replace(" ", "")
    assert fitted.height <= 26
    assert all(text_width(line, fitted.size) <= 150 for line in fitted.lines)


def test_text_that_cannot_fit_shows_that_it_was_cut():
    [line] = fit("word " * 100, 100, 10, 12).lines
    assert line.endswith("…")
