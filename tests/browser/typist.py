"""Somebody at the desk who uses the numeric keypad and nothing else, and whose keystrokes are counted."""

from playwright.sync_api import expect

from tests.club import PASSWORD

_CODES = {
    "+": "NumpadAdd",
    "-": "NumpadSubtract",
    "*": "NumpadMultiply",
    "/": "NumpadDivide",
    ".": "NumpadDecimal",
    "⏎": "NumpadEnter",
}


class Typist:
    def __init__(self, page):
        self.page = page
        self.strokes = 0

    def sign_in(self, site_url, name):
        self.page.goto(f"{site_url}/sign-in/")
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.get_by_role("button", name="Sign in").click()

    def ready(self):
        self.page.wait_for_selector("#sheet[data-ready]")

    def press(self, keys):
        """Returns how many keystrokes that was."""
        for key in keys:
            # Playwright's keypad has Num Lock off, and Shift gives its digits back.
            code = _CODES.get(key, f"Numpad{key}")
            self.page.keyboard.press(f"Shift+{code}" if key in "0123456789." else code)
        self.strokes += len(keys)
        return len(keys)

    def save(self, keys):
        with self.page.expect_navigation():
            return self.press(keys)

    def checked(self):
        expect(self.page.locator("#sheet")).not_to_have_attribute("data-checking", "")

    def cell(self, hand, column):
        return self.page.locator(f"#grid tbody tr:nth-child({hand}) [name={column}]")
