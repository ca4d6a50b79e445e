import pymupdf
import pytest

from gridx.records import Place
from tests.reading.content_index.typesetting import Layout, add_index, new_report, read, write

PAGED = [("401-1", "New hires", "21"), ("403-9", "Injuries", "24"), ("404-1", "Training", "27")]
UNPAGED = [("401-1", "New hires", "None"), ("403-9", "Injuries", "None")]
WIDE = Layout(widths=(50, 120, 300))


def entries_of(rows, pdf=None, layout=None, **options):
    pdf = pdf or new_report()
    add_index(pdf, rows, layout)
    return read(pdf, **options)[0].entries


def entry_for(location, others=PAGED, pdf=None, **options):
    return entries_of([("305-1", "Direct emissions", location), *others], pdf, **options)[0]


def with_headings(titles):
    """A report with (page, size, title) headings."""
    pdf = new_report()
    for page, size, title in titles:
        write(pdf[page - 1], 40, 80, title, size=size, bold=True)
    return pdf


@pytest.mark.parametrize(
    ("location", "status"),
    [
        ("Page 12", "located"),
        ("Not applicable: we burn no fuel", "omitted"),
        ("Non disponibile", "omitted"),
        ("Annual Report, page 12", "other-document"),
        ("Sustainability Report 2021, page 12", "other-document"),
        ("www.example.org/climate", "other-document"),
        ("Page 300", "other-document"),
        ("There were no emissions of this kind in 2023.", "answered"),
        ("Inside back cover", "unresolved"),
    ],
)
def test_a_row_keeps_its_words_and_says_what_they_are(location, status):
    entry = entry_for(location)
    assert (entry.status, entry.location, bool(entry.places)) == (status, location, status == "located")


def test_an_annual_report_owns_the_pages_cited_in_the_annual_report():
    assert entry_for("Annual Report, page 12", pdf=new_report("Annual Report 2023")).pdf_pages == [12]


def test_a_chapter_named_like_a_document_is_the_reports_own():
    pdf = with_headings([(30, 18, "TCFD Report")])
    assert entry_for("TCFD Report, pages 31-32", pdf=pdf).pdf_pages == [31, 32]


def test_a_section_found_on_the_cited_page_ends_the_reach_of_another_document():
    pdf = with_headings([(12, 14, "Emissions")])
    assert entry_for("Annual Report\nDirectors, p. 30\nEmissions, p. 12", pdf=pdf).pdf_pages == [12]


def test_figures_are_not_pages_where_the_index_always_writes_page():
    others = [(code, title, f"Page {page}") for code, title, page in PAGED]
    assert entry_for("Page 12\nKilns: 30\nVans: 5", others).pdf_pages == [12]


def test_an_omission_column_explains_a_row_without_pages():
    rows = [("305-3", "Other emissions", "", "Information unavailable"), *((*row, "") for row in PAGED)]
    layout = Layout((60, 150, 60, 150), ("Disclosure", "Title", "Page", "Omission"))
    entry = entries_of(rows, layout=layout)[0]
    assert (entry.status, entry.location) == ("omitted", "Information unavailable")


def test_a_cross_reference_takes_the_other_rows_pages():
    entry = entry_for("see 2-7", [("2-7", "Employees", "20"), *PAGED])
    assert (entry.pdf_pages, entry.resolved_by) == ([20], "cross-reference")


def test_a_cited_page_of_a_spread_is_one_half():
    pdf = pymupdf.open()
    for number in range(16):
        page = pdf.new_page(width=1190, height=842)
        write(page, 30, 820, str(2 * number + 2))
        write(page, 1150, 820, str(2 * number + 3))
    places = entry_for("5-6", pdf=pdf).places
    assert places == [Place(pdf_page=2, half="right"), Place(pdf_page=3, half="left")]


def test_roman_numerals_are_found_by_the_pdfs_page_labels():
    pdf = new_report()
    pdf.set_page_labels([{"startpage": 0, "style": "r"}, {"startpage": 4, "style": "D"}])
    assert entry_for("pp. ii-iii", pdf=pdf).pdf_pages == [2, 3]


