"""What happened stays happened, over a whole season. SEASON_SEEDS=20 lives through more of them."""

import os

import pytest
from django.db.models.functions import Coalesce

pytest.register_assert_rewrite("tests.scenarios.season")

from tests.scenarios.season import STEPS, Season  # noqa: E402

pytestmark = pytest.mark.slow

LENGTH = 3 * sum(STEPS.values())
SEED = 1


@pytest.fixture
def season(director, as_director, as_public):
    return lambda seed: Season(seed, director, as_director, as_public)


def test_a_season_keeps_its_past_its_hands_its_winners_and_its_secrets(season):
    lived = season(SEED)

    lived.live(LENGTH)

    assert len(lived.finished) >= 3
    assert {step for step, times in lived.done.items() if times} == {*STEPS, "refuse_an_old_page"}


if more := int(os.environ.get("SEASON_SEEDS", "0")):

    @pytest.mark.parametrize("seed", range(SEED + 1, SEED + 1 + more))
    def test_so_does_any_other(season, seed):
        season(seed).live(LENGTH)


def _named_as_the_team_is_now():
    return Coalesce("team__name", "player__public_name")


@pytest.mark.parametrize(
    ("guard", "without_it", "noticed"),
    [
        ("league.queries.standings.event.entrant_name", _named_as_the_team_is_now, "The past was rewritten"),
        ("league.queries.sheets.seating.require_current", lambda *_: None, "Other teams got a result"),
        ("league.services.sheets.saving.preserve_pad", lambda *_, **__: None, "A hand was lost"),
    ],
    ids=["line-ups", "seating", "tapped hands"],
)
def test_the_season_notices_when_a_guard_is_taken_out(season, monkeypatch, guard, without_it, noticed):
    monkeypatch.setattr(guard, without_it)

    with pytest.raises(AssertionError, match=noticed):
        season(SEED).live(LENGTH)
