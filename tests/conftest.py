"""The fixed cast: a director, a scorer and the public, and a night of four teams."""

import pytest
from django.core.cache import caches
from django.db import transaction
from django.test import Client

from league.models import Account, Role
from tests import club

pytest_plugins = ["tests.support.fixtures"]


@pytest.fixture(autouse=True)
def _empty_caches():
    for cache in caches.all():
        cache.clear()


@pytest.fixture(autouse=True)
def _commit_hooks_run(monkeypatch):
    """A test's own transaction never commits, so run the hooks when the product's outermost block ends."""
    leave = transaction.Atomic.__exit__

    def leave_and_run_hooks(block, *error):
        leave(block, *error)
        connection = transaction.get_connection(block.using)
        blocks = connection.atomic_blocks
        if blocks and all(outer._from_testcase for outer in blocks):
            while connection.run_on_commit:
                connection.run_on_commit.pop(0)[1]()

    monkeypatch.setattr(transaction.Atomic, "__exit__", leave_and_run_hooks)


def make_account(name, role):
    account = Account(username=name, role=role)
    account.set_password(club.PASSWORD)
    account.save()
    return account


def signed_in(account):
    client = Client()
    client.force_login(account, backend="django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def director(db):
    return make_account("Director", Role.DIRECTOR)


@pytest.fixture
def scorer(db):
    return make_account("Scorer", Role.SCORER)


@pytest.fixture
def as_director(director):
    return signed_in(director)


@pytest.fixture
def as_scorer(scorer):
    return signed_in(scorer)


@pytest.fixture
def as_public(db):
    return Client()


@pytest.fixture
def night(director):
    """Teams A to D, with a published round robin and no results."""
    return club.night(director, "ABCD")
