"""`sevenmarks serve`: start the site."""

import io
import os
import signal
import sys
import threading
import time
import webbrowser
from argparse import ArgumentTypeError
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from league import jobs
from league.hosting import checks
from league.hosting.lan import lan_addresses
from league.hosting.server import listen, prepare_server
from league.management.storage import demo_club, prepare_data_dir, prepare_database
from league.services.club.accounts import setup_path


class Command(BaseCommand):
    help = "Start the site, creating or migrating its database first."
    requires_system_checks = [checks.TAG]

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        # league.cli looks for --demo in full, so --dem must not be taken for it.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--port", type=_port, default=8042, help="8042 unless given; 0 takes any free one"
        )
        parser.add_argument("--lan", action="store_true", help="let phones on the same network in")
        parser.add_argument("--demo", action="store_true", help="serve a sample club, apart from your own")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, *args: str, port: int, lan: bool, demo: bool, no_browser: bool, **options: Any) -> None:
        if demo and not settings.DEMO:
            raise CommandError("Start the demo with: sevenmarks serve --demo")
        settings.ON_LAN = lan
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace", line_buffering=True)
        signal.signal(signal.SIGTERM, signal.default_int_handler)

        with suppress(KeyboardInterrupt), ExitStack() as held:
            # The port comes first, so that a second start by mistake changes nothing.
            listener = held.enter_context(listen(port, lan=lan))
            prepare_data_dir()
            if settings.DEMO:
                self.stdout.write("Setting up the sample club...")
                held.enter_context(demo_club())
            else:
                prepare_database()
            run = prepare_server(listener)
            first_page = self._announce(listener.getsockname()[1], lan=lan)
            if not settings.REDIS_URL:
                threading.Thread(target=_keep_house, daemon=True).start()
            if not no_browser:
                _open_browser(first_page)
            run()
        self.stdout.write("Seven Marks has stopped.")

    def _announce(self, port: int, *, lan: bool) -> str:
        """Say where the site is, and give the page to start at."""
        say = self.stdout.write
        here = f"http://127.0.0.1:{port}"
        site = settings.SITE_URL or here
        setup = setup_path()
        connection.close()  # Requests are served on other threads.

        say(f"Seven Marks is running at {here}/")
        if settings.SITE_URL:
            say(f"Its public address is {site}/")
        if settings.DEMO:
            say("This is a sample club. It starts afresh each time, and your own club is not touched.")
        elif not settings.DATABASE_URL:
            say(f"Your club's data is in {settings.DATA_DIR}")
        if lan and not settings.SITE_URL:
            self._invite_phones(port)
        if setup:
            say(f"\nTo create the director's account, open this link. It works once.\n  {site}{setup}")
        say("\nPress Ctrl+C to stop.")
        return site + (setup or "/")

    def _invite_phones(self, port: int) -> None:
        links = [f"http://{address}:{port}/" for address in lan_addresses()]
        if not links:
            self.stdout.write("\nThis computer is on no network. Join the Wi-Fi, then start again.")
            return
        self.stdout.write(f"\nPhones on the same network can open {links[0]}")
        self.stdout.write(qr_code(links[0], sys.stdout.encoding))
        if links[1:]:
            self.stdout.write(f"If that does not work, try {' or '.join(links[1:])}")


def qr_code(link: str, encoding: str) -> str:
    """A link's QR code in half blocks, or in reversed spaces for a console that has none."""
    import segno

    drawing = io.StringIO()
    has_blocks = b"?" not in "▀▄█".encode(encoding, errors="replace")
    segno.make_qr(link).terminal(drawing, border=2, compact=has_blocks)
    return drawing.getvalue()


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError(f"{text!r} is not a number from 0 to 65535")
    return int(text)


def _keep_house() -> None:
    """A laptop has no Celery beat, so the web process keeps its schedule."""
    entry = settings.CELERY_BEAT_SCHEDULE["housekeeping"]
    while True:
        time.sleep(entry["schedule"])
        jobs.start_here(entry["task"])


def _open_browser(page: str) -> None:
    # With no desktop, Python would start a text browser on top of the messages.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
