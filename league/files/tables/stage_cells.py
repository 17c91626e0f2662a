"""How a file names an event's stages, brackets and rules."""

from collections.abc import Iterable

from league.models import Format, Stage
from scoring import PRESETS, Rules

BRACKET_KINDS = {
    "single elimination": Format.SINGLE_ELIMINATION,
    "double elimination": Format.DOUBLE_ELIMINATION,
}
THIRD_PLACE, CONSOLATION, ONE_FINAL = "third place", "consolation", "one final"


def bracket_cell(stage: Stage) -> str:
    """How a file says that a stage is a bracket, and of what shape."""
    if stage.format == Format.DOUBLE_ELIMINATION:
        options = {ONE_FINAL: not stage.second_final}
    else:
        options = {THIRD_PLACE: stage.third_place, CONSOLATION: stage.consolation}
    kinds = [words for words, kind in BRACKET_KINDS.items() if kind == stage.format]
    return ", ".join([*kinds, *filter(options.get, options)]) if kinds else ""


def rules_cell(rules: Rules) -> str:
    """A preset's name, or else the settings, since another club does not know this one's house rules."""
    if preset := next((name for name, known in PRESETS.items() if known == rules), None):
        return preset
    usual = Rules.from_settings({"scoring": rules.scoring}).settings()
    changed = {name: value for name, value in rules.settings().items() if value != usual[name]}
    settings = {"scoring": rules.scoring, **changed}
    return "; ".join(f"{name}={str(value).lower()}" for name, value in settings.items())


def stage_names(stages: Iterable[Stage]) -> dict[int, str]:
    """Stages' names by id. A stage whose name an earlier one has gets its number too."""
    names: dict[int, str] = {}
    for stage in stages:
        taken = stage.name.casefold() in map(str.casefold, names.values())
        names[stage.pk] = f"{stage.name[:54]} ({stage.number})" if taken else stage.name
    return names
