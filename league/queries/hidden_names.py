"""Hidden members' names in free text, and on a director's own pages.

A name that is a row's own is stored in its public form: see `public_names` and `titles` in `services.club`.
Other text, such as a reason, is stored as typed and goes through `screened` on its way out.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from html import escape, unescape

from django.db.models import QuerySet

from league.models import Entrant, Event, FormerName, Player, Season, Seat, Team, WithheldTitle
from league.names import name_words, split_tag, telling_parts
from league.queries.edition_cache import cached

_Words = tuple[str, ...]
# What stands in for each run of words, and whether it must have a capital. With none, the words stay.
_StandIns = dict[_Words, tuple[str | None, bool]]

_WORD = re.compile(r"[^\W\d_]+|\d+")
# What follows a street's name. "A.O. Street" would mislead, and would give Ann Oak away besides.
_STREET = re.compile(r" (?:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Boulevard|Blvd|Highway|Hwy|Trail)\b")
_BYTES_A_NAME = 400
_SHARED_BYTES = 16 * 1024  # Counted for each event that holds the roster, which most of them share.
# A page's text, in group 2, apart from its tags and whatever is not shown or would be sent back.
_PAGE_PART = re.compile(
    r"(<(?:script|style|textarea|title)\b.*?</(?:script|style|textarea|title)>|<[^>]*>)|([^<]+)", re.S
)


def hidden_players() -> QuerySet[Player]:
    return Player.objects.exclude(shown_as=Player.ShownAs.NAME).order_by()


def screened(event: Event | None, text: str, *, whole_names: bool = False) -> str:
    """Return an event's free text with each hidden member's public name in place of their real one.

    A whole name is replaced however it is written. So is a first or last name with a capital, if its member
    is in the event and nobody who is shown there has it too. The club's own text has no event.
    With `whole_names` only those are, for a private address, which has to lead to the right door.
    """
    if not text:
        return text
    if event is None:
        return club_screen()(text)
    # Hiding a member makes a new edition of every event.
    roster = cached((_roster, event.pk), event.edition, _roster, lambda _: _SHARED_BYTES)
    if not roster.may_name(text):
        return text
    if whole_names:
        return _replaced(text, roster.whole_names)
    build = partial(_event_stand_ins, roster, event)
    return _replaced(text, cached((screened, event.pk), event.edition, build, _size))


def club_screen(only: Player | None = None) -> Callable[[str], str]:
    """Return what `screened` does with no event, having read the roster once for any number of texts."""
    roster = _roster()
    stand_ins = roster.whole_names
    if only:
        stand_ins = {words: one for words, one in stand_ins.items() if one[0] in (None, only.public_name)}
    return lambda text: _replaced(text, stand_ins) if roster.may_name(text) else text


def events_screen() -> Callable[[Event, str], str]:
    """Return `screened` for a list of events. It reads no event whose text names nobody hidden."""
    roster = cache(_roster)
    return lambda event, text: screened(event, text) if text and roster().may_name(text) else text


def renamed_slug(model: type[Event] | type[Season], slug: str, *, published: bool) -> str | None:
    """Return the present slug of the event or season that gave up `slug` because it had a hidden name."""
    former = WithheldTitle.objects.filter(model=model.__name__, field="slug", typed=slug)
    rows = model.objects.filter(pk__in=former.values("row")).exclude(slug=slug).order_by("pk")
    return (rows.filter(published=True) if published else rows).values_list("slug", flat=True).first()


def screened_places(events: Iterable[Event]) -> list[str]:
    screen = events_screen()
    return [screen(one, one.place) for one in events]


def with_real_names(page: bytes) -> bytes:
    """Return a director's page with each hidden member's real name beside the public one.

    Only what is read changes, never what a form sends or a script gets.
    """
    real = {player.public_name: str(player) for player in hidden_players().only("name", "tag", "public_name")}
    if not real:
        return page
    real |= dict(Team.objects.exclude(withheld_name="").values_list("name", "withheld_name"))
    html = page.decode()
    if not (met := [name for name in real if escape(name) in html]):
        return page
    # Somebody's initials may be part of another's name, as in “R.O. Smith”.
    others = {name for name in _shown_names() if name not in real and any(one in name for one in met)}
    longest_first = sorted({*met, *others}, key=len, reverse=True)
    names = re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    return _PAGE_PART.sub(lambda part: part[1] or _revealed(part[2], names, real.get), html).encode()


def _revealed(html: str, names: re.Pattern[str], real_name: Callable[[str], str | None]) -> str:
    text = unescape(html)

    def both(found: re.Match[str]) -> str:
        real = real_name(found[0])
        return found[0] if real is None or real in text else f"{real} (hidden as {found[0]})"

    revealed = names.sub(both, text)
    return html if revealed == text else escape(revealed)


def _shown_names() -> Iterator[str]:
    yield from Player.objects.filter(shown_as=Player.ShownAs.NAME).values_list("public_name", flat=True)
    yield from Team.objects.filter(named_for_players=False, withheld_name="").values_list("name", flat=True)


@dataclass(frozen=True)
class _Roster:
    """The names that screening goes by. Two that are equal screen alike."""

    hidden: Sequence[tuple[int, str, str, str]] = ()  # Id, name, public name, and name with any tag it has.
    former: Sequence[tuple[int, str]] = ()  # Hidden members' ids and earlier names.
    shown: Sequence[tuple[int, str]] = ()  # The other players' ids and names.
    withheld: Sequence[tuple[str, str]] = ()  # Teams' public and typed names.
    staying: Sequence[str] = ()  # The public names that hide nobody.

    @cached_property
    def whole_names(self) -> _StandIns:
        return self.stand_ins(())

    @cached_property
    def _first_words(self) -> set[str]:
        anywhere = self.stand_ins({pk for pk, *_ in self.hidden})
        return {words[0] for words, (stand_in, _) in anywhere.items() if words and stand_in}

    def may_name(self, text: str) -> bool:
        """Return whether a text has a word that could start a hidden name in some event."""
        return bool(self.hidden) and not self._first_words.isdisjoint(_words(text))

    def stand_ins(self, here: Container[int | None]) -> _StandIns:
        """Return what to replace in the text of an event with these players."""
        public = {pk: public_name for pk, _, public_name, _ in self.hidden}
        whole: defaultdict[int, list[str]] = defaultdict(list)
        for pk, name in (*self.former, *(one[:2] for one in self.hidden)):
            whole[pk].append(split_tag(name)[0])

        # Each step overrides those before it.
        found: _StandIns = {}
        for pk in sorted(pk for pk in public if pk in here):
            parts = (part for name in whole[pk] for part in telling_parts(name))
            found |= {_words(part): (public[pk], True) for part in parts}
        for pk, name in self.shown:
            for part in name.split() if pk in here else ():
                found.pop(_words(part), None)
        for pk, names in whole.items():
            for name in names:
                found |= dict.fromkeys(_spellings(name), (public[pk], " " not in name))
        for shown, name in self.withheld:
            found.setdefault(_words(name), (shown, " " not in name))
        for name in self.staying:
            found[_words(name)] = (None, False)
        for _, name, shown, tagged in self.hidden:
            if tagged != name:  # Their tag is all that tells them from a namesake who is shown.
                found[_words(tagged)] = (shown, False)
        return found


def _roster() -> _Roster:
    """Read the roster. While it is unchanged, every event shares one, with what has been worked out of it."""
    if not (hidden := list(hidden_players().only("name", "tag", "public_name"))):
        return _Roster()
    read = _Roster(
        [(one.pk, one.name, one.public_name, str(one)) for one in hidden],
        list(FormerName.objects.filter(player__in=hidden).values_list("player", "key")),
        list(Player.objects.filter(shown_as=Player.ShownAs.NAME).values_list("pk", "name")),
        list(Team.objects.exclude(withheld_name="").values_list("name", "withheld_name")),
        list(_shown_names()),
    )
    return cached(_roster, read, lambda: read, lambda _: _BYTES_A_NAME * (len(hidden) + len(read.staying)))


def _event_stand_ins(roster: _Roster, event: Event) -> _StandIns:
    entered = Entrant.objects.filter(event=event).values_list("player", "first_player", "second_player")
    sat = Seat.objects.filter(entrant__event=event).values_list("player", flat=True).order_by().distinct()
    return roster.stand_ins({pk for lineup in (*entered, sat) for pk in lineup})


def _size(stand_ins: _StandIns) -> int:
    return _BYTES_A_NAME * len(stand_ins)


def _spellings(name: str) -> set[_Words]:
    """Return a name whole, without its middle names, with its last name first, and run together."""
    parts = name.split()
    orders = (
        [parts, [parts[0], parts[-1]], [parts[-1], *parts[:-1]], [parts[-1], parts[0]]]
        if parts[1:]
        else [parts]
    )
    spaced = {_words(" ".join(order)) for order in orders}
    return spaced | {("".join(words),) for words in spaced}


def _words(text: str) -> _Words:
    return tuple("".join(name_words(word)) for word in _WORD.findall(unicodedata.normalize("NFC", text)))


def _replaced(text: str, stand_ins: _StandIns) -> str:
    """Return text with the longest run of words that has a stand-in replaced, at each word in turn."""
    text = unicodedata.normalize("NFC", text)
    spans, words = [found.span() for found in _WORD.finditer(text)], _words(text)
    longest = max(map(len, stand_ins), default=0)
    pieces, copied, at = [], 0, 0
    while at < len(words):
        ends = range(min(at + longest, len(words)), at, -1)
        end = next((end for end in ends if words[at:end] in stand_ins), at + 1)
        stand_in, needs_capital = stand_ins.get(words[at:end], (None, False))
        start = spans[at][0]
        is_street = end == at + 1 and _STREET.match(text, spans[at][1])
        if stand_in and not (needs_capital and (text[start].islower() or is_street)):
            pieces += [text[copied:start], stand_in]
            copied = spans[end - 1][1]
            copied += text[start:copied].count("(") > 0 and text[copied : copied + 1] == ")"
        at = end
    return "".join([*pieces, text[copied:]])
