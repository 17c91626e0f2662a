"""Reading and filling in pages without a browser."""

import html
import re
from collections import defaultdict

from django.urls import reverse
from django.utils.html import strip_tags


def text_of(response):
    """The words of the page's main part, with single spaces."""
    main = response.content.decode().partition("<main")[2].partition(">")[2].partition("</main>")[0]
    main = re.sub(r"<script.*?</script>", "", main, flags=re.DOTALL)
    return " ".join(html.unescape(strip_tags(re.sub(r"<(small|t[dh]|h\d|p)\b", r" \g<0>", main))).split())


def sheet_url(card, game=1):
    return reverse("sheet", args=[card.match.round.stage.event.slug, card.match.pk, game])


def grid_of(response):
    """What the entry page would send if it were saved as it opened."""
    sent = defaultdict(list, outcome=["played"])
    for tag in re.findall(r"<input [^>]*name=[^>]*>", response.content.decode()):
        attributes = dict(re.findall(r'(\w+)="([^"]*)"', tag))
        sent[attributes["name"]].append(html.unescape(attributes.get("value", "")))
    return dict(sent)


def sheet_fields(hands=(), final=(), **fields):
    columns = {name for hand in hands for name in hand}
    return {
        "base": 0,
        "outcome": "played",
        **{name: [hand.get(name, "") for hand in hands] for name in columns},
        **{f"final_{side}": score for side, score in enumerate(final)},
        **fields,
    }


def type_sheet(client, card, hands=(), final=(), game=1, **fields):
    return client.post(sheet_url(card, game), sheet_fields(hands, final, **fields))
