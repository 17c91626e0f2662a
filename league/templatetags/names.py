"""`{% load names %}`: a name as a link to its player's or team's page, with one person to a line."""

from html import escape

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from league.models import Event
from league.queries.rounds.cards import SideCard
from league.queries.standings.member_pages import entrant_pages, member_page

register = template.Library()


@register.simple_tag
def linked(
    name: object,
    *,
    player: int | None = None,
    team: int | None = None,
    entrant: int | None = None,
    event: Event | None = None,
) -> SafeString:
    """Return a name as a link to the first that is given: a `player`, a `team`, or an `entrant` of `event`.

    Each is an id. With none, as for a seat that nobody has yet, the name stays plain text.
    """
    address = member_page(player=player, team=team)
    if not address and entrant and event:
        address = entrant_pages(event).get(entrant, "")
    shown = escape(str(name))
    return SafeString(f'<a class="who" href="{escape(address)}">{shown}</a>' if address else shown)


@register.simple_tag
def lined(name: str, number: int | None = None, link: str = "") -> SafeString:
    """Return an entrant's name with each partner on a line, and its number set apart.

    The name may come with that number or without it.
    """
    # Escaped once, and not by `format_html`, which took a tenth of the standings' time.
    partners = escape(name.removeprefix(f"#{number} " if number else ""))
    lines = f"<span>{partners.replace(' &amp; ', ' &amp;</span> <span>')}</span>"
    if link:
        return _with_number(SafeString(f'<a class="who lines" href="{escape(link)}">{lines}</a>'), number)
    return _with_number(SafeString(f'<span class="lines">{lines}</span>'), number)


@register.simple_tag
def entrant_name(event: Event, entrant: int | None, name: str, number: int | None = None) -> SafeString:
    """Return `lined`, as a link to the page of the entrant with this id, if there is one."""
    return lined(name, number, entrant_pages(event).get(entrant, "") if entrant else "")


@register.simple_tag
def side_name(event: Event, side: SideCard, *, seats: bool = False) -> SafeString:
    """Return a side's name as a link. Where it is made of its players' names, each leads to their own page.

    With `seats`, such a name says where each of them sits.
    """
    if side.players or not side.is_named:
        return entrant_name(event, side.entrants[0] if side.seats else None, side.plain_name, side.number)
    people = [seat for seat in side.seats if seat.name]
    lines = format_html_join(
        " ",
        '<span><a class="who" href="{}">{}</a>{}</span>',
        (
            (
                member_page(player=seat.player),
                seat.name,
                format_html(" <small>{}</small>", seat.wind) if seats else "" if seat is people[-1] else " &",
            )
            for seat in people
        ),
    )
    return _with_number(format_html('<span class="lines">{}</span>', lines), side.number)


def _with_number(lines: SafeString, number: int | None) -> SafeString:
    if not number:
        return lines
    return SafeString(f'<span class="numbered"><span class="team-number">#{number:d}</span> {lines}</span>')
