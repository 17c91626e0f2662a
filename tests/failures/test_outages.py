"""A full disk or a lost database says so, keeps what was typed, and passes without a restart."""

import signal
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.api.callers import failure, ok
from tests.failures.hall import Desk, Hall, Sheet
from tests.support.processes import PATIENCE, Running, wait_until
from tests.support.servers import Postgres
from tests.web.pages import grid_of, sheet_fields, text_of

FIRST, TYPED, SENT = Sheet("Before"), Sheet("Typed at the desk", 1, 5), Sheet("Sent by a program", 0, 6)


@contextmanager
def no_room(site):
    """The process cannot write a byte to any file."""
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit a process that is already running")
    soft, hard = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, hard))
    yield
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (soft, hard))


@contextmanager
def no_room_for_hands(hall):
    """PostgreSQL reports a full disk half way through a sheet."""
    hall.sql(
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
        "CREATE TRIGGER no_room BEFORE INSERT ON league_hand EXECUTE FUNCTION no_room()"
    )
    yield
    hall.sql("DROP TRIGGER no_room ON league_hand")


@contextmanager
def stopped(server):
    folder = Path(server._folder)
    server.process.send_signal(signal.SIGQUIT)  # No checkpoint, so it must recover as from a crash.
    server.process.wait(PATIENCE)
    try:
        yield
    finally:
        Running.close(server)
        Running.__init__(server, server.command, cwd=folder, user=folder.stat().st_uid)
        server.wait_for("ready to accept connections")


def start_night(hall):
    night = hall.night()
    ok(hall.api.save(night, night.matches[0], FIRST), 201)
    return night


def fail_to_save(hall, night, cause):
    """Gives the page that the typist is left with."""
    page = hall.signed_in.submit(entry_page(night), sheet_fields(TYPED.hands, reason=TYPED.label))
    assert page.status_code == 503
    assert cause in text_of(page)
    assert "Try again" in text_of(page)
    assert cause in failure(hall.api.save(night, night.matches[2], SENT), 503, "unavailable")["message"]
    return page


def try_again(hall, night, page):
    hall.check_holds(night, {night.matches[0]: [FIRST]})
    assert "saved" in text_of(hall.signed_in.post(entry_page(night), data=grid_of(page)))
    ok(hall.api.save(night, night.matches[2], SENT), 201)
    hall.check_holds(night, dict(zip(night.matches, [[FIRST], [TYPED], [SENT]], strict=False)))


def entry_page(night):
    return f"/events/{night.slug}/matches/{night.matches[1]}/games/1/"


def test_a_full_disk_on_a_laptop(laptop):
    night, public = start_night(laptop), Desk(laptop.site)
    event = f"/events/{night.slug}/"

    with no_room(laptop.site):
        laptop.sql("DELETE FROM league_storedstandings")  # So that reading them must count them.
        page = fail_to_save(laptop, night, "disk is full")
        assert "Test night" in text_of(public.get("/"))
        for path in (event, f"{event}standings/", f"{event}cross-table/"):
            assert "Team 3" in text_of(public.get(path))
        laptop.check_holds(night, {night.matches[0]: [FIRST]})

    try_again(laptop, night, page)


def test_a_full_disk_under_postgresql(start_site, postgres_url):
    hall = Hall(start_site, {"DATABASE_URL": postgres_url})
    night = start_night(hall)

    with no_room_for_hands(hall):
        page = fail_to_save(hall, night, "disk is full")

    try_again(hall, night, page)


def test_a_lost_database(start_site, start_worker, redis_url):
    with closing(Postgres()) as server:
        hall = Hall(start_site, {"DATABASE_URL": server.create_database(), "REDIS_URL": redis_url})
        start_worker(hall.env)
        night, public = start_night(hall), Desk(hall.site)

        with stopped(server):
            page = fail_to_save(hall, night, "cannot be reached")
            for path in ("/", f"/events/{night.slug}/standings/", "/no-such-page/"):
                assert "cannot be reached" in text_of(hall.signed_in.get(path))
            health = public.get("/healthz")
            assert (health.status_code, health.text) == (503, "The database does not answer.\n")

        try_again(hall, night, page)
        draw = hall.ask_for_draw(hall.event(teams=4))
        wait_until(lambda: hall.draw_state(draw) == ("ready", "worker"), "the same worker to build a draw")
