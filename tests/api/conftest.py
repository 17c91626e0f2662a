"""The fixed cast, as callers of the API."""

import pytest

from tests.api.callers import caller


@pytest.fixture
def api_director(director):
    return caller(director)


@pytest.fixture
def api_scorer(scorer):
    return caller(scorer)


@pytest.fixture
def api_public(db):
    return caller()
