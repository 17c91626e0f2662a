from league.demo.refereeing import add_to_demo
from league.models import HouseRules, Replay
from league.queries.sheets.inputs import SheetInput
from league.queries.sheets.replays import sheet_hand
from league.services.sheets.saving import save_sheet
from tests import club


def test_the_sample_club_gets_house_rules_and_a_whole_hand_that_agrees(director, night):
    match = club.card_of(night, "A", "B").match
    save_sheet(director, match, SheetInput(club.SEVEN_TWO), base=0)
    add_to_demo(director, night)
    replay = Replay.objects.get()
    review = sheet_hand(match, 1, replay.hand).review(replay.record)
    assert (review.findings, len(review.verdict.tricks)) == ((), 7)
    assert HouseRules.objects.get().rules.forced_bid
