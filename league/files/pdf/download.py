"""A finished PDF, and the paper that it was asked for on."""

from dataclasses import dataclass, field

from league.errors import Refused
from league.files.exports.downloads import Download
from league.models import Club


@dataclass(frozen=True)
class Pdf(Download):
    suffix: str = field(default="pdf", init=False)


def paper_size(asked: str | None = None) -> Club.Paper:
    """The size that `?paper=` names, or else the club's."""
    name = (asked or Club.load().paper).lower()
    if name not in Club.Paper.values:
        raise Refused(f"“{name[:30]}” is not a paper size. Choose letter or a4.", field="paper")
    return Club.Paper(name)
