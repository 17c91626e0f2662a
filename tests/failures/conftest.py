import pytest

pytest.register_assert_rewrite("tests.failures.hall")

from tests.failures.hall import Hall  # noqa: E402


@pytest.fixture
def laptop(start_site):
    """SQLite, with tasks inside the web process."""
    return Hall(start_site, {})


@pytest.fixture
def hosted(start_site, start_worker, postgres_url, redis_url):
    """PostgreSQL, Redis and a worker."""
    hall = Hall(start_site, {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url})
    hall.worker = start_worker(hall.env)
    return hall


@pytest.fixture(params=["laptop", "hosted"])
def hall(request, real_programs):
    return request.getfixturevalue(request.param)
