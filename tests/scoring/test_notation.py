import contextlib
import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring import (
    DOMINOES,
    DRAW_COLUMNS,
    PASS,
    PRESETS,
    TEXAS_COLUMNS,
    Bid,
    Domino,
    DrawHand,
    Ending,
    Hand,
    IllegalError,
    Move,
    NotationError,
    Rules,
    RulesError,
    ScoringError,
    Seat,
    Sheet,
    Trump,
    check_sheet,
    mend,
    referee,
)
from tests.scoring.playing import DRAW, OPEN, played_draw_hand, played_hand

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)

WORDS = [
    *OPEN.bid_words(),
    *OPEN.trump_words(),
    *"NESW",
    "NS",
    "made",
    "set",
    "pass",
    "penalty EW",
    "",
    "6-4",
]
ODD = ["-1", "9" * 5000, "٣", "²", "1e3", "nan", "\x00", "\ud800", "0 marks", "30 pass pass pass", "draw 7-7"]
texts = st.sampled_from(WORDS) | st.sampled_from(ODD) | st.text(max_size=8)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(texts, inner, max_size=4),
    max_leaves=8,
)


@pytest.mark.parametrize("value", [*DOMINOES, *Seat, PASS, *OPEN.bids(), *OPEN.trumps()], ids=str)
def test_notation_survives_print_and_parse(value):
    assert type(value).parse(str(value)) == value


def test_a_recorded_hand_survives_json():
    random = Random(1)
    for _ in range(30):
        hand = Hand.from_json(played_hand(random, OPEN), OPEN)
        assert Hand.from_json(json.loads(json.dumps(hand.as_json())), OPEN) == hand
    drawn = DrawHand.from_json(played_draw_hand(random, DRAW, 2))
    assert DrawHand.from_json(json.loads(json.dumps(drawn.as_json()))) == drawn


@pytest.mark.parametrize(
    ("kind", "canonical", "spellings"),
    [
        (Seat, "E", ["e", " East ", "2", "2.0"]),
        (Bid, "30", ["30.0", "30,00", "３０"]),
        (Bid, "84", ["2 Marks", "2M", "two marks", "2-mark"]),
        (Bid, "pass", ["PASS", "all pass"]),
        (Trump, "3", ["Treys", "threes", "3s", "3.0"]),
        (Trump, "follow-me", ["Follow Me", "no trump", "NT"]),
        (Trump, "nello", ["Nel-O", "low"]),
        (Trump, "nello/high", ["nello, doubles high", "Nello (high)"]),
        (Trump, "follow-me/suit", ["no trump, doubles a suit of their own"]),
        (Domino, "6-4", ["4-6", "46", "[6|4]", "6–4", "6:4"]),
    ],
)
def test_other_spellings(kind, canonical, spellings):
    assert {str(kind.parse(text)) for text in spellings} == {canonical}


@pytest.mark.parametrize(
    ("kind", "text", "error"),
    [
        (Domino, "7-7", IllegalError),
        (Domino, "six", NotationError),
        (Bid, "29", IllegalError),
        (Bid, "30.5", NotationError),
        (Trump, "hearts", NotationError),
        (Seat, "5", NotationError),
    ],
)
def test_unreadable_and_illegal_are_different_errors_that_name_the_text(kind, text, error):
    with pytest.raises(error, match=text):
        kind.parse(text)


@seeded
@given(texts)
def test_parsers_raise_only_the_librarys_errors(text):
    for kind in (Domino, Seat, Bid, Trump, Move):
        with contextlib.suppress(ScoringError):
            value = kind.parse(text)
            assert kind.parse(str(value)) == value


@seeded
@given(st.dictionaries(st.sampled_from(["preset", "x", *OPEN.settings()]), values, max_size=3))
def test_settings_raise_only_the_librarys_errors(changes):
    with contextlib.suppress(RulesError):
        assert Rules.from_settings(changes).describe()


@seeded
@given(
    st.lists(st.dictionaries(st.sampled_from(TEXAS_COLUMNS + DRAW_COLUMNS), texts), max_size=3),
    st.none() | st.lists(st.integers(-1, 300), max_size=5),
    st.sampled_from(Ending),
)
def test_any_sheet_gets_a_report(rows, final, ending):
    sheet = Sheet(rows, final, ending)
    for rules in PRESETS.values():
        report = check_sheet(sheet, rules)
        assert len(report.lines) == len(rows)
        for suspect in report.suspects:
            assert suspect.value is None or check_sheet(mend(sheet, suspect), rules).ok


@pytest.mark.parametrize(
    ("rules", "record"), [(OPEN, played_hand(Random(2), OPEN)), (DRAW, played_draw_hand(Random(2), DRAW, 2))]
)
@seeded
@given(
    key=st.sampled_from(["shaker", "deal", "bids", "trump", "doubles", "plays", "claim", "boneyard"]),
    value=values,
)
def test_any_json_gets_a_verdict(rules, record, key, value):
    for data in (value, {**record, key: value}):
        assert json.loads(json.dumps(referee(data, rules).as_json()))["message"]
