import json
import pickle

import pytest

from scoring import PRESETS, Rules, RulesError
from tests.scoring.playing import BASIC, DRAW, OPEN, POINTS, STRAIGHT


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_settings_survive_json(rules):
    again = Rules.from_settings(json.loads(json.dumps(rules.settings())))

    assert again == rules
    assert hash(again) == hash(rules)


def test_settings_are_a_preset_plus_changes():
    rules = Rules.from_settings({"preset": "Basic", "target": 11, "nello": True, "nello_doubles": "Low"})

    assert (rules.highest_bid, rules.target, rules.nello_doubles) == (42, 11, "low")


def test_another_kind_of_scoring_brings_its_own_target():
    assert Rules.from_settings({"scoring": "draw"}) == DRAW
    assert Rules.from_settings({"preset": "open", "scoring": "points"}).target == 250


@pytest.mark.parametrize(
    ("settings", "setting", "words"),
    [
        ({"preset": "strait"}, "preset", "straight"),
        ({"preset": 3}, "preset", "a name"),
        ({"forcedbid": True}, "forcedbid", "Did you mean forced_bid?"),
        ({"target": 0}, "target", "1 to 50 marks"),
        ({"target": True}, "target", "whole number"),
        ({"target": 10**5000}, "target", "1 to 50"),
        ({"nello": "yes"}, "nello", "true or false"),
        ({"highest_bid": 100}, "highest_bid", "42, 84"),
        ({"plunge_marks": 5}, "plunge_marks", "2, 3 or 4"),
        ({"nello_doubles": ["low"]}, "nello_doubles", "high, low, suit or called"),
        ({"nello": True, "nello_forced_only": True}, "nello_forced_only", "forced bid"),
        ({"preset": "basic", "sevens": True, "sevens_least_bid": 84}, "sevens_least_bid", "stop at 42"),
        ({"preset": "draw", "plunge": True}, "plunge", "draw game"),
        ({"preset": "points", "win_by_two": True}, "win_by_two", "points"),
        ({"block_less_own": True}, "block_less_own", "marks"),
    ],
)
def test_a_bad_setting_is_named(settings, setting, words):
    with pytest.raises(RulesError) as caught:
        Rules.from_settings(settings)

    error = pickle.loads(pickle.dumps(caught.value))
    assert error.setting == setting
    assert words in str(error)


def test_the_words_that_rules_allow():
    assert BASIC.bid_words() == tuple(map(str, range(30, 43)))
    assert OPEN.bid_words()[-4:] == ("168", "210", "plunge", "splash")
    assert STRAIGHT.trump_words() == (*"0123456", "doubles", "follow-me")
    assert (
        " ".join(OPEN.trump_words()[9:]) == "follow-me/low follow-me/suit nello nello/high nello/low sevens"
    )
    assert DRAW.bid_words() == DRAW.trump_words() == ()
    assert [rules.unit for rules in (STRAIGHT, POINTS, DRAW)] == ["marks", "points", "points"]


@pytest.mark.parametrize(
    ("preset", "change"),
    [
        *(("open", {name: True}) for name in ("win_by_two", "forced_bid")),
        *(("open", {name: False}) for name in ("follow_me", "nello", "sevens", "plunge", "splash")),
        *(("open", {name: 84}) for name in ("highest_bid", "sevens_least_bid")),
        *(("open", {name: 3}) for name in ("target", "plunge_marks", "splash_marks")),
        *(("open", {name: "low"}) for name in ("follow_me_doubles", "nello_doubles")),
        ("open", {"plunge_leader": "bidder"}),
        ("points", {"bid_alone_at_42": True}),
        ("points", {"both_reach_target": "higher"}),
        ("draw", {"draw_until_able": True}),
        ("draw", {"block_less_own": True}),
    ],
    ids=str,
)
def test_the_rule_card_shows_each_setting(preset, change):
    assert Rules.from_settings({"preset": preset, **change}).describe() != Rules.preset(preset).describe()


def test_the_rule_card_says_what_is_not_played():
    card = dict(STRAIGHT.describe())

    assert card["Game"] == "The first side to reach 7 marks wins."
    assert card["Not played"] == "No nello, sevens, plunge or splash."
