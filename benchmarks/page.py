"""How quick the HTML page is with 300 reports: python benchmarks/page.py STORE

The store's reports are repeated within its page, under new names. Times are the CPU time of Chromium's main thread.
"""

import json
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from jinja2.utils import htmlsafe_json_dumps
from playwright.sync_api import Page, sync_playwright

import gridx

REPORTS = 300
FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
OFFLINE = ["--disable-background-networking", "--disable-component-update"]
REPORT_DATA = re.compile(r'(?<=class="report">).*?(?=</script>)')
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def enlarged(page: str) -> str:
    found = list(REPORT_DATA.finditer(page))
    copies = []
    for number, match in zip(range(REPORTS), cycle(found)):
        report = json.loads(match[0]) | {"name": f"report-{number}.pdf", "company": f"Company {number}"}
        copies.append(str(htmlsafe_json_dumps(report, ensure_ascii=False, separators=(",", ":"))))
    between = '</script><script type="application/json" class="report">'
    return page[: found[0].start()] + between.join(copies) + page[found[-1].end() :]


def steps(page: Page, path: Path) -> dict[str, Callable[[], object]]:
    def search() -> None:
        page.fill("[name=words]", "scope emissions")
        page.wait_for_timeout(500)

    return {
        "open": lambda: page.goto(path.as_uri(), timeout=0),
        "filter": lambda: page.select_option("[name=origin]", "candidate"),
        "regroup": lambda: page.select_option("[name=scheme]", "sdg"),
        "search": search,
        "quotes": lambda: page.locator("#gri-chart li button").first.click(),
    }


def measure(page: Page, path: Path) -> dict[str, float]:
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    seconds, before = {}, 0.0
    for name, step in steps(page, path).items():
        step()
        page.evaluate(NEXT_FRAME)
        now = next(
            it["value"] for it in session.send("Performance.getMetrics")["metrics"] if it["name"] == "TaskDuration"
        )
        seconds[name], before = now - before, now
    return seconds


def main(store: gridx.Store) -> None:
    chromium = shutil.which("chromium") or sys.exit("Chromium is not on PATH.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        own, large = Path(folder, "own.html"), Path(folder, "large.html")
        count = store.html(own)
        large.write_text(enlarged(own.read_text(encoding="utf-8")), encoding="utf-8")
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS + OFFLINE)
        for reports, path in ((count, own), (REPORTS, large)):
            times = ", ".join(f"{name} {seconds:.2f} s" for name, seconds in measure(browser.new_page(), path).items())
            print(f"{reports} reports, {path.stat().st_size / 1e6:.1f} MB: {times}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(gridx.Store(sys.argv[1]))
