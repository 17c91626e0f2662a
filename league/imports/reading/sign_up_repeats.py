"""Which rows of a list of sign-ups an event has already, as they stand or as they were since corrected."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from league.imports.reading.sign_up_rows import SignUpRow
from league.models.sign_ups import SignUp
from league.names import name_key
from league.queries.events.sign_ups import identity, phone_digits

_ALIKE = 80  # Out of 100. One wrong letter in five.
_MAX_COMPARED = 20  # For each clue, since one person's phone may be on every row.


def mark_repeats(rows: Sequence[SignUpRow], existing: Sequence[SignUp]) -> Iterator[SignUpRow]:
    listed = {identity(row.sign_up) for row in rows}
    # A sign-up that the list has word for word is not also what another of its rows became.
    by_clue: defaultdict[str, list[SignUp]] = defaultdict(list)
    for one in (one for one in existing if identity(one) not in listed):
        for clue in _clues(one):
            by_clue[clue].append(one)
    seen = set(map(identity, existing))
    for row in rows:
        new = row.sign_up
        near = (one for clue in _clues(new) for one in by_clue[clue][:_MAX_COMPARED])
        if identity(new) in seen:
            yield replace(row, known=True)
        elif not row.fault and (same := next((one for one in near if _has_people_of(one, new)), None)):
            doubt = (
                f"This looks like {same}, so it is left out. Under Sign-ups, change that one or type this."
            )
            yield replace(row, known=True, doubt=doubt)
        else:
            yield row
        seen.add(identity(new))


def _clues(sign_up: SignUp) -> list[str]:
    """What a correction is likely to have left alone. A name by itself may be a namesake's."""
    pair = map(name_key, sign_up.people) if sign_up.partner else ()
    return [clue for clue in (phone_digits(sign_up), sign_up.email.casefold(), *pair) if clue]


def _has_people_of(old: SignUp, new: SignUp) -> bool:
    from rapidfuzz import fuzz

    return 0 < len(new.people) <= len(old.people) and all(
        any(fuzz.ratio(name_key(name), name_key(other)) >= _ALIKE for other in old.people)
        for name in new.people
    )
