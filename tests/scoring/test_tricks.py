import pytest

from scoring import DOMINOES, Domino, IllegalError, Rules, Trump, pile_worth, take_trick


def dominoes(text):
    return list(map(Domino.parse, text.split()))


@pytest.mark.parametrize(
    ("trump", "played", "winner", "why"),
    [
        ("3", "6-3 3-3 6-6 3-0", "E", "The 3-3 is the highest trump played."),
        ("0", "6-6 6-5 1-0 6-4", "S", "The 1-0 is the only trump played."),
        ("0", "5-2 2-2 6-5 5-4", "S", "Fives were led, nobody trumped, and the 6-5 is the highest of them."),
        ("doubles", "6-5 0-0 1-1 6-4", "S", "The 1-1 is the highest trump played."),
        ("follow-me", "2-1 6-6 1-1 5-5", "N", "Twos were led, and nobody followed the 2-1."),
        ("follow-me", "6-5 6-6 6-0 5-5", "E", "the 6-6 is the highest"),
        ("follow-me/low", "6-6 6-0 5-5 4-4", "E", "with doubles low"),
        ("follow-me/suit", "6-1 6-6 6-0 5-5", "N", "the 6-1 is the highest"),
        ("nello", "1-1 6-1 2-2", "W", "Doubles were led"),
        ("nello/high", "1-1 6-1 2-2", "N", "Ones were led"),
        ("sevens", "6-6 4-4 5-1 3-3", "E", "The 4-4 is the first played of those nearest to seven."),
        ("4", "6-1 6-2", "E", "Sixes were led"),
    ],
)
def test_who_takes_a_trick_and_why(trump, played, winner, why):
    trick = take_trick(dominoes(played), Trump.parse(trump))

    assert str(trick.winner) == winner
    assert why in trick.why


def test_house_rules_settle_doubles_that_were_not_called():
    assert take_trick(dominoes("6-6 6-0"), Trump("follow-me"), Rules(follow_me_doubles="low")).winner == 1


@pytest.mark.parametrize(
    ("trump", "led", "legal"),
    [
        ("4", "6-1", "6-6 6-2"),
        ("4", "6-4", "4-2"),
        ("4", "2-1", "6-2"),
        ("4", "1-0", "6-6 6-2 4-2"),
        ("nello", "6-1", "6-2"),
    ],
)
def test_a_trump_belongs_to_the_trump_suit_only(trump, led, legal):
    assert Trump(trump).legal_plays(dominoes("6-6 6-2 4-2"), dominoes(led)) == tuple(dominoes(legal))


def test_what_a_pile_is_worth():
    assert pile_worth(DOMINOES).points == 42
    assert pile_worth(dominoes("6-4 5-0 6-6 1-0")).points == 16
    assert pile_worth(dominoes("5-5 3-2"), tricks=3).points == 18


@pytest.mark.parametrize(
    ("played", "tricks", "words"),
    [
        ("6-4 4-6", 1, "6-4 is there twice"),
        ("6-4", None, "cannot have 1"),
        ("6-4", 0, "cannot hold"),
        ("", 8, "0 to 7"),
    ],
)
def test_an_impossible_pile(played, tricks, words):
    with pytest.raises(IllegalError, match=words):
        pile_worth(dominoes(played), tricks)


def test_a_nello_trick_has_three_dominoes():
    with pytest.raises(IllegalError, match="1 to 3 dominoes, not 4"):
        take_trick(DOMINOES[:4], Trump("nello"))


@pytest.mark.parametrize(("held", "tricks"), [("5-5", 7), ("5-5 6-4 5-0 4-1", 7), ("", 6)])
def test_a_pile_holds_the_count_that_the_other_tricks_cannot(held, tricks):
    with pytest.raises(IllegalError, match="all five count dominoes"):
        pile_worth(dominoes(held), tricks)
    assert pile_worth(dominoes("5-5"), 6).points == 16
