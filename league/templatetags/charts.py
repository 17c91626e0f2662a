"""Template tags that draw charts. A page that loads them also links css/standings/charts.css."""

from collections.abc import Sequence
from html import escape
from typing import Any

from django import template
from django.utils.dateformat import format as format_date
from django.utils.safestring import SafeString

from league.models import Season
from league.queries.rounds.cards import MatchCard
from league.queries.sheets.hand_text import ToldHand
from league.queries.standings.seasons import SeasonTable
from league.templatetags.chart_layout import LeadChart, lead_chart, line_chart

register = template.Library()


@register.inclusion_tag("standings/charts/race.html")
def race(season: Season, table: SeasonTable) -> dict[str, Any]:
    """Chart a season's leaders day by day, once it has two days."""
    dates = [day.date for day in table.days]
    style = "M j" if (dates[-1] - dates[0]).days < 365 else "n/j/y"
    series = [(", ".join(runner.names), runner.scores) for runner in table.race]
    steps = [format_date(date, style) for date in dates]
    return {"chart": line_chart(steps, series, season.terms.written)}


@register.inclusion_tag("standings/charts/swing.html")
def swing(card: MatchCard, hands: Sequence[ToldHand]) -> dict[str, Any]:
    """Chart a game's lead after each hand, or with more than two sides the score of each."""
    names = [side.name for side in card.sides]
    totals = [[total for total, _ in hand.totals] for hand in hands]
    if len(hands) < 2 or any(len(after) != len(names) for after in totals):
        return {}
    if len(names) == 2:
        lead = lead_chart([first - second for first, second in totals])
        return {"above": names[0], "below": names[1], "lead": lead}
    series = [(name, [after[side] for after in totals]) for side, name in enumerate(names)]
    return {"chart": line_chart([f"Hand {hand.number}" for hand in hands], series, "{:g}".format)}


@register.simple_tag
def lead_bars(chart: LeadChart) -> SafeString:
    """Draw the bars, and their numbers. A template is slow at this, since it localizes every coordinate."""
    shapes = []
    for bar in chart.bars:
        kind = "bar hollow" if bar.lead < 0 else "bar"
        size = f'width="{chart.width}%" height="{bar.height}"'
        shapes.append(f'<rect class="{kind}" x="{bar.left}%" y="{bar.top}" {size}/>')
        if bar.labeled:
            place = f'x="{bar.middle}%" y="{bar.label_at}"'
            shapes.append(f'<text class="strong" {place} text-anchor="middle">{bar.size}</text>')
    return SafeString("\n".join(shapes))


@register.simple_tag
def lead_rows(chart: LeadChart, above: str, below: str) -> SafeString:
    """Return the same figures as the rows of a table, given the names of the sides."""
    rows = []
    for hand, bar in enumerate(chart.bars, 1):
        ahead = escape(above if bar.lead > 0 else below if bar.lead else "Tied")
        rows.append(f'<tr><th scope="row">{hand}</th><td>{ahead}</td><td class="num">{bar.size}</td></tr>')
    return SafeString("\n".join(rows))
