import json
import socket
from http.client import HTTPException

import pytest

from league.hosting import server
from league.hosting.serving import connections, lanes, taps
from league.services.live.links import links_for_tables
from tests import club
from tests.support.processes import PATIENCE, wait_until

CROWD = 12  # More than there are threads.


def test_slow_uploads_and_clients_that_never_read_hold_no_thread(served):
    uploads = [served.connect() for _ in range(CROWD)]
    for upload in uploads:
        upload.request("POST", "/echo/", b"half", {"Content-Length": "8"})
    for address in ("/large/", "/endless/") * 4:
        served.connect().request("GET", address)

    assert served.get("/healthz").status == 200

    uploads[0].send(b"more")
    assert json.loads(served.answer(uploads[0]).body)["bytes"] == 8


def test_a_stream_stops_when_its_reader_leaves(served):
    reader = served.connect()
    reader.request("GET", "/endless/")
    with reader.getresponse() as answer:
        assert len(answer.read(2**20)) == 2**20
    reader.close()

    assert served.stream_closed.wait(PATIENCE)


def test_files_are_built_one_at_a_time_beside_the_pages_and_an_accounts_first(served):
    visitors = [served.connect() for _ in range(CROWD)]
    for visitor in visitors:
        visitor.request("GET", "/slow.pdf?for=visitor")
    assert served.building.acquire(timeout=PATIENCE)
    scorer = served.connect()
    scorer.request("GET", "/slow.pdf?for=scorer", headers={"Cookie": "sessionid=1"})

    assert served.get("/healthz").status == served.get("/static/icon.svg").status == 200
    assert served.built_for == ["visitor"]

    served.may_finish.set()
    assert {served.answer(one).status for one in (*visitors, scorer)} == {200}
    assert served.built_for.index("scorer") == 1


def tap(served, who, token="unread", body=b"{}", method="POST"):
    phone = served.connect()
    phone.request(method, f"/api/v1/pads/{token}/slow/?for={who}", body, {"Content-Type": "application/json"})
    return phone


def test_a_tap_gets_through_when_every_thread_for_pages_is_taken(served):
    for _ in range(CROWD):
        served.connect().request("POST", "/slow/?for=crowd")
    wait_until(lambda: served.built_for == ["crowd"] * 4, "the crowd to take every thread")

    tap(served, "table")

    wait_until(lambda: served.built_for[4:] == ["table"], "the tap")


def test_taps_take_turns_and_a_poll_is_drawn_after_them(served, monkeypatch):
    monkeypatch.setattr(lanes, "_MAX_WAIT", PATIENCE)
    monkeypatch.setattr(lanes, "_STUCK_AFTER", PATIENCE)
    first = tap(served, "first")
    assert served.building.acquire(timeout=PATIENCE)
    poll = served.connect()
    poll.request("GET", "/slow/?for=poll", headers={"Poll": "1", "Accept-Encoding": "gzip"})
    second = tap(served, "second")
    assert served.get("/healthz").status == 200
    assert served.built_for == ["first"]

    served.may_finish.set()

    assert {served.answer(one).status for one in (first, second, poll)} == {200}
    assert served.built_for == ["first", "second", "poll"]


@pytest.mark.parametrize("endless", ["_MAX_WAIT", "_STUCK_AFTER"])
def test_polls_wait_only_briefly_for_a_tap_and_not_at_all_once_it_is_stuck(served, monkeypatch, endless):
    for name in ("_MAX_WAIT", "_STUCK_AFTER"):
        monkeypatch.setattr(lanes, name, 2 * PATIENCE if name == endless else 0)
    tap(served, "stuck")
    assert served.building.acquire(timeout=PATIENCE)

    assert served.poll("/healthz").status == 200


@pytest.mark.parametrize("odd", [{"method": "GET"}, {"body": bytes(taps.MAX_TAP_BYTES + 1)}])
def test_no_table_waits_for_a_read_or_a_large_body(served, odd):
    tap(served, "program", **odd)
    assert served.building.acquire(timeout=PATIENCE)

    tap(served, "table")

    wait_until(lambda: served.built_for == ["program", "table"], "the tap")


