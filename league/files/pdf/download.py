"""A finished PDF, and the paper that it was asked for on."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from league.errors import Refused
from league.models import Club


@dataclass(frozen=True)
class Pdf:
    title: str
    content: bytes

    def response(self) -> HttpResponse:
        """Opens in the browser, ready to print."""
        name = slugify(self.title, allow_unicode=True)[:120] or "seven-marks"
        disposition = content_disposition_header(as_attachment=False, filename=f"{name}.pdf") or ""
        headers = {"Content-Disposition": disposition, "Cache-Control": "no-cache, private"}
        return HttpResponse(self.content, content_type="application/pdf", headers=headers)


def paper_size(asked: str | None = None) -> Club.Paper:
    """The size that `?paper=` names, or else the club's."""
    name = (asked or Club.load().paper).lower()
    if name not in Club.Paper.values:
        raise Refused(f"“{name[:30]}” is not a paper size. Choose letter or a4.", field="paper")
    return Club.Paper(name)
