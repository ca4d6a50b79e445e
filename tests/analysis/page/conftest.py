import csv
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import gridx
from gridx.spreadsheets.writer import write_rows
from tests.analysis.page.peers import YEARS, make_peer
from tests.reports import ScriptedJudge, wait_until

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
OFFLINE = ["--disable-background-networking", "--disable-component-update"]
PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr", "firefox")}
OPTIONS = {
    "chromium": {"args": QUIET + OFFLINE},
    # This channel drives an ordinary Firefox. Its list of downloads would take the focus.
    "firefox": {"channel": "moz-firefox", "firefox_user_prefs": {"browser.download.alwaysOpenPanel": False}},
}

expect.set_options(timeout=20_000)


class Reader:
    """Someone with the page open. Every step waits until the page has drawn what it asks for."""

    def __init__(self, page, path):
        self.page, self.path, self.panel = page, path, page.get_by_role("dialog")

    def open(self, address="", path=None):
        self.page.goto(f"{(path or self.path).as_uri()}#{address}")
        return self.wait()

    def reload(self):
        self.page.reload()
        return self.wait()

    def wait(self):
        expect(self.page.locator("main")).to_have_attribute("aria-busy", "false")
        return self.page

    def figure(self, name):
        return self.page.locator(f'table.figures button[aria-label^="{name}"]')

    def cell(self, name):
        return self.page.locator(f'#heatmap button[aria-label^="{name}"]')

    def download(self, button):
        """The folder is watched, since Firefox tells of no download that a script made."""
        button.click()
        folder = self.path.with_name("downloads")
        (saved,) = wait_until(
            lambda: [it for it in folder.glob("*") if it.suffix in ("", ".csv") and it.stat().st_size]
        )
        return saved.replace(self.path.with_name("saved.csv"))

    def saved_rows(self, button):
        with self.download(button).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def engine():
    return "chromium"


@pytest.fixture(scope="module")
def browser(engine, written):
    program = next(filter(None, map(shutil.which, PROGRAMS[engine])), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{PROGRAMS[engine][0]} is not on PATH")
    downloads = written.with_name("downloads")
    downloads.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        launched = playwright[engine].launch(executable_path=program, downloads_path=downloads, **OPTIONS[engine])
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def shown(peers, tmp_path_factory, hostile):
    """The peers with their claims, three reports of figures, a judge's verdicts and a person's. Never written to."""
    folder = tmp_path_factory.mktemp("page")
    store = gridx.Store(shutil.copytree(peers.path, folder / "store"))
    store.index(make_peer(folder / "ashgrove 2024.pdf", "Ashgrove Glass", restated=1000), company="Ashgrove", year=2024)
    store.index(make_peer(folder / "ashgrove-2023.pdf", "Ashgrove Glass", YEARS[:-1]), company="Ashgrove", year=2023)
    store.index(make_peer(folder / "kestrel.pdf", "Kestrel Paper"), company="Kestrel", year=2024)

    judge = ScriptedJudge(lambda prompt: 0.99)
    judge.reply = lambda prompt: f"It is on topic {hostile}"
    store.validate(judge, judge_all=True, reasons=True, report="mill.pdf")

    def review(report, words, gri, sdg, **decision):
        paragraph = next(it for it in store.show(report) if words in it.text)
        return {
            "report": report,
            "pdf_page": paragraph.pdf_page,
            "text": paragraph.text,
            "gri": gri,
            "sdg": sdg,
        } | decision

    reviews = [
        review("sample.pdf", "hours of training", "404-1", "", verdict="reject", role=""),
        review("kestrel.pdf", "We aim to halve", "201-2", "13.1", verdict="add", role="discusses"),
        review("ashgrove 2024.pdf", "Total waste generated", "201-2", "13.1", verdict="add", role="discloses"),
    ]
    write_rows(reviews, folder / "review.jsonl")
    store.import_review(folder / "review.jsonl")
    return store


@pytest.fixture(scope="session")
def written(shown, hostile):
    path = shown.path.with_name("peers.html")
    shown.html(path, title=hostile)
    return path


@pytest.fixture(scope="module")
def tab(browser):
    page = browser.new_page()
    page.set_default_timeout(90_000)
    return page


@pytest.fixture
def reader(tab, written):
    """Whatever a test does, the page may raise no error and ask for nothing but itself."""
    seen = []
    listeners = {
        "request": lambda request: request.url.partition("#")[0].endswith(".html") or seen.append(request.url),
        "pageerror": lambda error: seen.append(error),
        "console": lambda message: seen.append(message.text),
    }
    tab.set_viewport_size({"width": 1280, "height": 800})
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield Reader(tab, written)
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.evaluate("localStorage.clear()")
    tab.goto("about:blank")
    assert seen == []
