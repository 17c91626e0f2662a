"""What a write was based on: a short digest of each fact that its sender was looking at.

A page carries the basis in a hidden field, and the API as `basis`. The service compares it with the facts as
they stand under its lock. A write with no basis is taken at its word.
"""

from collections.abc import Mapping
from hashlib import blake2s
from typing import Any

from django.db.models import Model

from league.errors import Stale

Facts = Mapping[str, Any]


def basis_of(facts: Facts) -> str:
    """The basis of a write made while looking at these facts. Their names hold no `.` or `~`."""
    # Having seen no facts is a basis too, and an empty one would be taken for none.
    return ".".join(f"{name}~{_digest(value)}" for name, value in facts.items()) or "~"


def row_facts(row: Model) -> dict[str, Any]:
    """The fields of a row that a person can set."""
    fields = (field for field in row._meta.concrete_fields if field.editable and not field.primary_key)
    return {field.name: field.value_from_object(row) for field in fields if field.name != "password"}


def require_current(basis: str, now: Facts, message: str) -> None:
    """Refuse a write that makes sense only if every one of these facts is as its sender saw it."""
    if basis and _digests(basis) != _digests(basis_of(now)):
        raise Stale(message, basis=basis_of(now))


def own_changes(basis: str, now: Facts, sent: Facts) -> dict[str, Any]:
    """Of the values sent, those that the sender changed, so that another person's changes to the rest stand.

    A fact that is missing counts as None. One that both have changed, differently, is refused once.
    """
    if not basis:
        return dict(sent)
    seen, absent = _digests(basis), _digest(None)
    changed = {name: value for name, value in sent.items() if _digest(value) != seen.get(name, absent)}
    clashes = {
        name: _digest(now.get(name))
        for name, value in changed.items()
        if _digest(now.get(name)) not in (seen.get(name, absent), _digest(value))
    }
    if clashes:
        what = " and ".join(f"“{name.replace('_', ' ')}”" for name in clashes)
        raise Stale(
            f"Somebody else changed {what} after you opened this, so nothing was saved. "
            "Reload to see theirs, or save again to use yours.",
            field=next(iter(clashes)),
            basis=".".join(f"{name}~{digest}" for name, digest in (seen | clashes).items()),
        )
    return changed


def _digests(basis: str) -> dict[str, str]:
    return dict(part.partition("~")[::2] for part in basis.split("."))


def _digest(value: object) -> str:
    plain = value.pk if isinstance(value, Model) else value
    # Saving tidies spaces and a browser changes the ends of lines, but where a line breaks is a change.
    lines = [] if plain is None else str(plain).strip().splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines)
    return blake2s(text.encode(errors="replace"), digest_size=4).hexdigest()
