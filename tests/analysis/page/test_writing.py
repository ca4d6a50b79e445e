"""What is written: the file for few reports or none, and the page on paper."""

import pymupdf
import pytest
from playwright.sync_api import expect

import gridx
from examples.make_sample import band, table, typeset
from gridx.analysis.page.quoted_rows import paragraph_id, source_of
from gridx.errors import GridxError, UsageError
from gridx.records import Paragraph, Table, TableRow

WIDE = [("Site", *(f"Month {month}" for month in range(1, 13)))]
WIDE += [
    (name, *(f"{row}{month:02},456,789" for month in range(1, 13))) for row, name in enumerate(("North", "South"), 1)
]


def printed_words(page):
    with pymupdf.open(stream=page.pdf(format="A4")) as pdf:
        return " ".join(word for sheet in pdf for word in sheet.get_text().split())


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """A store of one report that has no figure, and nothing but a wide table."""
    folder = tmp_path_factory.mktemp("bare")
    small = table(WIDE, "figures").replace("<table", '<table style="font-size: 4pt"')
    (folder / "wide.pdf").write_bytes(typeset([[(f"<h2>Invoices</h2>{small}", band(100))]]))
    store = gridx.Store(folder / "store")
    store.index(folder / "wide.pdf")
    (folder / "wide.pdf").unlink()
    store.html(folder / "bare.html")
    return store


def test_a_page_of_one_report_holds_no_other(run, reader, shown, tmp_path):
    result = run("html", "kestrel.pdf", "--store", shown.path, "--out", tmp_path / "one.html")
    assert "with 1 report." in result.stderr
    assert "Brindlemoor" not in (tmp_path / "one.html").read_text(encoding="utf-8")
    page = reader.open(path=tmp_path / "one.html")
    expect(page.locator("h1")).to_have_text("Kestrel 2024")
    expect(page.locator("#years tbody tr").first.locator(".amount")).to_have_text(
        ["31,870", "33,020", "30,480", "28,150"]
    )
    expect(page.locator("#filter-company")).to_be_hidden()


def test_a_page_of_some_labels_says_so_and_leaves_other_paragraphs_out(reader, shown, tmp_path):
    shown.html(tmp_path / "water.html", report="sample.pdf", gri="303")
    page = reader.open("view=coverage", tmp_path / "water.html")
    expect(page.locator("#about")).to_contain_text("only the paragraphs whose labels were asked for")
    expect(page.locator("#gri-chart .bars li")).to_have_count(1)


def test_a_report_with_nothing_to_show_says_so_in_every_view(reader, bare):
    path = bare.path.with_name("bare.html")
    page = reader.open(path=path)
    expect(page.locator("#years .amount")).to_have_text(["not found"] * 10)
    for address, words in [
        ("view=coverage&sdg=14", "No paragraph passes"),
        ("view=audit&sdg=14", "No finding passes"),
        ("view=paragraphs&sdg=14", "0 labelled paragraphs"),
        ("view=review", "no decision yet"),
        ("year=1999", "No report passes"),
    ]:
        expect(reader.open(address, path).locator("#view")).to_contain_text(words)
    expect(reader.open("view=paragraphs&phrase=North", path).locator("article")).to_have_count(1)
    expect(page.get_by_role("link", name="Open PDF page")).to_have_count(0)


def test_an_empty_store_gives_an_error_and_no_page(store, tmp_path):
    store.remove("sample.pdf")
    with pytest.raises(GridxError, match="has no indexed report"):
        store.html(tmp_path / "empty.html")
    assert not (tmp_path / "empty.html").exists()


def test_another_kind_of_file_is_not_overwritten(shown, sample_pdf):
    with pytest.raises(UsageError, match=r"End its name with \.html"):
        shown.html(sample_pdf)


def test_a_wide_quoted_table_is_printed_whole(reader, bare):
    page = reader.open("view=paragraphs&phrase=North", bare.path.with_name("bare.html"))
    words = printed_words(page)
    assert [cell for row in WIDE[1:] for cell in row if cell not in words] == []


def test_printing_gives_every_column_and_every_paragraph(reader, shown):
    words = printed_words(reader.open("year=2024"))
    assert "Filters: Report year: 2024" in words
    assert "fatalities" in words
    assert "Show more" not in words
    page = reader.open("view=paragraphs")
    expect(page.get_by_role("button", name="Show more")).to_be_visible()
    assert "of which 12 tonnes were hazardous waste." in printed_words(page)


def test_an_open_panel_is_printed_alone_and_whole(reader):
    page = reader.open("view=coverage&open=gri&code=305")
    words = printed_words(page)
    assert "Who covers what" not in words
    assert words.count("PDF page") == reader.panel.locator("article").count() > 5


def test_a_quoted_row_is_told_from_one_with_the_same_cells_under_another_sub_header():
    rows = [
        TableRow(label=f"{group} > Total", cells=["", "5"], line=line) for group, line in (("Men", 2), ("Women", 4))
    ]
    cells = Table(columns=["2023", "2024"], rows=rows)
    paragraph = Paragraph(text="| 2023 | 2024\nMen\nTotal | | 5\nWomen\nTotal | | 5", pdf_page=3, table=cells)
    others = [Paragraph(text="Women were 5 in total.", pdf_page=3), paragraph.model_copy(update={"pdf_page": 2})]
    found = source_of("2023 | 2024\nWomen > Total | 5", 3, [*others, paragraph])
    assert found == {"paragraph": paragraph_id(paragraph), "lines": [4]}
    assert source_of("Men", 3, [paragraph])["lines"] == [2]
    assert source_of("A reviewer's own words", 3, [paragraph]) == {}
