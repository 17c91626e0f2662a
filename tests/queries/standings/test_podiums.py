"""Which of an event's last stages crowns its champion, and which pays each prize."""

from league.models import Prize
from league.queries.standings.winners import podium_stages, podiums
from league.services.events.stages import add_stage
from league.services.standings.prizes import set_prizes
from tests import club
from tests.playing import fresh, run_to_the_end


def test_the_final_of_the_upper_half_comes_first_whichever_was_added_first(director):
    event = club.event_of(director, "ABCDEFGH")
    opening = event.stages.get()
    upper = add_stage(director, event, name="Upper", source=opening, to_place=4)
    lower = add_stage(director, event, name="Lower", source=opening, from_place=5, to_place=8)
    add_stage(director, event, name="Plate", source=lower, to_place=2)
    add_stage(director, event, name="Cup", source=upper, to_place=2)
    add_stage(director, event, name="Bronze", source=upper, from_place=3, to_place=4)

    assert [stage.name for stage in podium_stages(event)] == ["Cup", "Bronze", "Plate"]


def test_a_stage_s_prize_goes_on_to_a_final_that_is_added_after_it(director):
    event = club.event_of(director, "ABCDEFGH")
    opening = event.stages.get()
    upper = add_stage(director, event, name="Upper", source=opening, to_place=4)
    lower = add_stage(director, event, name="Lower", source=opening, from_place=5, to_place=8)
    set_prizes(
        director, event, [Prize(stage=upper, place=1, amount=50), Prize(stage=lower, place=1, amount=10)]
    )
    add_stage(director, event, name="Plate", source=lower, to_place=2)

    club.draw(director, opening)
    run_to_the_end(director, event)

    assert [(one.title, one.champions[0].prize) for one in podiums(fresh(event))] == [
        ("Upper", 50),
        ("Plate", 10),
    ]
