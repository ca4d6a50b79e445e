"""What rests on the browser itself (its history, storage, downloads, layout and focus), in two engines."""

import shutil

import pytest
from playwright.sync_api import expect

import gridx

ADDRESSES = ["", "company=Kestrel", "view=coverage", "view=audit", "view=paragraphs", "view=coverage&open=gri&code=305"]


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def engine(request):
    return request.param


def test_a_value_stands_under_its_year_when_cells_are_empty(reader):
    reader.open()
    reader.figure("Kestrel, Scope 3").click()
    value = reader.panel.locator("td:has(mark)")
    expect(value).to_have_text("167,960")
    header = reader.panel.get_by_role("columnheader", name="2024")
    assert value.bounding_box()["x"] == header.bounding_box()["x"]


def test_the_address_keeps_the_filters_the_tab_and_the_open_cell(reader):
    page = reader.open()
    page.get_by_role("link", name="Coverage").click()
    page.get_by_label("Report year").select_option("2024")
    reader.cell("Brindlemoor, GRI 204").click()
    expect(reader.panel).to_contain_text("We spent 58%")
    reader.reload()
    expect(reader.panel).to_contain_text("We spent 58%")
    expect(page.get_by_label("Report year")).to_have_value("2024")
    page.evaluate("history.back()")
    expect(reader.panel).to_be_hidden()
    page.evaluate("history.back()")
    expect(page.get_by_label("Report year")).to_have_value("")
    page.evaluate("history.back()")
    expect(page.locator("#peers")).to_be_visible()


def test_an_address_from_another_page_does_no_harm(reader):
    page = reader.open("view=constructor&gri=__proto__&open=figure&in=0000&code=scope1")
    expect(reader.panel).to_contain_text("Not on this page")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Reset").click()
    expect(page.locator("#peers")).to_be_visible()
    assert page.evaluate("location.hash") == "#view=constructor"


def test_a_selection_dragged_out_of_the_panel_leaves_it_open(reader):
    page = reader.open("view=coverage&open=gri&code=204")
    box = reader.panel.locator("blockquote").first.bounding_box()
    page.mouse.move(box["x"] + 200, box["y"] + 8)
    page.mouse.down()
    page.mouse.move(50, box["y"] + 8, steps=3)
    page.mouse.up()
    assert "open=gri" in page.evaluate("location.hash")
    page.mouse.click(50, 300)
    expect(reader.panel).to_be_hidden()


def test_decisions_survive_a_reload_and_are_imported(reader, shown, tmp_path):
    page = reader.open("view=paragraphs&gri=201-2:2016&origin=person")
    first, second = page.locator(".labels li").all()
    first.get_by_role("button", name="Reject").click()
    first.get_by_label("Note").fill('=SUM(1), "no"')
    second.get_by_role("button", name="Accept").click()
    second.get_by_label("Its role").select_option("discloses")
    page.get_by_role("link", name="Figures").click()
    page.get_by_role("button", name="Reset").click()
    for figure, verdict, value in [
        ("Kestrel, Scope 1", "Accept or correct", None),
        ("Kestrel, Scope 2", "Reject", None),
        ("mill.pdf, Water", "Enter the value", "1.234"),
    ]:
        reader.figure(figure).click()
        reader.panel.get_by_role("button", name=verdict).click()
        if value:
            reader.panel.get_by_label("Value in m3").fill(value)
        reader.panel.get_by_role("button", name="Close").click()

    reader.reload()
    expect(reader.figure("Kestrel, Scope 2")).to_have_attribute("data-decision", "reject")
    page.get_by_role("link", name="5 unsaved").click()
    page.get_by_label("Your name").fill("Reviewer 1")
    sheet = reader.download(page.get_by_role("button", name="Save 5 decisions"))
    expect(page.locator("#unsaved")).to_be_empty()

    store = gridx.Store(shutil.copytree(shown.path, tmp_path / "store"))
    summary = store.import_review(sheet)
    assert (summary.accepted, summary.rejected) == (3, 2)
    decided = {(it.report, it.indicator): it.value for it in store.figures() if it.origin == "person"}
    assert decided == {
        ("kestrel.pdf", "scope1"): 31870,
        ("kestrel.pdf", "scope2"): None,
        ("mill.pdf", "water_withdrawal"): 1.234,
    }
    rows = {it["report"]: it for it in store.reviews() if it["gri"] == "201-2:2016"}
    assert (rows["ashgrove 2024.pdf"]["verdict"], rows["ashgrove 2024.pdf"]["note"]) == ("rejected", '=SUM(1), "no"')
    assert (rows["kestrel.pdf"]["role"], rows["kestrel.pdf"]["reviewer"]) == ("discloses", "Reviewer 1")


def test_a_decision_can_be_taken_back_and_an_incomplete_one_is_not_kept(reader):
    page = reader.open()
    reader.figure("Kestrel, Scope 1").click()
    reader.panel.get_by_role("button", name="Accept").click()
    expect(page.locator("#unsaved")).to_have_text("1 unsaved")
    reader.panel.get_by_label("PDF page").fill("99")
    expect(reader.panel).to_contain_text("Not kept")
    expect(page.locator("#unsaved")).to_be_empty()
    for count in ("1 unsaved", ""):
        reader.panel.get_by_role("button", name="Reject").click()
        expect(page.locator("#unsaved")).to_have_text(count)


def test_the_heatmap_works_from_the_keyboard(reader):
    page = reader.open("view=coverage")
    page.locator("#heatmap").get_by_role("button", name="Save CSV").focus()
    for key in ("Tab", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    cell = page.locator("#heatmap tbody tr:nth-child(2) td:nth-child(3) button")
    expect(cell).to_be_focused()
    expect(cell).to_have_css("outline-style", "solid")
    page.keyboard.press("Enter")
    expect(reader.panel).to_be_visible()
    page.keyboard.press("Escape")
    expect(cell).to_be_focused()


def test_a_control_keeps_the_focus_when_its_view_is_redrawn(reader):
    page = reader.open()
    page.locator("#sort-scope2").press("Enter")
    expect(page.locator("[aria-sort]")).to_contain_text("Scope 2")
    expect(page.locator("#sort-scope2")).to_be_focused()


def test_no_view_is_wider_than_a_phone(reader):
    reader.page.set_viewport_size({"width": 390, "height": 800})
    for address in ADDRESSES:
        page = reader.open(address)
        widths = page.locator("html, #panel-body").evaluate_all("all => all.map(it => it.scrollWidth)")
        assert max(widths) <= 390, address