def test_a_section_number_stands_for_the_pages_that_the_section_spans():
    pdf = with_headings([(10, 14, "6.3 Emissions"), (11, 12, "6.3.1 Kilns"), (13, 14, "6.4 Water")])
    entry = entry_for("SR Section 6.3", UNPAGED, pdf)
    assert (entry.pdf_pages, entry.resolved_by) == ([10, 11, 12], "section")


def test_a_path_of_headings_stands_for_its_last_step():
    titles = [(5, 14, "Targets"), (10, 20, "Environment"), (12, 14, "Targets"), (14, 20, "People")]
    pdf = with_headings(titles)
    entry = entry_for("Environment > Targets", UNPAGED, pdf)
    assert (entry.pdf_pages, entry.resolved_by) == ([12, 13], "heading")


def test_a_name_with_commas_is_found_in_the_outline():
    pdf = new_report()
    pdf.set_toc([[1, "Energy, Emissions and Waste", 10], [2, "Kilns", 11], [1, "People", 12]])
    entry = entry_for("See Energy, Emissions & Waste", UNPAGED, pdf)
    assert (entry.pdf_pages, entry.resolved_by) == ([10, 11], "outline")


def test_a_section_of_another_document_is_not_looked_for():
    pdf = with_headings([(10, 14, "Emissions")])
    assert entry_for("Annual Report: Emissions", UNPAGED, pdf).status == "other-document"


@pytest.mark.parametrize(
    ("link", "location", "pages"),
    [
        ({"kind": pymupdf.LINK_GOTO, "page": 17}, "Our climate work", [18]),
        ({"kind": pymupdf.LINK_URI, "uri": "https://example.org/policy.pdf"}, "Climate policy (pages 2-3)", []),
    ],
)
def test_a_link_decides_where_a_name_leads(link, location, pages):
    pdf = new_report()
    page = add_index(pdf, [("305-1", "Direct emissions", location), *UNPAGED])
    page.insert_link({**link, "from": page.search_for(location)[0]})
    assert read(pymupdf.open(stream=pdf.tobytes()))[0].entries[0].pdf_pages == pages


def test_a_management_row_stands_under_its_topic():
    managed = ("3-3", "Management of material topics", "9")
    rows = ["Emissions", managed, ("305-1", "Direct", "12"), "Innovation", managed, "Waste", managed]
    assert [entry.topic for entry in entries_of(rows) if entry.code == "3-3"] == ["305", None, "306"]


@pytest.mark.parametrize(
    ("title", "rows", "edition"),
    [
        ("Report 2023", [("303-1", "Water withdrawal by source", "9")], "2016"),
        ("Report 2023", [("303-1", "Interactions with water as a shared resource", "9")], "2018"),
        ("Report 2023", ["GRI 303: Acqua (2016)", ("303-1", "Prelievo idrico", "9")], "2016"),
        ("Report 2017", [("303-1", "Prelievo idrico", "9")], "2016"),
        ("Report 2018", [("303-1", "Interazione", "9"), ("303-5", "Consumo", "9")], "2018"),
        ("Report 2017", [("102-1", "Name of the organization", "9")], "2016"),
        (
            "Report 2026",
            [("102-1", "Transition plan for climate change mitigation", "9"), ("2-1", "Name", "3")],
            "2025",
        ),
        ("Report 2015", [("G4-EN15", "Direct emissions", "9")], "G4"),
    ],
)
def test_the_edition_is_worked_out_from_the_report(title, rows, edition):
    assert entries_of([*rows, *PAGED], new_report(title))[0].edition == edition


def test_small_numbers_under_the_header_chapter_are_chapters():
    pdf = with_headings([(10, 18, "2. Climate"), (12, 18, "3. People"), (13, 18, "4. Ethics")])
    rows = [("305-1", "Direct emissions", "2"), ("401-1", "New hires", "3")]
    entries = entries_of(rows, pdf, Layout(header=("Disclosure", "Title", "Chapter")))
    assert [entry.pdf_pages for entry in entries] == [[10, 11], [12]]


