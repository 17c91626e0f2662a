import pytest

from league.names import (
    initials,
    names_nobody,
    partners_in,
    read_person,
    read_team,
    split_tag,
    without_contacts,
)


@pytest.mark.parametrize(
    ("line", "team", "players", "guessed"),
    [
        ("Ann Lee & Bo Diaz", "", ("Ann Lee", "Bo Diaz"), False),
        ("Ann & Bo", "", ("Ann", "Bo"), True),
        ("Jim and Mary Oak, Waco", "", ("Jim Oak (Waco)", "Mary Oak (Waco)"), True),
        ("Jim Oak & Bo Elm - Waco", "", ("Jim Oak (Waco)", "Bo Elm (Waco)"), True),
        ("Trump Tight - Joe Elm & Jim Elm", "Trump Tight", ("Joe Elm", "Jim Elm"), False),
        ("Trump Tight (Joe Elm & Jim Elm)", "Trump Tight", ("Joe Elm", "Jim Elm"), False),
        ("Trump Tight\tJoe Elm / Jim Elm", "Trump Tight", ("Joe Elm", "Jim Elm"), False),
        ("The 4:20s", "The 4:20s", (), False),
        ("The 4:20s: Ann, Bo", "The 4:20s", ("Ann", "Bo"), False),
        ("Salt and Pepper", "Salt and Pepper", (), True),
        ("Salt and Pepper:", "Salt and Pepper", (), False),
        ("Tom & Sue Oak", "", ("Tom Oak", "Sue Oak"), True),
        ("Tom & Sue de la Oak", "", ("Tom de la Oak", "Sue de la Oak"), True),
        ("Sue & Tom Oak, Jr.", "", ("Sue Oak", "Tom Oak Jr."), True),
        ("Mr. & Mrs. Bob Ash", "", ("Mr. Bob Ash", "Mrs. Bob Ash"), True),
        ("Dr and Mrs Ash", "", ("Dr Ash", "Mrs Ash"), True),
        ("A.L. & Bo Diaz", "", ("A.L.", "Bo Diaz"), False),
        ("Ann & Player 11", "", ("Ann", "Player 11"), False),
        ("Oak, Ann & Elm, Bo", "", ("Ann Oak", "Bo Elm"), True),
        ("Aces, Ann, Bo", "Aces", ("Ann", "Bo"), True),
        ("Ann Oak-Elm & Bo Ash", "", ("Ann Oak-Elm", "Bo Ash"), False),
        ("50/50", "50/50", (), False),
    ],
)
def test_the_likeliest_reading_of_a_team_comes_first_and_a_guess_says_so(line, team, players, guessed):
    best = read_team(line)[0]

    assert (best.team, best.players, bool(best.doubt)) == (team, players, guessed)


def test_a_guess_comes_with_the_other_readings():
    assert [one[:2] for one in read_team("Salt and Pepper")][1:] == [("", ("Salt", "Pepper"))]
    assert [one[:2] for one in read_team("Tom & Sue Oak")][1:] == [
        ("", ("Tom", "Sue Oak")),
        ("Tom & Sue Oak", ()),
    ]
    assert ("Ann Oak",) in [one.players for one in read_person("Oak, Ann")]
    assert ("Tom Oak", "Sue Oak") in [one.players for one in read_person("Tom & Sue Oak")]


def test_known_members_settle_a_reading():
    known = {"Salt", "Pepper", "Tom Oak", "Sue Oak"}.__contains__

    assert read_team("Salt and Pepper", known)[0] == ("", ("Salt", "Pepper"), "")
    assert read_team("Tom & Sue Oak", known)[0] == ("", ("Tom Oak", "Sue Oak"), "")
    assert read_team("Tom & Sue Oak, Waco", known)[0].players == ("Tom Oak", "Sue Oak")


def test_headings_and_stand_ins_name_nobody():
    nobody = ["Team\tPlayer 1\tPlayer 2", "Team Name, Players", "Name", "Teams:", "BYE", "(bye)", "-----"]
    somebody = ["Team 1", "Player 2", "Player 1 & Player 2", "Bye Bye Birdies", "No Name", "A"]

    assert list(filter(names_nobody, nobody + somebody)) == nobody


@pytest.mark.parametrize(
    "contact",
    [
        " 555-0142",
        ", (254) 555-0142",
        " - 254.555.0142",
        "\t2545550142\tbo@example.org",
        " <bo+42@example.org>",
    ],
)
def test_a_phone_number_or_email_is_no_part_of_a_name(contact):
    assert without_contacts(f"Ann Oak & Bo Elm{contact}") == "Ann Oak & Bo Elm"


def test_other_numbers_stay_in_a_name():
    kept = ["The 4:20s", "Class of 1965-1969", "6-4 & 5-5", "Team 42:", "Bones @ Home"]

    assert list(map(without_contacts, kept)) == kept


def test_brackets_hold_a_tag_and_are_never_split():
    assert split_tag("Ann  Oak (Waco, TX)") == ("Ann Oak", "Waco, TX")
    assert partners_in("Ann (A&M) and Bo") == ["Ann (A&M)", "Bo"]


def test_initials_are_letters():
    assert [initials(name) for name in ('"Red" Oak', "élodie - (Bo) Ash")] == ["R.O.", "É.B.A."]
