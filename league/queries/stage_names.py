"""What files call an event's stages."""

from collections.abc import Iterable

from league.models import Stage


def stage_names(stages: Iterable[Stage]) -> dict[int, str]:
    """By id. A stage whose name an earlier one has gets its number too."""
    names: dict[int, str] = {}
    for stage in stages:
        taken = stage.name.casefold() in map(str.casefold, names.values())
        names[stage.pk] = f"{stage.name[:54]} ({stage.number})" if taken else stage.name
    return names
