#!/usr/bin/env python3
"""Play a sample night in Chromium, and save the pictures in docs/images/. Needs the `dev` extra."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
TEAMS = """Deuces Wild: Ruth Boneyard, Walt Boneyard
The Low Ends: Ida Doubles, Earl Trumpett
Follow Me: June Shaker, Otis Pips
Big Count: Pearl Sixfour, Hank Fivefive
Set Again: Lupe Nello, José Marcas
Walkers: Opal Trickey, Gus Counter"""
SEVEN_TWO = "1304+ 2315+ 0 3847+ 4346- 1358- 3423+ 2300- 1322+"


@contextmanager
def empty_site() -> Iterator[str]:
    """Gives the one-time link."""
    with tempfile.TemporaryDirectory() as data:
        ours = ("SEVENMARKS_", "DATABASE_URL", "REDIS_URL")
        env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        # A made-up public address keeps this computer's own out of the pictures.
        env |= {"SEVENMARKS_DATA_DIR": data, "SEVENMARKS_URL": "http://club.example.org"}
        command = [str(Path(sys.executable).with_name("sevenmarks")), "--port", "0", "--no-browser"]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as site:
            try:
                printed = ""
                while "Ctrl+C" not in printed and site.stdout and site.poll() is None:
                    printed += site.stdout.readline()
                yield re.findall(r"http://127[\d.:]+", printed)[0] + re.findall(r"/setup/\S+", printed)[0]
            finally:
                site.terminate()
                site.communicate()


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / f"{name}.png")
    shrink(name)


def shrink(name: str) -> None:
    path = IMAGES / f"{name}.png"
    Image.open(path).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def type_keys(page: Page, keys: str) -> None:
    page.wait_for_selector("#sheet[data-ready]")
    page.keyboard.type(keys.replace(" ", ""))


def save_final(page: Page, keys: str) -> None:
    with page.expect_navigation():
        type_keys(page, keys)


def set_up(desk: Page, link: str) -> None:
    desk.goto(link)
    desk.get_by_label("Club name").fill("Sample 42 Club")
    desk.get_by_label("Your name").fill("Sample director")
    desk.get_by_label("Password").fill(os.urandom(12).hex())
    press(desk, "Create my account")
    press(desk, "New event")
    desk.get_by_label("Name", exact=True).fill("Sample club night")
    save(desk, "new-event")
    press(desk, "Next: who came")
    desk.get_by_label("Type or paste").fill(TEAMS)
    save(desk, "who-came")
    press(desk, "Save and draw round 1")
    expect(desk.get_by_role("button", name="Publish")).to_be_visible(timeout=30_000)
    save(desk, "draw")
    press(desk, "Publish")


def print_sheet(desk: Page, site: str) -> None:
    address = desk.get_by_role("link", name="Print score sheets").get_attribute("href")
    draw = ["pdftoppm", "-r", "60", "-png", "-singlefile", "-", str(IMAGES / "score-sheet")]
    subprocess.run(draw, input=desk.request.get(f"{site}{address}").body(), check=True)
    shrink("score-sheet")


def type_round(desk: Page) -> None:
    desk.locator("a.primary.big").click()
    type_keys(desk, SEVEN_TWO + "\n7\n2")
    expect(desk.locator("#verdict .badge")).to_be_visible()
    desk.evaluate("scrollTo(0, document.querySelector('h1').offsetTop - 20)")
    save(desk, "sheet-entry")
    save_final(desk, "\n")

    type_keys(desk, "")
    for column in ("N–S", "E–W"):
        desk.get_by_role("checkbox", name=column).check()
    desk.locator("[name=bidder]").first.focus()
    type_keys(desk, "1304+1\n0\n 2315-1\n1\n 3847+3\n1\n 4346-4\n1\n")
    expect(desk.locator("#grid .suspect")).to_be_visible()
    desk.evaluate("scrollTo(0, document.querySelector('h1').offsetTop - 20)")
    save(desk, "slip")
    save_final(desk, "*1845+6\n1\n 3302+7\n1\n\n\n")
    save_final(desk, "\n5\n7\n")
    desk.locator("a.primary.big").click()
    save_final(desk, "\n7\n4\n")
    press(desk, "Desk")


def show_room(browser: Browser, desk: Page, site: str) -> None:
    event = desk.url.removesuffix("desk/")
    phone = browser.new_page(viewport={"width": 360, "height": 680})
    links = desk.request.get(event.replace("/events/", "/api/v1/events/") + "links/").json()
    phone.goto(site + re.findall(r"/t/[\w-]+/", str(links))[1])
    for hand in ((0, "31", "fours", "Made"), (1, "30", "sixes", "Set"), (3, "34", "treys", "Made")):
        phone.get_by_role("button", name=re.compile("North|East|South|West")).nth(hand[0]).click()
        for answer in hand[1:]:
            press(phone, answer)
    expect(phone.get_by_role("button", name="Undo hand 3")).to_be_visible()
    phone.wait_for_timeout(2000)
    save(phone, "phone-pad")
    phone.goto(f"{event}my-seat/")
    press(phone, "Ruth Boneyard")
    save(phone, "phone-seat")
    phone.goto(f"{event}standings/")
    save(phone, "phone-standings")

    desk.reload()
    save(desk, "desk")
    desk.goto(f"{event}wall/")
    desk.wait_for_timeout(1000)
    save(desk, "wall")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    names = ("chromium", "chromium-browser", "google-chrome", "chromium-headless-shell")
    chromium = next(filter(None, map(shutil.which, names)), None)
    with empty_site() as link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        desk, site = browser.new_page(viewport={"width": 1240, "height": 700}), link.partition("/setup/")[0]
        set_up(desk, link)
        print_sheet(desk, site)
        type_round(desk)
        show_room(browser, desk, site)


if __name__ == "__main__":
    main()
