"""What each view shows."""

import re

import pytest
from playwright.sync_api import expect


def test_it_opens_on_the_figures_that_the_library_gives(reader, shown):
    page = reader.open()
    rows = reader.saved_rows(page.locator("#peers").get_by_role("button", name="Save CSV"))
    saved = {row["report"]: float(row["Scope 1 emissions (t CO2e)"] or 0) for row in rows}
    assert saved == {figure.report: figure.value or 0 for figure in shown.figures("scope1")}
    assert "'=Quarry <b>" in {row["company"] for row in rows}
    expect(reader.figure("Kestrel, Scope 1")).to_have_text(re.compile(r"^31,870-3\.5%"))
    expect(reader.figure("Ashgrove, Scope 1 emissions, 2023")).to_contain_text("restated later")


def test_bars_rank_each_companys_latest_figure(reader):
    page = reader.open()
    expect(page.locator("#indicator-bars .amount")).to_have_text(["47,320", "31,870", "18,240", "7,450"])
    page.get_by_role("group", name="Indicator").get_by_role("button", name="Scope 3").click()
    expect(page.locator("#indicator-bars .amount")).to_have_text(["274,040", "167,960"])


def test_a_line_takes_a_restated_year_from_the_later_report(reader):
    page = reader.open()
    points = page.locator("figure", has_text="Ashgrove").get_by_role("button")
    expect(points).to_have_text(["61.4K", "58.9K", "53.8K", "47.3K"])
    points.nth(2).click()
    expect(reader.panel).to_contain_text("ashgrove 2024.pdf")
    expect(reader.panel.locator("mark")).to_have_text("53,750")


def test_a_missing_figure_says_why(reader):
    reader.open()
    reader.figure("mill.pdf, Water").click()
    expect(reader.panel).to_contain_text("No figure: not found")
    expect(reader.panel).to_contain_text("The report may still give it")


def test_a_quote_is_copied_with_its_citation_and_links_to_its_pdf(reader):
    page = reader.open("view=paragraphs&phrase=We+spent+58%25")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy with citation").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(r"“.*We spent 58%.*”\n— Brindlemoor 2024, sample.pdf, p. 5 \(PDF page 7\)", copied)
    link = page.get_by_role("link", name="Open PDF page")
    expect(link).to_have_attribute("href", re.compile(r"^file:///.*/sample\.pdf#page=7$"))
    page.get_by_text("Do the PDFs not open?").click()
    page.locator("#pdf-folder").fill("C:\\ESG reports\\")
    page.keyboard.press("Enter")
    expect(link).to_have_attribute("href", "file:///C:/ESG%20reports/sample.pdf#page=7")


def test_a_pdf_beside_the_page_can_move_with_it(reader):
    reader.open()
    reader.figure("Ashgrove, Scope 1 emissions, 2024").click()
    expect(reader.panel.get_by_role("link")).to_have_attribute("href", "ashgrove%202024.pdf#page=1")


@pytest.mark.parametrize(
    ("phrase", "marks"),
    [
        ("BOILERS and  lorries", ["boilers and lorries"]),
        ("lorries boilers", []),
        ("lorrie", []),
        ("orries", []),
        ("lorr*", ["lorries"]),
        ("450 tonnes", []),
        ('"7,450 tönnes"', ["7,450 tonnes"]),
        ("work related injuries and accidents", ["work-related injuries and accidents"]),
        ('<img src="x" onerror', ['<img src="x" onerror']),
        ("(.*[\\", []),
    ],
)
def test_search_lists_the_paragraphs_that_hold_the_phrase(reader, phrase, marks):
    page = reader.open()
    page.get_by_role("searchbox").fill(phrase)
    expect(page.locator("#paragraphs h2")).to_contain_text(f"{len(marks)} paragraph")
    expect(page.locator("article blockquote mark")).to_have_text(marks)


def test_search_also_finds_paragraphs_whose_labels_do_not_pass(reader):
    page = reader.open("view=paragraphs&phrase=hours+of+training&company=Brindlemoor")
    expect(page.locator("article")).to_have_count(1)
    expect(page.locator(".labels li", has_text="404-1")).to_have_count(0)
    page.get_by_label("Verdict").select_option("rejected")
    expect(page.locator(".labels li", has_text="404-1").first).to_contain_text("Rejected by a person")


def test_the_heatmap_agrees_with_the_library_and_says_which_sdgs_it_counts(reader, shown):
    page = reader.open("view=coverage&rows=sector&columns=sdg")
    share = next(
        it.share for it in shown.coverage("sdg", by="sector") if (it.group.title(), it.code) == ("Minerals", "13")
    )
    label = reader.cell("Minerals, SDG 13").get_attribute("aria-label")
    assert label.startswith(f"Minerals, SDG 13 Climate action: {share:.1%} of words")
    expect(page.locator("#heatmap")).to_contain_text("one of its GRI labels is linked")
    expect(page.get_by_role("list", name="Legend")).to_contain_text("2–5%")


