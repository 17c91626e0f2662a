from collections import Counter

import pytest

from league.pairing import round_robin
from league.pairing.hosts import choose_hosts


def pairs(teams, **options):
    return [table for one in round_robin(list(range(teams)), **options) for table in one.tables]


def surpluses(meetings):
    count = Counter(host for host, _ in meetings)
    count.subtract(guest for _, guest in meetings)
    return set(count.values())


@pytest.mark.parametrize("teams", range(2, 15))
def test_every_team_hosts_as_often_as_it_visits_give_or_take_one(teams):
    for rounds in range(1, teams):
        drawn = pairs(teams, seed=rounds, rounds=rounds)
        hosted = choose_hosts(drawn)
        assert list(map(set, hosted)) == list(map(set, drawn))
        assert surpluses(hosted) <= {-1, 0, 1}


def test_a_return_match_is_at_the_other_home():
    hosted = choose_hosts(pairs(7, seed=1, cycles=2))
    assert len(set(hosted)) == len(hosted) == 42


def test_hosting_that_is_settled_is_made_up_for():
    assert choose_hosts([(1, 4), (1, 5)], settled=[(1, 2), (1, 3)]) == [(4, 1), (5, 1)]
