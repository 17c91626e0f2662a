import re
import signal
import sqlite3
import sys
from contextlib import closing, contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import requests
import wakepy
from django.core.management import get_commands, load_command_class
from django.utils import timezone

import league.settings
from league import jobs, worker
from league.files.backups.archive import read_manifest
from league.hosting.housekeeping import MISSED_ROUNDS
from league.hosting.instances import running_ports
from league.management import serving
from league.models import Event
from tests.club import PASSWORD
from tests.laptop import start_club
from tests.support.processes import PATIENCE, wait_until
from tests.support.product import ROOT


def test_a_new_club_has_the_laptops_zone_and_a_second_start_opens_it(start_site, sevenmarks, tmp_path):
    site = start_site({"TZ": "America/Denver"})
    director = start_club(site.url, PASSWORD)
    assert director.get(f"{site.url}/api/v1/club/").json()["time_zone"] == "America/Denver"

    again = sevenmarks("--port", urlsplit(site.url).port, "--lan", "--no-browser")
    assert (again.returncode, again.stdout.splitlines()[0]) == (
        0,
        f"Seven Marks is already running at {site.url}/",
    )

    director.put(f"{site.url}/api/v1/club/second-folder/", json={"folder": str(tmp_path)})
    director.post(f"{site.url}/api/v1/players/", json={"name": "Ann Oak"})
    assert site.stop() == 0
    (copy,) = tmp_path.glob("Seven Marks backups/*.zip")
    assert read_manifest(copy).tables["player"]["rows"] == 1, "the last change is copied on the way out"


def test_closing_the_terminal_copies_the_last_change(start_site, tmp_path):
    site = start_site()
    director = start_club(site.url, PASSWORD)
    director.put(f"{site.url}/api/v1/club/second-folder/", json={"folder": str(tmp_path)})
    director.post(f"{site.url}/api/v1/players/", json={"name": "Ann Oak"})

    site.process.send_signal(signal.SIGHUP)

    assert site.process.wait(PATIENCE) == 0
    (copy,) = tmp_path.glob("Seven Marks backups/*.zip")
    assert read_manifest(copy).tables["player"]["rows"] == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP.")
@pytest.mark.parametrize(("before", "stops"), [(signal.SIG_DFL, 1), (signal.SIG_IGN, 0)], ids=["", "nohup"])
def test_two_hangups_ask_to_stop_once_and_under_nohup_never(before, stops):
    asked = []
    usual = {number: signal.getsignal(number) for number in (signal.SIGHUP, signal.SIGTERM)}
    try:
        signal.signal(signal.SIGHUP, before)
        signal.signal(signal.SIGTERM, lambda number, frame: asked.append(number))
        serving.stop_with_terminal()
        assert signal.getsignal(signal.SIGHUP) is not signal.SIG_DFL
        for _ in range(2):
            signal.raise_signal(signal.SIGHUP)
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)

    assert len(asked) == stops


def test_the_first_page_opens_the_sample_club_which_ends_with_the_site(start_site, data_dir):
    site, visitor = start_site(), requests.Session()
    waiting = f"{site.url}/welcome/sample/"

    def token(page):
        return visitor.get(page, timeout=PATIENCE).cookies["csrftoken"]

    def press(page, address):
        return visitor.post(address, {"csrfmiddlewaretoken": token(page)}, timeout=PATIENCE)

    press(f"{site.url}/welcome/", waiting)
    wait_until(lambda: running_ports(data_dir / "demo"), "the sample club")
    sample = visitor.get(waiting, timeout=PATIENCE).headers["Refresh"].partition("url=")[2]
    of_open_forms = token(f"{site.url}/welcome/")

    assert "Signed in as Guest" in press(sample, sample).text
    assert token(f"{site.url}/welcome/") == of_open_forms
    assert "Start a club" in visitor.get(f"{site.url}/welcome/", timeout=PATIENCE).text
    site.process.kill()
    site.process.wait()
    wait_until(lambda: not running_ports(data_dir / "demo"), "the sample club to stop")


def test_the_laptop_stays_awake_only_during_play(night, monkeypatch):
    happened = []

    @contextmanager
    def presenting(on_fail):
        happened.append("awake")
        yield
        happened.append("may sleep")

    def half_minutes():
        Event.objects.update(date="2020-01-01")
        yield from (False, False)
        Event.objects.update(changed_at=timezone.now() - serving.PLAY_LASTS)
        yield False
        happened.append("quit")
        yield True

    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    monkeypatch.setattr(jobs, "start_here", lambda task: None)
    passing = half_minutes()

    serving._keep_house(SimpleNamespace(wait=lambda seconds: next(passing)))

    assert happened == ["awake", "may sleep", "quit"]


def test_the_web_process_keeps_house_only_while_celery_does_not(db, settings, tmp_path, monkeypatch, caplog):
    settings.REDIS_URL, settings.DATA_DIR = "redis://127.0.0.1:1/0", tmp_path  # It is never opened.
    done_here = []

    def half_minutes():
        yield from [False] * (MISSED_ROUNDS - 1)
        assert done_here == []
        yield from (False, False)
        assert len(done_here) == 2
        worker.app.tasks["league.housekeeping"].apply()
        done_here.clear()
        yield from [False] * MISSED_ROUNDS
        yield True

    monkeypatch.setattr(jobs, "start_here", done_here.append)
    passing = half_minutes()

    serving._keep_house(SimpleNamespace(wait=lambda seconds: next(passing)))

    assert done_here == []
    assert caplog.text.count("Check the worker and beat") == 1


def test_a_commit_is_flushed_all_the_way_on_macos():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(league.settings._pragmas)
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_help_lists_only_our_verbs(sevenmarks):
    listed = set(re.findall(r"^  (\w+)  +\w", sevenmarks("--help").stdout, re.MULTILINE))

    assert listed == {verb for verb, app in get_commands().items() if app == "league"}
    assert "flush" not in listed


def test_every_verb_and_flag_in_the_docs_exists():
    text = "\n".join(
        page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    )
    written = re.findall(r"(?:^ *|[`/])sevenmarks ([a-z]+)([^`#\n]*)", text, re.MULTILINE)

    assert len(written) > 10
    for verb, rest in written:
        usage = load_command_class(get_commands()[verb], verb).create_parser("sevenmarks", verb).format_help()
        assert [flag for flag in re.findall(r"--[a-z-]+", rest) if flag not in usage] == [], verb
