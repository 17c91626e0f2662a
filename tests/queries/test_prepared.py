from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from league.models import Event, Match, Player
from league.queries.prepared import prepared, reload


def tables(matches, slug):
    return Match.objects.filter(pk__in=matches, round__stage__event__slug=slug).select_related("round")


def test_it_gives_what_the_queryset_would_for_any_arguments(night):
    ids, read = list(Match.objects.values_list("pk", flat=True)), prepared(tables)
    for matches in ([], ids[:1], ids[1:2], ids[:2], ids[:1] * 2, ids * 3, ids * 300, [2**40], [-1], [None]):
        for slug in (night.slug, "other", "", "%s'", "2042000042", None):
            assert read(matches, slug) == list(tables(matches, slug))


def test_it_is_built_once_and_read_afresh(night, django_assert_num_queries):
    built = []

    @prepared
    def names(pk):
        built.append(pk)
        return Event.objects.filter(pk=pk).values_list("name", flat=True)

    assert names(night.pk) == [night.name]
    Event.objects.update(name="Renamed")
    with django_assert_num_queries(1):
        assert names(night.pk) == ["Renamed"]
    assert len(built) == 1


def test_each_thread_uses_its_own_connection(night):
    read = prepared(lambda pk: Event.objects.filter(pk=pk))

    def elsewhere():
        with closing(connection):
            return read(night.pk)

    assert read(night.pk) == ThreadPoolExecutor(1).submit(elsewhere).result() == [night]


def test_an_argument_that_was_changed_on_its_way_is_refused(db):
    with pytest.raises(TypeError, match="unchanged"):
        prepared(lambda name: Player.objects.filter(name__startswith=name))("Ann")


def test_reloading_forgets_related_rows_and_notices_a_deletion(night):
    match = Match.objects.select_related("round").first()
    Match.objects.update(turn=2)
    match.round.number = 99
    reload(match)
    assert (match.turn, match.round.number) == (2, 1)
    with pytest.raises(Match.DoesNotExist):
        reload(Match(pk=10**6))
