"""How quick the HTML page is with 300 reports: python benchmarks/page.py STORE [BASELINE.html]

The store's reports are repeated within its page, under new names. BASELINE.html is another release's page of the same
reports, which is enlarged and opened in the same way. Each step gives the CPU time of Chromium's main thread, and the
time on the clock.
"""

import json
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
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

Steps = Mapping[str, Callable[[], object]]


def enlarged(page: str) -> str:
    found = list(REPORT_DATA.finditer(page))
    copies = []
    for number, match in zip(range(REPORTS), cycle(found)):
        names = {"name": f"report-{number}.pdf", "company": f"Company {number}", "report_id": f"{number:08}"}
        report = json.loads(match[0]) | names
        copies.append(str(htmlsafe_json_dumps(report, ensure_ascii=False, separators=(",", ":"))))
    between = '</script><script type="application/json" class="report">'
    return page[: found[0].start()] + between.join(copies) + page[found[-1].end() :]


def later_steps(page: Page) -> Steps:
    def search() -> None:
        page.fill("#phrase", "scope 1 emissions")
        page.keyboard.press("Enter")

    return {
        "a figure": lambda: page.locator("#indicator-bars li button").first.click(),
        "close": lambda: page.click("#close-panel"),
        "first coverage": lambda: page.click("#tab-coverage"),
        "filter": lambda: page.select_option("#filter-origin", "candidate"),
        "quotes": lambda: page.locator("#gri-chart li button").first.click(),
        "close again": lambda: page.click("#close-panel"),
        "audit": lambda: page.click("#tab-audit"),
        "search": search,
    }


def measure(page: Page, path: Path, later: Steps) -> dict[str, tuple[float, float]]:
    page.set_default_timeout(0)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    seconds, before = {}, 0.0
    for name, step in {"open": lambda: page.goto(path.as_uri()), **later}.items():
        started = time.perf_counter()
        step()
        page.evaluate(NEXT_FRAME)
        page.wait_for_selector('main:not([aria-busy="true"])', state="attached")
        page.evaluate(NEXT_FRAME)
        metrics = session.send("Performance.getMetrics")["metrics"]
        now = next(it["value"] for it in metrics if it["name"] == "TaskDuration")
        seconds[name], before = (now - before, time.perf_counter() - started), now
    page.close()
    times = ", ".join(f"{name} {cpu:.2f} s ({clock:.2f})" for name, (cpu, clock) in seconds.items())
    print(f"{path.stem}, {path.stat().st_size / 1e6:.1f} MB: {times}")
    return seconds


def main(store: gridx.Store, baseline: Path | None) -> None:
    chromium = shutil.which("chromium") or sys.exit("Chromium is not on PATH.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        own, large, old = (Path(folder, f"{name}.html") for name in ("the store", f"{REPORTS} reports", "baseline"))
        store.html(own)
        large.write_text(enlarged(own.read_text(encoding="utf-8")), encoding="utf-8")
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS + OFFLINE)
        for path in (own, large):
            page = browser.new_page()
            cpu, clock = measure(page, path, later_steps(page))["open"]
        if baseline:
            old.write_text(enlarged(baseline.read_text(encoding="utf-8")), encoding="utf-8")
            old_cpu, old_clock = measure(browser.new_page(), old, {})["open"]
            print(f"Opening takes {cpu / old_cpu:.2f} of the baseline's time ({clock / old_clock:.2f} on the clock).")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(gridx.Store(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else None)
