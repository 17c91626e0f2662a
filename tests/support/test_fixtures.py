import os
import subprocess
import sys

import psycopg
import pytest
import redis

from tests.support.processes import wait_until
from tests.support.product import ROOT


def test_script_errors_and_policy_violations_are_noticed(new_page, page_faults):
    def noticed(words):
        page.evaluate("0")  # Events are delivered only during a call.
        return any(words in fault for fault in page_faults)

    page = new_page(375, 667)
    page.set_content("<script>throw new Error('renege')</script>")
    wait_until(lambda: noticed("renege"), "the script error")
    page.set_content("""<meta http-equiv="Content-Security-Policy" content="default-src 'none'"><style>""")
    wait_until(lambda: noticed("Content Security Policy"), "the violation")

    assert page.evaluate("innerWidth") == 375
    page_faults.clear()


@pytest.mark.django_db
def test_the_database_works_beside_the_browser(page):
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute("SELECT 6 * 7")
        assert cursor.fetchone() == (page.evaluate("35 + 7"),)


def test_each_postgres_database_starts_empty(postgres_server, postgres_url):
    with psycopg.connect(postgres_url) as connection:
        connection.execute("CREATE TABLE marks (n int)")

    with psycopg.connect(postgres_server.create_database()) as connection:
        assert connection.execute("SELECT to_regclass('marks')").fetchone() == (None,)


def test_redis_can_be_frozen_killed_and_restarted(redis_server):
    def client(timeout):
        return redis.Redis.from_url(redis_server.url, socket_timeout=timeout, retry=None)

    client(30).set("marks", 7)
    redis_server.freeze()
    with pytest.raises(redis.TimeoutError):
        client(0.2).ping()
    redis_server.thaw()
    assert client(30).get("marks") == b"7"
    redis_server.kill()
    with pytest.raises(redis.ConnectionError):
        client(30).ping()
    redis_server.restart()
    assert client(30).get("marks") is None


@pytest.mark.parametrize(("ci", "summary"), [("", "1 skipped"), ("true", "1 failed")])
def test_a_skip_fails_only_under_ci(tmp_path, ci, summary):
    (tmp_path / "test_it.py").write_text("import pytest\ndef test_it(): pytest.skip('no dominoes')\n")
    env = os.environ | {"CI": ci, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.support.fixtures"],
        cwd=tmp_path,
        env=env,
        capture_output=True,
        text=True,
    )

    assert summary in run.stdout
