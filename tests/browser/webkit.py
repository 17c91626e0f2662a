"""WebKit, the engine of every browser on an iPhone, driven through WebDriver."""

import os
from contextlib import contextmanager

import requests

from tests.support.processes import PATIENCE, Running, free_port, program, wait_until

# The key under which WebDriver gives an element's id.
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


class WebKit:
    def __init__(self, http, session):
        self._http, self._session = http, session

    def command(self, path, **body):
        answer = self._http.post(f"{self._session}/{path}", json=body, timeout=PATIENCE)
        assert answer.ok, answer.text
        return answer.json()["value"]

    def run(self, script):
        return self.command("execute/sync", script=script, args=[])

    def shows(self, selector, text):
        read = f"return document.querySelector('{selector}')?.innerText ?? ''"
        wait_until(lambda: text in self.run(read), f"{selector} to show {text!r}")

    def tap(self, *labels, times=1):
        """Press each button whose words begin so, once the pad has stopped guarding against a double tap."""
        for label in labels:
            where = f"//body[not(div[@class='shield'])]//button[not(@disabled) and starts-with(., '{label}')]"
            found = wait_until(
                lambda where=where: self.command("elements", using="xpath", value=where), label
            )[0]
            self.command(
                "execute/sync", script="arguments[0].scrollIntoView({block: 'center'})", args=[found]
            )
            point = {"type": "pointerMove", "origin": {_ELEMENT: found[_ELEMENT]}, "x": 0, "y": 0}
            press = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
            self.command(
                "actions", actions=[{"type": "pointer", "id": "thumb", "actions": [point, *press * times]}]
            )


@contextmanager
def webkit(home):
    port = free_port()
    command = [program("xvfb-run"), "--auto-servernum", program("WebKitWebDriver"), f"--port={port}"]
    plain = {
        "HOME": str(home),
        "TMPDIR": str(home),
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        "NO_AT_BRIDGE": "1",
    }
    driver = Running(command, env={"PATH": os.environ["PATH"], **plain})
    address = f"http://127.0.0.1:{port}"
    try:
        with requests.Session() as http:
            http.trust_env = False
            wait_until(lambda: _answers(http, f"{address}/status"), "WebKitWebDriver to listen")
            answer = http.post(f"{address}/session", json={"capabilities": {}}, timeout=PATIENCE)
            assert answer.ok, answer.text + driver.output
            yield WebKit(http, f"{address}/session/{answer.json()['value']['sessionId']}")
    finally:
        driver.close()


def _answers(http, address):
    try:
        return http.get(address, timeout=PATIENCE).ok
    except requests.ConnectionError:
        return False
