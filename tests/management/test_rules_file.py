import pytest

from league.errors import Unreadable
from league.management.rules_file import load_rules, read_rules
from scoring import Rules

HOUSE = '# Peña\'s club\npreset = "basic"\nforced_bid = true\ntarget = 11\n'


def test_a_preset_by_name():
    assert load_rules("Points") == Rules.preset("points")


@pytest.mark.parametrize(
    "data",
    [
        HOUSE.encode(),
        HOUSE.replace("\n", "\r\n").encode("utf-8-sig"),
        HOUSE.encode("utf-16"),
        HOUSE.encode("cp1252"),
        f"[rules]\n{HOUSE}".replace("forced_bid", "forced-bid").encode(),
    ],
    ids=range(5),
)
def test_a_file_of_settings_however_it_was_saved(data, tmp_path):
    (tmp_path / "club.toml").write_bytes(data)

    rules = load_rules(str(tmp_path / "club.toml"))

    assert rules == Rules(highest_bid=42, follow_me=False, forced_bid=True, target=11)


@pytest.mark.parametrize(
    ("source", "words"), [("strait", "Choose straight, basic"), ("lost.toml", "no such file")]
)
def test_neither_a_preset_nor_a_file(source, words):
    with pytest.raises(Unreadable, match=words):
        load_rules(source)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"# Our rules", "no settings"),
        (b"target = ", "not valid TOML"),
        (b"nelo = true", "Did you mean nello"),
        (b"target = 1979-05-27", "target must be a whole number"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (b"%PDF-1.7", "not a text file"),
        (b"#" * 100_000, "at most 64 KB"),
    ],
    ids=range(7),
)
def test_a_bad_file_names_the_cause(data, words):
    with pytest.raises(Unreadable, match=words):
        read_rules(data)