def test_where_events_are_locked_apart_a_stuck_tap_holds_up_only_its_own(
    served, night, director, monkeypatch
):
    monkeypatch.setattr(taps, "_has_one_lock", lambda: False)
    first, second = (link.token for link in links_for_tables(director, night))
    elsewhere = links_for_tables(director, club.night(director, "WXYZ"))[0].token
    for token in (first, second, elsewhere):
        assert served.poll(f"/api/v1/pads/{token}/").status == 200
    tap(served, "stuck", first)
    assert served.building.acquire(timeout=PATIENCE)

    tap(served, "next-table", second)
    tap(served, "other-event", elsewhere)

    wait_until(lambda: served.built_for == ["stuck", "other-event"], "the other event's tap")


@pytest.mark.parametrize("cookie", ["who=p1", "sessionid=1"])
def test_nothing_is_built_for_anyone_who_has_given_up(served, cookie):
    patient, hasty = served.connect(), served.connect()
    patient.request("GET", "/slow.pdf?for=patient")
    assert served.building.acquire(timeout=PATIENCE)
    hasty.request("GET", "/slow.pdf?for=hasty", headers={"Cookie": cookie})
    hasty.close()
    assert served.get("/healthz").status == 200

    served.may_finish.set()
    served.get("/slow.pdf?for=later")

    assert served.built_for == ["patient", "later"]


@pytest.mark.parametrize(("chunks", "status"), [(10, 200), (11, 413)])
def test_a_body_of_no_stated_length_is_read_up_to_the_limit(served, settings, chunks, status):
    settings.MAX_REQUEST_BYTES = 10_000
    sender = served.connect()
    sender.request("POST", "/echo/", iter([bytes(1000 * chunks)]))

    answer = served.answer(sender)

    assert answer.status == status
    assert (b'"bytes": 10000' in answer.body) is (status == 200)
    for name in ("Content-Security-Policy", "X-Content-Type-Options", "X-Frame-Options", "Referrer-Policy"):
        assert answer.headers[name]


def test_headers_without_end_are_refused(served, monkeypatch):
    monkeypatch.setattr(connections, "MAX_HEAD_BYTES", 1000)
    with socket.create_connection(("127.0.0.1", served.server.port), PATIENCE) as sender:
        sender.sendall(b"GET / HTTP/1.1\r\nLong: " + b"x" * 2000)

        assert b"too large" in sender.makefile("rb").read()


def test_a_silent_client_is_hung_up_on_but_not_one_that_waits_for_its_answer(served, monkeypatch):
    monkeypatch.setattr(connections, "MAX_SILENCE", 0.2)
    waiting, silent = served.connect(), served.connect()
    waiting.request("GET", "/slow.pdf?for=visitor")
    assert served.building.acquire(timeout=PATIENCE)
    silent.request("POST", "/echo/", b"half", {"Content-Length": "8"})

    with pytest.raises(ConnectionError):
        silent.getresponse()
    served.may_finish.set()
    assert served.answer(waiting).status == 200


@pytest.mark.parametrize(("proxied", "peer"), [(False, "127.0.0.1"), (True, "192.0.2.2")])
def test_only_the_proxy_is_believed_about_who_is_asking(served, settings, proxied, peer):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if proxied else None
    asker = served.connect()
    asker.request(
        "GET", "/echo/", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.2", "X_Forwarded_Proto": "https"}
    )

    assert json.loads(served.answer(asker).body) == {"peer": peer, "secure": False, "bytes": 0}


def test_other_devices_are_let_in_and_shut_out_while_it_runs(served, monkeypatch):
    monkeypatch.setattr(server, "_EVERYWHERE", "127.0.0.2")  # Stands for the network, which no test opens.
    own = served.connect()

    def asks(connection):
        connection.request("GET", "/healthz")
        return served.answer(connection).status

    def phone():
        connection = served.connect(source="127.0.0.3")
        connection.host = "127.0.0.2"
        return connection

    assert asks(own) == 200
    assert wait_until(server.running, "the server") is served.server
    assert (served.server.lan, served.server.last_visit) == (False, None)
    with pytest.raises(ConnectionRefusedError):
        asks(phone())

    served.server.set_lan(True)
    inside = phone()
    assert asks(inside) == asks(own) == 200
    assert served.server.last_visit.address == "127.0.0.3"

    served.server.set_lan(False)
    for shut_out in (inside, phone()):
        with pytest.raises((ConnectionError, HTTPException)):
            asks(shut_out)
    assert asks(own) == asks(served.connect()) == 200