def test_sdgs_can_be_counted_by_the_paragraphs_own_goals(reader, shown):
    page = reader.open("view=coverage&company=Brindlemoor")
    page.get_by_label("SDGs counted").select_option("goals")
    expect(page.locator("#sdg-chart")).to_contain_text("the goals that its words address")
    page.locator("#sdg-chart").get_by_role("button", name="Climate action").click()
    expect(reader.panel.locator("article")).to_have_count(sum(13 in it.goals for it in shown.show("sample.pdf")))


def test_disclosing_is_told_from_discussing(reader):
    page = reader.open("view=coverage&gri=201-2:2016&origin=person")
    expect(reader.cell("Ashgrove, GRI 201")).to_contain_class("disclosed")
    expect(reader.cell("Kestrel, GRI 201")).not_to_contain_class("disclosed")
    expect(page.locator("#gri-chart .bars .bar")).to_have_class(["bar discloses", "bar discusses"])
    page.locator("#gri-chart .bars button").click()
    expect(reader.panel.locator(".codes p:first-child .tag")).to_have_text(["Discloses", "Discusses"])
    reader.panel.get_by_role("button", name="Discusses").click()
    expect(reader.panel.locator("blockquote")).to_have_text([re.compile("We aim to halve")])


def test_a_judges_verdict_comes_with_its_reason(reader, hostile):
    page = reader.open("view=paragraphs&company=mill.pdf")
    expect(page.locator(".labels li").first).to_contain_text("Accepted by the judge (scripted)")
    expect(page.locator(".labels li").first).to_contain_text("It is on topic </script><img")
    expect(page.locator("h1")).to_have_text(hostile)
    assert page.locator("img").count() == 0


def test_claims_lead_down_to_their_sentences(reader):
    page = reader.open("view=coverage")
    bar = page.locator('#gri-chart button[title^="GRI 305"]')
    expect(bar.get_by_role("img")).to_have_attribute("aria-label", re.compile("2 planning, 0 indeterminate"))
    bar.click()
    reader.panel.get_by_role("button", name="Planning").click()
    expect(reader.panel.locator("mark")).to_have_text(["electric one", "Scope 1 and Scope 2"])
    expect(reader.panel).to_contain_text("evidence to review")


def test_the_audit_explains_its_findings_and_marks_what_is_inferred(reader, shown):
    page = reader.open("view=audit")
    page.get_by_label("Report", exact=True).select_option(label="quarry.pdf")
    expect(page.locator(".list > tbody > tr")).to_have_count(len(shown.audit("quarry.pdf").findings))
    expect(page.locator(".inferred").first).to_have_text("Cited as G4-EN8, match inferred")
    page.locator("#status-omitted").click()
    expect(page.locator(".list > tbody > tr")).to_contain_text(["302-1 Energy consumption"])
    expect(page.locator(".list td .note").first).to_have_text(page.locator("#status-omitted").get_attribute("title"))


@pytest.mark.parametrize("view", ["figures", "coverage", "audit", "paragraphs"])
def test_every_filter_changes_a_view_or_is_shown_as_not_applying(reader, view):
    values = {"company": "Kestrel", "year": "2023", "sector": "Minerals", "gri": "303", "sdg": "5"}
    values |= {"role": "discusses", "origin": "person", "verdict": "rejected", "confidence": "0.9"}
    page = reader.open(f"view={view}")
    unfiltered = page.locator("#view").inner_text()
    for name, value in values.items():
        reader.open(f"view={view}&{name}={value}")
        expect(page.locator(f"#filter-{name}")).to_contain_class("set")
        is_applied = reader.wait().locator("#view").inner_text() != unfiltered
        assert is_applied == page.locator(f"#filter-{name}").is_enabled(), name
        not_applied = re.search(r"Not applied here: [^.]*|$", page.locator("#filter-note").inner_text())[0]
        assert is_applied != (name in not_applied.lower()), name


def test_a_filter_on_a_new_standard_finds_the_labels_of_the_old(reader, shown):
    page = reader.open("view=paragraphs&gri=102-5:2025")
    rows = reader.saved_rows(page.locator("#paragraphs .heading").get_by_role("button", name="Save CSV"))
    assert len(rows) == len(list(shown.rows(gri="102-5:2025"))) > 0
    assert {row["gri"] for row in rows} == {"305-1"}
