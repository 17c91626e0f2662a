import json

import pytest

from league.errors import Unreadable
from league.management import hands_file
from league.management.hands_file import read_hands

HANDS = [{"id": "Peña", "trump": "4"}, {"trump": "5"}]
LINES = "\r\n\r\n".join(json.dumps(hand, ensure_ascii=False) for hand in HANDS)


@pytest.mark.parametrize(
    "data",
    [LINES.encode("utf-8-sig"), LINES.encode("utf-16"), json.dumps(HANDS, indent=2).encode()],
    ids=range(3),
)
def test_hands_however_they_were_saved_and_ids_for_those_without(data):
    assert read_hands(data) == [HANDS[0], {"id": 2, "trump": "5"}]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "no hands"),
        ('{}\n{"id": 2\n{}', "Line 2 is not valid JSON"),
        ("{}\n\n7", "Line 3 is not a hand"),
        ('{"id": NaN}', "Line 1 has a number"),
        ('{"id": []}', "neither text nor a number"),
        ("[" * 100_000, "depth of nesting"),
        ("\x01\x02", "not a text file"),
    ],
    ids=range(7),
)
def test_a_bad_file_names_the_line_and_the_cause(text, words):
    with pytest.raises(Unreadable, match=words):
        read_hands(text.encode())


def test_a_file_has_a_most_hands(monkeypatch):
    monkeypatch.setattr(hands_file, "MAX_RECORDED_HANDS", 2)

    with pytest.raises(Unreadable, match="limit of 2"):
        read_hands(b"{}{}{}")
