from random import Random

import pytest

from scoring import Bid, Contract, Hand, Seat, referee, replay
from scoring.hands import Position
from scoring.laydown import rule_on_laydown
from tests.scoring.playing import OPEN, can_be_set, dealt

CLAIM = {
    "shaker": "W",
    "deal": {
        "N": "6-6 6-5 6-4 6-3 6-2 6-1 5-4",
        "E": "5-5 5-3 4-4 4-3 2-2 2-1 2-0",
        "S": "6-0 5-2 5-0 4-2 4-1 3-2 0-0",
        "W": "5-1 4-0 3-3 3-1 3-0 1-1 1-0",
    },
    "bids": "30 pass pass pass",
    "trump": "6",
    "claim": True,
}


def undecided(random, trump):
    """A position with three tricks or a little less to go."""
    while True:
        bid = Bid(42 if trump.is_nello or trump.is_sevens else random.choice([30, 31, 36, 42]))
        bidder = random.choice(list(Seat))
        position = Position(Contract(bidder, bid, OPEN.as_played(trump)), dealt(random), bidder)
        for _ in range(4 * len(position.order) + random.randrange(5)):
            choices = [position.after(domino) for domino in position.legal_plays]
            position = random.choice([choice for choice in choices if choice.made is None] or choices)
        if position.made is None:
            return position


@pytest.mark.parametrize("trump", OPEN.trumps(), ids=str)
def test_rulings_agree_with_trying_every_line_and_counters_are_legal(trump):
    random = Random(str(trump))
    for _ in range(12):
        position = undecided(random, trump)
        ruling = rule_on_laydown(position)

        assert ruling.holds is not can_be_set(position)
        for domino in ruling.counter:
            assert position.made is None
            position = position.after(domino)
        assert position.made is (None if ruling.holds else False)


def test_a_lay_down_from_the_first_trick_that_fails_shows_how():
    answer = referee(CLAIM).as_json()

    assert (answer["ok"], answer["claim_holds"], answer["score"]) == (True, False, [0, 1])
    assert referee({**CLAIM, "claim": False, "plays": answer["counter"]}).made is False


def test_a_lay_down_from_the_first_trick_that_holds():
    deal = {**CLAIM["deal"], "N": "6-6 6-5 6-4 6-3 6-2 6-1 5-5", "E": "5-4 5-3 4-4 4-3 2-2 2-1 2-0"}

    answer = referee({**CLAIM, "deal": deal, "bids": "30 p p p", "plays": "6-6 2-0 6-0 1-0"}).as_json()
    assert (answer["claim_holds"], answer["counter"], answer["score"]) == (True, None, [1, 0])
    deal |= {"N": "6-6 6-5 6-4 6-3 6-2 6-1 6-0", "S": "5-5 5-2 5-0 4-2 4-1 3-2 0-0"}
    assert referee({**CLAIM, "deal": deal, "bids": "84 p p p"}).score == (2, 0)


def test_past_the_step_limit_there_is_no_ruling():
    verdict = replay(Hand.from_json(CLAIM), steps=0)

    assert (verdict.ok, verdict.claim_holds, verdict.made, verdict.score) == (True, None, None, None)
    assert "No ruling" in verdict.message
