"""One headless Chromium for all tests, and what a person does with it."""

import base64
import os
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By

T = TypeVar("T")
PATIENCE_SECONDS = 60

FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage"),
    "--disable-ipc-flooding-protection",  # or it would ignore a quick run of addresses
]

# A canvas keeps no text, so this notes what the last frame wrote on it, and its lines and rings.
WATCH_CANVAS = """
window.frame = { names: [], lines: 0, rings: [], number: 0 };
const context = CanvasRenderingContext2D.prototype;
for (const [name, note] of Object.entries({
  putImageData() { window.frame = { names: [], lines: 0, rings: [], number: frame.number + 1 }; },
  arc(x, y) { frame.rings.push({ x, y }); },
  lineTo() { frame.lines++; },
  fillText(text, x, y) { frame.names.push({ text, x, y, width: this.measureText(text).width }); },
})) {
  const real = context[name];
  context[name] = function (...given) { note.apply(this, given); real.apply(this, given); };
}
"""


def wait_for(condition: Callable[[], T]) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("the page never got there")
        time.sleep(0.02)
    return result


class Browser:
    def __init__(self, folder: Path) -> None:
        self.downloads = folder / "downloads"
        self.downloads.mkdir()
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or ""
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.add_argument(f"--user-data-dir={folder / 'profile'}")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        service = Service(shutil.which("chromedriver"))
        self.driver = webdriver.Chrome(service=service, options=options)
        self.tell("Page.addScriptToEvaluateOnNewDocument", source=WATCH_CANVAS)
        self.tell("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))

    def tell(self, command: str, **details: object) -> dict[str, Any]:
        return dict(self.driver.execute_cdp_cmd(command, details))

    def ask(self, expression: str, *given: object) -> Any:  # noqa: ANN401
        return self.driver.execute_script("return " + expression, *given)

    def open(self, page: Path, view: str = "", *, phone: bool = False, dark: bool = False) -> None:
        width, height = (360, 740) if phone else (1280, 1100)
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": phone}
        self.tell("Emulation.setDeviceMetricsOverride", **metrics)
        self.tell("Emulation.setTouchEmulationEnabled", enabled=phone)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.tell("Emulation.setEmulatedMedia", features=[scheme])
        self.driver.get("about:blank")
        self.driver.get(page.as_uri() + (view and "#" + view))
        self.settle()

    def settle(self) -> None:
        """Waits until the script has started and the map stands still."""
        wait_for(lambda: self.ask("document.body.classList.contains('ready')"))
        is_still = """const [done] = arguments, before = frame.number;
            const after = (count) =>
              count ? requestAnimationFrame(() => after(count - 1)) : done(frame.number == before);
            after(3);"""
        wait_for(lambda: self.driver.execute_async_script(is_still))

    def reload(self) -> None:
        self.driver.refresh()
        self.settle()

    def back(self) -> None:
        self.driver.back()
        self.settle()

    def texts(self, selector: str) -> list[str]:
        found = "[...document.querySelectorAll(arguments[0])].filter((e) => e.checkVisibility())"
        return [" ".join(t.split()) for t in self.ask(found + ".map((e) => e.innerText)", selector)]

    def text(self, selector: str) -> str:
        return " ".join(self.texts(selector))

    def section(self, heading: str) -> str:
        """The selector of the section whose heading starts so."""
        headings = "[...document.querySelectorAll('h2')]"
        wanted = ".find((h) => h.textContent.startsWith(arguments[0])).parentNode.id"
        return "#" + str(self.ask(headings + wanted, heading))

    def click(self, selector: str, text: str = "") -> None:
        found = self.driver.find_elements(By.CSS_SELECTOR, selector)
        target = next(one for one in found if not text or one.text.strip() == text)
        self.ask("arguments[0].scrollIntoView({ block: 'center' })", target)
        target.click()
        self.settle()

    def press(self, *keys: str) -> None:
        ActionChains(self.driver).send_keys(*keys).perform()
        self.settle()

    def search(self, typed: str) -> list[str]:
        self.ask("document.activeElement.blur()")
        self.press("/", typed)
        return self.texts("#matches span")

    def names(self) -> dict[str, dict[str, float]]:
        """What is written on the map, and where."""
        return {name["text"]: name for name in self.ask("frame.names")}

    def on_map(self, x: float, y: float) -> dict[str, float]:
        box = self.ask("document.querySelector('canvas').getBoundingClientRect()")
        return {"x": box["x"] + x, "y": box["y"] + y}

    def mouse(self, kind: str, x: float, y: float, **details: object) -> None:
        self.tell("Input.dispatchMouseEvent", type=kind, **self.on_map(x, y), **details)

    def drag(self, *points: tuple[float, float]) -> None:
        """With one point, a click."""
        self.mouse("mousePressed", *points[0], button="left", clickCount=1)
        for point in points[1:]:
            self.mouse("mouseMoved", *point, button="left", buttons=1)
        self.mouse("mouseReleased", *points[-1], button="left", clickCount=1)
        self.settle()

    def double_click(self, x: float, y: float) -> None:
        for count in (1, 2):
            for kind in ("mousePressed", "mouseReleased"):
                self.mouse(kind, x, y, button="left", clickCount=count)
        self.settle()

    def touch(self, *steps: list[tuple[float, float]]) -> None:
        """Each step has a point for each finger."""
        for number, fingers in enumerate(steps):
            points = [{**self.on_map(*point), "id": i} for i, point in enumerate(fingers)]
            kind = "touchMove" if number else "touchStart"
            self.tell("Input.dispatchTouchEvent", type=kind, touchPoints=points)
        self.tell("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def download(self, selector: str, text: str = "") -> Path:
        for old in self.downloads.iterdir():
            old.unlink()
        self.click(selector, text)
        return wait_for(lambda: [*self.downloads.glob("*.csv"), *self.downloads.glob("*.svg")])[0]

    def printed(self, form: str = "-layout") -> str:
        """The text of the page on A4."""
        pdf = base64.b64decode(
            self.tell("Page.printToPDF", paperWidth=8.27, paperHeight=11.69)["data"]
        )
        command = ["pdftotext", form, "-", "-"]
        return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()

    def errors(self) -> list[str]:
        return [entry["message"] for entry in self.driver.get_log("browser")]
