#!/usr/bin/env python3
"""Install a wheel or a git URL far from the checkout, and see that it serves: try_install.py REQUIREMENT."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

CONSTRAINTS = Path(__file__).resolve().parent.parent / "constraints.txt"
PATIENCE = 120


def fetch(url: str) -> str:
    with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE) as answer:
        page: bytes = answer.read()
    return page.decode()


def find(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    if not found:
        sys.exit(f"Expected {pattern} in:\n{text}")
    return found[0]


@contextmanager
def serving(programs: Path, folder: Path, *flags: str) -> Iterator[str]:
    """Run the installed site, and give what it printed as it started."""
    ours = ("SEVENMARKS_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    env["SEVENMARKS_DATA_DIR"] = str(folder / "data")
    command = [str(programs / "sevenmarks"), "--port", "0", "--no-browser", *flags]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as site:
        watchdog = threading.Timer(PATIENCE, site.kill)
        watchdog.start()
        try:
            printed = ""
            for line in site.stdout or ():
                printed += line
                if "Ctrl+C" in line:
                    break
            yield printed
        finally:
            site.terminate()
            site.wait()
            watchdog.cancel()


def try_install(requirement: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = [str(programs / "pip"), "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--constraint", str(CONSTRAINTS), requirement], check=True)

    address = r"http://127\.0\.0\.1:\d+"
    with serving(programs, folder) as printed:
        setup_page = fetch(find(address + r"/\S+", printed))
        find('type="password"', setup_page)
        stylesheet = fetch(find(address, printed) + find(r'/static/[^"]+\.css', setup_page))
        find("font-family|font:", stylesheet)
    with serving(programs, folder, "--demo") as printed:
        site = find(address, printed)
        event = json.loads(fetch(f"{site}/api/v1/events/"))["results"][0]["slug"]
        find("/events/", fetch(f"{site}/"))
        find("<table", fetch(f"{site}/events/{event}/standings/"))
    print("The installed copy served its first-run page, a stylesheet and the demo.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        try_install(sys.argv[1], Path(scratch))
