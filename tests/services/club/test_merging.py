from league.models import Player, Team
from league.services.club.merging import merge_players
from league.services.club.pasted_names import add_listed_teams
from league.services.events.entrants import take_attendance
from league.services.events.late_arrivals import take_late_attendance
from league.services.events.withdrawals import withdraw
from league.services.rounds.draws import publish_draw
from tests import club
from tests.playing import play_round


def merge(director, keep, drop):
    return merge_players(director, keep=Player.objects.get(name=keep), drop=Player.objects.get(name=drop))


def test_somebody_entered_twice_in_different_rounds_becomes_one_entrant(director):
    event = club.night(
        director, ["Ann", *"BCD"], ranks="players", stage={"format": "rotating", "round_count": 2}
    )
    play_round(director, event, 1)
    take_late_attendance(director, event, names="Anne", confirmed=True)
    withdraw(director, club.entrant(event, "Ann"), confirmed=True)
    publish_draw(director, event.stages.get().draws.first())
    play_round(director, event, 2)

    merge(director, "Ann", "Anne")

    table = club.table(event)
    assert sorted(table) == ["Ann", "B", "C", "D"]
    assert (table["Ann"].played, table["Ann"].withdrawn) == (2, False)


def test_two_teams_of_the_same_pair_become_one_with_both_their_events(director):
    for line in ("Ann Oak & Bo Elm", "Bo Elm & Anne Oak"):
        event = club.event_of(director, "B")
        take_attendance(director, event, names=line)
        club.draw(director, event.stages.get())
        play_round(director, event, 1)

    merge(director, "Ann Oak", "Anne Oak")

    team = Team.objects.get(named_for_players=True)
    assert (team.name, team.entries.count()) == ("Ann Oak & Bo Elm", 2)
    assert sorted(club.table(event)) == ["B", "Bo Elm & Ann Oak"]


def test_a_named_team_takes_in_its_nameless_twin_and_two_names_stay_two(director):
    add_listed_teams(director, "Ann & Bo\nAces: Anne, Bo\nTreys: Anne, Bo")

    merge(director, "Ann", "Anne")

    assert [team.name for team in Team.objects.all()] == ["Aces", "Treys"]
