"""A laptop to test on: its own browser, its adapters, its screen and its first director."""

import re
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from types import SimpleNamespace

import ifaddr
import psutil
import requests

from tests.support.processes import PATIENCE, Running, program, wait_until

HERE = {"HTTP_HOST": "127.0.0.1:8042"}
# Ways of asking that are not the laptop's own browser.
ELSEWHERE = [
    {**HERE, "REMOTE_ADDR": "192.168.1.7"},
    {**HERE, "HTTP_X_FORWARDED_FOR": "192.168.1.7"},
    {"HTTP_HOST": "club.example.org:8042"},
]


def plug_in(monkeypatch, addresses, down=()):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


def damage_matches(file):
    """Wipe one page of a club's SQLite file, so that it still opens but its matches cannot be read."""
    with closing(sqlite3.connect(file)) as database:
        ((page, size),) = database.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'league_match'"
        )
    with file.open("r+b") as damaged:
        damaged.seek((page - 1) * size)
        damaged.write(bytes(size))


@contextmanager
def virtual_screen():
    """A screen of the test's own, as a value for DISPLAY."""
    with closing(Running([program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"])) as screen:
        numbers = wait_until(lambda: [*filter(str.isdecimal, screen.output.splitlines())], "Xvfb")
        yield f":{numbers[0]}"
        screen.stop()


def press_keys(display, title, *keys):
    """Wait for a window whose title has these words, and press keys in it."""
    find = ["search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync", "sleep", "0.5"]
    for command in (find, ["key", "--delay", "100", *keys]):
        subprocess.run([program("xdotool"), *command], env={"DISPLAY": display}, check=True, timeout=PATIENCE)


def submit(session, address, **fields):
    """Send the form of a real site's page."""
    session.get(address, timeout=PATIENCE)
    fields["csrfmiddlewaretoken"] = session.cookies["csrftoken"]
    return session.post(address, fields, timeout=PATIENCE)


def start_club(url, password):
    """Choose "Start a club" on a real site's first page, and give the signed-in session."""
    session = requests.Session()
    session.trust_env = False
    setup = re.search(r'/setup/[^"]+', session.get(f"{url}/welcome/", timeout=PATIENCE).text)[0]
    submit(session, url + setup, club_name="Sample club", username="Pat", password=password)
    session.headers["X-CSRFToken"] = session.cookies["csrftoken"]
    return session