def pages_of(locations, title, key=""):
    pdf = new_report(title)
    page = add_index(pdf, [(f"305-{number}", "Emissions", it) for number, it in enumerate(locations, 1)], WIDE)
    write(page, 40, 600, key or "Prepared with reference to the standards.")
    return [entry.pdf_pages for entry in read(pdf)[0].entries]


def test_of_several_volumes_only_the_one_on_the_cover_is_this_report():
    cells = [f"Acme 2023 - Our story, p. {page + 10}\nAcme 2023 - Facts and data, p. {page}" for page in (4, 5, 6)]
    assert pages_of(cells, "Acme 2023: Facts and data") == [[4], [5], [6]]


@pytest.mark.parametrize("other", ["TXR 30", "TXR, pp. 30-31", "TXR 2023: p. 30", "30 (TXR)"])
def test_an_abbreviation_of_another_document_gives_no_pages(other):
    assert pages_of([f"{other}; p. 12", other, "14", "15"], "Sustainability Report 2023") == [[12], [], [14], [15]]


@pytest.mark.parametrize(
    ("title", "key"), [("Corporate Citizenship Review", ""), ("Our impact", "CCR = Sustainability Report")]
)
def test_the_reports_own_abbreviation_is_told_by_its_cover_or_a_key(title, key):
    assert pages_of(["CCR 12; TXR 30", "TXR 31", "TXR 32", "CCR p. 14"], title, key) == [[12], [], [], [14]]


def test_an_annual_report_does_not_own_the_pages_of_its_sustainability_report():
    assert pages_of(["AR 12; SR 30", "SR 31", "AR 14"], "Annual Report 2023") == [[12], [], [14]]


def test_et_seq_cites_the_named_page():
    assert entry_for("12 et seq., 20, 33 et seq.").pdf_pages == [12, 20, 33]


def test_a_path_through_a_website_is_neither_an_answer_nor_a_section():
    pdf = with_headings([(9, 14, "Policies")])
    entry = entry_for("Website > About > Policies", UNPAGED, pdf)
    assert (entry.status, entry.pdf_pages) == ("other-document", [])


def test_a_section_of_this_report_is_found_beside_links_to_the_web():
    pdf = with_headings([(9, 14, "Climate"), (10, 14, "Risks")])
    page = add_index(pdf, [("305-1", "Direct emissions", "SR: Climate\nAR: Risks"), *UNPAGED])
    page.insert_link(
        {"kind": pymupdf.LINK_URI, "from": page.search_for("SR: Climate")[0], "uri": "https://example.org"}
    )
    assert read(pdf)[0].entries[0].pdf_pages == [9]


def test_a_volumes_title_is_known_however_it_is_punctuated():
    cells = [f"Acme 2023 - Our story, p. {page + 10}\nAcme 2023 - Facts and data, p. {page}" for page in (4, 5, 6)]
    assert pages_of([*cells, "Acme 2023- Facts and data, p. 7"], "Acme 2023: Facts and data")[-1] == [7]


def test_a_numbered_heading_right_under_another_is_a_section_of_its_own():
    pdf = with_headings([(10, 9, "6.3 Air and climate"), (12, 9, "6.3.2 Our vans"), (13, 9, "6.4 Water use")])
    write(pdf[9], 40, 91, "6.3.1 Our kilns", size=9, bold=True)
    assert entry_for("Section 6.3.1", UNPAGED, pdf).pdf_pages == [10, 11]


def test_a_bookmark_ends_its_section_where_the_next_heading_stands_on_the_page():
    pdf = with_headings([(10, 14, "Energy")])
    for at in range(4):
        write(pdf[11], 40, 100 + 10 * at, "and the kilns went on burning gas all through the cold winter")
    write(pdf[11], 40, 300, "People", size=14, bold=True)
    pdf.set_toc([[1, "Energy", 10], [1, "People", 12]])
    assert entry_for("Energy", UNPAGED, pdf).pdf_pages == [10, 11, 12]
