"""How quickly pages open, pan and search: measure.py INDEX.HTML..."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from browser import Browser

# The work of each frame, and the moment at which the page is ready.
TIME_FRAMES = """
window.frameTimes = [];
const request = requestAnimationFrame;
window.requestAnimationFrame = (draw) => request((now) => {
  const [start, before] = [performance.now(), frame.number];
  draw(now);
  if (frame.number > before) frameTimes.push(performance.now() - start);
});
const noteReady = () => (window.readyAt ??= document.querySelector(".ready") && performance.now());
new MutationObserver(noteReady).observe(document, { subtree: true, attributeFilter: ["class"] });
"""


def measure(browser: Browser, page: Path) -> str:
    browser.open(page)
    ready = browser.ask("readyAt")
    browser.drag(*((300.0 + 4 * step, 300.0 + step) for step in range(60)))
    frame = statistics.median(browser.ask("frameTimes"))
    start = time.perf_counter()
    browser.ask(
        "Object.assign(query, { value: 'missspelt nmae' }).dispatchEvent(new Event('input'))"
    )
    search = 1000 * (time.perf_counter() - start)
    return f"ready {ready:.0f} ms, a frame of panning {frame:.1f} ms, first search {search:.0f} ms"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        browser = Browser(Path(folder))
        try:
            browser.tell("Page.addScriptToEvaluateOnNewDocument", source=TIME_FRAMES)
            for page in sys.argv[1:]:
                print(f"{page}: {measure(browser, Path(page).resolve())}")
        finally:
            browser.driver.quit()


if __name__ == "__main__":
    main()
