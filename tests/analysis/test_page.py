import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import gridx
from gridx.errors import UsageError
from gridx.spreadsheets.writer import write_rows

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
OFFLINE = ["--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET + OFFLINE)


@pytest.fixture(scope="module")
def written(peers, tmp_path_factory, hostile):
    """The peers' page, after a person rejected the sample's label on training."""
    folder = tmp_path_factory.mktemp("page")
    store = gridx.Store(shutil.copytree(peers.path, folder / "store"))
    row = next(store.rows(gri="404-1", report="sample.pdf"))
    review = {field: row[field] for field in ("report", "pdf_page", "text", "gri")}
    write_rows([review | {"sdg": row["sdg_target"], "verdict": "reject"}], folder / "review.csv")
    store.import_review(folder / "review.csv")
    store.html(folder / "peers.html", title=hostile)
    return folder / "peers.html"


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def page(tab, written):
    """Whatever a test does, the page may raise no error and ask for nothing but itself."""
    seen = []
    listeners = {
        "request": lambda request: seen.append(request.url),
        "pageerror": lambda error: seen.append(error),
        "console": lambda message: seen.append(message.text),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.goto(written.as_uri())
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert seen == [written.as_uri()]


def cell(page, company, topic):
    return page.locator(f'#heatmap button[aria-label^="{company}, {topic}"]')


def test_a_cell_opens_to_quotes_with_their_pages_and_labels(page):
    cell(page, "Brindlemoor", "GRI 204").click()
    quote = page.get_by_role("dialog").locator("article")
    for shown in (
        "We spent 58%",
        "p. 5 · PDF page 7",
        "GRI 204-1",
        "SDG 8.3",
        "confidence 0.",
        "candidate",
        "unchecked",
    ):
        expect(quote).to_contain_text(shown)


def test_the_heatmap_agrees_with_the_overview(page, peers):
    page.get_by_label("Rows").select_option("sector")
    page.get_by_label("Columns").select_option("sdg")
    share = next(row.share for row in peers.coverage("sdg", by="sector") if (row.group, row.code) == ("Minerals", "13"))
    label = cell(page, "Minerals", "SDG 13").get_attribute("aria-label")
    assert label == f"Minerals, SDG 13 Climate action: {share:.1%} of words"


def test_a_reports_words_are_never_markup(page, hostile):
    expect(page.locator("h1")).to_have_text(hostile)
    cell(page, "=Quarry <b>", "GRI 205").click()
    expect(page.get_by_role("dialog").locator("blockquote")).to_contain_text(hostile)
    assert page.locator("img").count() == 0


def test_rejected_labels_are_hidden_until_asked_for(page):
    expect(cell(page, "Brindlemoor", "GRI 404")).to_be_empty()
    page.locator("[name=verdict]").select_option("all")
    cell(page, "Brindlemoor", "GRI 404").click()
    expect(page.get_by_role("dialog")).to_contain_text("rejected by person")


def test_inferred_links_are_marked(page):
    cell(page, "=Quarry <b>", "GRI 303").click()
    marks = page.get_by_role("dialog").locator(".inferred")
    expect(marks).to_have_text(["inferred link", "cited as G4-EN8, inferred link"])


def test_filters_narrow_every_view_and_can_be_reset(page):
    page.get_by_label("Words", exact=True).fill("boilers LORRIES")
    expect(page.locator("#gri-chart li")).to_have_count(1)
    expect(page.locator("#audit tbody tr")).to_have_count(1)
    page.locator("[name=year]").select_option("2024")
    expect(page.locator("#heatmap")).to_have_text("No labels pass the filters.")
    page.get_by_role("button", name="Reset").click()
    expect(page.locator("#heatmap tbody tr")).to_have_count(3)


def test_the_audit_can_be_narrowed_to_a_report_and_a_status(page):
    page.locator("[name=report]").select_option("quarry.pdf")
    page.get_by_role("button", name="Evidence on other pages").click()
    expect(page.locator("#audit tbody tr")).to_contain_text(["404-1 Average hours"])
    expect(page.locator("#audit tbody tr")).to_contain_text("PDF page 4")


def test_claims_lead_down_to_their_sentences(page):
    bar = page.locator('#gri-chart button[title^="GRI 305"]')
    expect(bar.get_by_role("img")).to_have_attribute("aria-label", "0 implemented, 2 planning, 0 indeterminate")
    bar.click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="planning").click()
    expect(dialog.locator("article")).to_have_count(1)
    expect(dialog.locator("mark")).to_have_text(["electric one", "Scope 1 and Scope 2"])
    expect(dialog).to_contain_text("evidence to review")


def test_the_heatmap_works_from_the_keyboard(page):
    page.get_by_label("Columns").focus()
    for key in ("Tab", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog")).to_contain_text("GRI 3 Material Topics")
    page.keyboard.press("Escape")
    expect(cell(page, "Brindlemoor", "GRI 3 ")).to_be_focused()


def test_a_page_of_one_report_holds_no_other(run, peers, tmp_path):
    result = run("html", "mill.pdf", "--store", peers.path, "--out", tmp_path / "mill.html")
    text = (tmp_path / "mill.html").read_text(encoding="utf-8")
    assert "with 1 report." in result.stderr
    assert "7,450" in text
    assert "18,240" not in text


def test_another_kind_of_file_is_not_overwritten(peers, sample_pdf):
    with pytest.raises(UsageError, match=r"End its name with \.html"):
        peers.html(sample_pdf)
