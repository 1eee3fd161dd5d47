"""What the tests share: one browser, and one report in the current folder, which starts empty."""

import atexit
import unittest
from pathlib import Path
from urllib.parse import quote

import pages
from browser import Browser, wait_for
from pages import read

HERE = Path.cwd()
report = pages.playlists(HERE)
page = pages.mailed(report)
browser = Browser(HERE)
atexit.register(browser.driver.quit)


def item(name: str) -> str:
    return "item=" + quote(name, safe="")


def rows_of(table: str | Path, column: str, name: str) -> list[dict[str, str]]:
    return [row for row in read(report / table) if row[column] == name]


def shot() -> list[float]:
    """The camera, once the address has it."""
    address = wait_for(lambda: browser.ask("new URLSearchParams(location.hash.slice(1)).get('at')"))
    return [float(number) for number in address.split(",")]


def chosen_dot() -> dict[str, float]:
    """Its ring is drawn after those of its neighbours."""
    return dict(browser.ask("frame.rings[frame.lines]"))


def part(title: str) -> str:
    return f'#panel [data-title="{title}"]'


def focus() -> object:
    """The text of what has the focus, if that can be seen."""
    is_marked = "getComputedStyle(document.activeElement).outlineStyle != 'none'"
    return browser.ask(is_marked + " && document.activeElement.textContent")


def colours() -> object:
    return browser.ask("document.querySelector('canvas').toDataURL()")


class PageTest(unittest.TestCase):
    def tearDown(self) -> None:
        self.assertEqual(browser.errors(), [])

    def assert_selected(self, name: str) -> None:
        self.assertEqual(browser.text("#name"), name)
        self.assertEqual(browser.ask("document.getElementById('query').value"), name)
        self.assertTrue(browser.driver.title.startswith(name + " · "))
        self.assertIn(name, browser.names())
        self.assertIn(name + " selected", browser.ask("document.querySelector('canvas').ariaLabel"))
