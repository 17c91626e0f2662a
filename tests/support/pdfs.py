"""Reading back what a PDF says."""

import subprocess
from io import BytesIO

from PIL import Image
from pypdf import PdfReader

from tests.support.processes import program


def pdf_pages(pdf):
    """The words on each page of a `Pdf` or of a response, with single spaces between them."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf.content)).pages]


def pdf_text(pdf):
    return " ".join(pdf_pages(pdf))


def pdf_size(pdf):
    box = PdfReader(BytesIO(pdf.content)).pages[0].mediabox
    return round(box.width), round(box.height)


def pdf_picture(pdf, folder):
    """The first page in greys, at one pixel to a point."""
    command = [program("pdftoppm"), "-r", "72", "-gray", "-singlefile", "-", str(folder / "page")]
    subprocess.run(command, input=pdf.content, check=True)
    return Image.open(folder / "page.pgm")
