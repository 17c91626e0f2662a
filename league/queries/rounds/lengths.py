"""How many rounds a stage that is drawn all at once will have."""

from league.models import Stage
from league.pairing import cycle_length

MINUTES_PER_GAME = 35
DAY_MINUTES = 8 * 60
DRAW_GAME_ROUNDS = 4
USUAL_POOL_SIZE = 4


def full_length(stage: Stage, field: int) -> int:
    """The rounds that a field of this size plays, where nothing cuts the stage short."""
    if stage.traits.mixes_people:
        return DRAW_GAME_ROUNDS if stage.event.rules.is_draw_game else cycle_length(field)
    pools = (stage.pool_count or max(1, round(field / USUAL_POOL_SIZE))) if stage.traits.has_pools else 1
    return stage.cycles * cycle_length(-(-field // pools))


def round_limit(stage: Stage, field: int) -> int | None:
    """The round after which a stage stops: the director's, or else the last that fits in its day."""
    if stage.round_count or not keeps_to_a_day(stage):
        return stage.round_count
    # Stages that follow need the other half of the day.
    minutes = DAY_MINUTES // 2 if stage.followers.exists() else DAY_MINUTES
    fitting = max(1, minutes // ((stage.minutes or MINUTES_PER_GAME) * (stage.best_of // 2 + 1)))
    return fitting if fitting < full_length(stage, field) else None


def keeps_to_a_day(stage: Stage) -> bool:
    """Whether only the length of a day keeps a stage from playing its full cycle."""
    counted = stage.round_count or stage.days_between_rounds
    return stage.within_day and "within_day" in stage.traits.settings and not counted
