import os
import runpy
import subprocess
import sys

import psycopg
import pytest
import redis
from django.db import connection, transaction

from league.models import Account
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


def test_the_database_works_beside_the_browser(db, page):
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


@pytest.mark.parametrize("turn", [1, 2])
def test_the_database_starts_empty_and_really_commits(db, turn):
    committed = []
    assert not Account.objects.exists()

    with transaction.atomic():
        Account.objects.create(username="Shaker")
        transaction.on_commit(lambda: committed.append(turn))
        assert committed == []

    assert committed == [turn]


def run_pytest(folder, source, *arguments, ci=""):
    (folder / "test_it.py").write_text(source)
    env = os.environ | {"CI": ci, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "tests.support.fixtures", *arguments]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True).stdout


@pytest.mark.parametrize(("ci", "summary"), [("", "1 skipped"), ("true", "1 failed")])
def test_a_skip_fails_only_under_ci(tmp_path, ci, summary):
    source = "import pytest\ndef test_it(): pytest.skip('no dominoes')\n"

    assert summary in run_pytest(tmp_path, source, ci=ci)


def test_quick_leaves_out_real_programs_and_slow_tests(tmp_path):
    slow = ("page", "postgres_url", "redis_url", "start_site", "start_worker", "sevenmarks", "live_server")
    source = "".join(f"def test_{name}({name}): pass\n" for name in (*slow, "data_dir"))
    source += "def test_asking_late(request): request.getfixturevalue('redis_url')\n"
    source += "import pytest\n@pytest.mark.slow\ndef test_marked(): pass\n"

    assert "1 passed, 1 skipped, 8 deselected" in run_pytest(tmp_path, source, "--quick")


@pytest.mark.parametrize(
    ("arguments", "shared"),
    [
        ("", True),
        ("--quick tests/scoring", True),
        ("-k nello", False),
        ("tests/scoring/test_rules.py::test_presets", False),
        ("--pdb", False),
        ("-s", False),
    ],
)
def test_the_script_uses_every_core_unless_a_few_tests_are_being_studied(monkeypatch, arguments, shared):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    worker_options = runpy.run_path(ROOT / "scripts/test.py")["worker_options"]

    assert ("logical" in worker_options(arguments.split())) is shared
