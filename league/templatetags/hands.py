"""`{% load hands %}`: a sheet's hands as the rows of a table."""

from collections.abc import Sequence
from html import escape

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from league.queries.sheets.hand_text import ToldHand
from league.templatetags.dominoes import trump

register = template.Library()

_BADGES = {True: "success", False: "error", None: "warning"}
_REPLAY = '<a href="{}">Replay<span class="unseen"> of hand {}</span></a>'
_ADD_REPLAY = '<a class="wide no-print aside" href="{}">Add replay<span class="unseen"> to hand {}</span></a>'


@register.simple_tag(takes_context=True)
def hand_rows(context: template.Context, hands: Sequence[ToldHand]) -> SafeString:
    """Return a row for each hand. A loop in the template takes ten times as long.

    Where the page has `replays`, the numbers of the hands of its `game` that have one, the rows link to them.
    """
    replays = context.get("replays")
    may_add = replays is not None and context["user"].is_authenticated

    def replay_link(hand: ToldHand) -> str:
        if replays is None or hand.call == "All passed" or not (may_add or hand.number in replays):
            return ""
        route = context["event"].slug, context["card"].match.pk, context["game"], hand.number
        link = _REPLAY if hand.number in replays else _ADD_REPLAY
        return format_html(link, reverse("hand-replay", args=route), hand.number)

    return SafeString("\n".join(_row(hand, replay_link(hand)) for hand in hands))


def _row(hand: ToldHand, replay_link: str) -> str:
    told = (
        escape(hand.call) + (f", {trump(hand.trump)}" if hand.trump else ""),
        hand.result and f'<span class="badge {_BADGES[hand.made]}">{escape(hand.result)}</span>',
        replay_link,
        hand.detail and f"<small>{escape(hand.detail)}</small>",
    )
    totals = "".join(
        f'<td class="num"><b>{total:d}</b></td>' if scored else f'<td class="num quiet">{total:d}</td>'
        for total, scored in hand.totals
    )
    number = f'<th scope="row" class="place">{hand.number:d}</th>'
    return f"<tr>{number} <td>{' '.join(filter(None, told))}</td> {totals}</tr>"
