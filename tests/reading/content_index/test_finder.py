from gridx.reading.document import read_document
from gridx.records import Place
from tests.reading.content_index.typesetting import Layout, add_index, cited_pages, draw_table, new_report, read, write

CODES = ["302-1", "302-3", "303-3", "305-1", "305-2", "306-3", "401-1", "403-9", "404-1", "405-1"]
ROWS = [(code, "A disclosure", str(number)) for number, code in enumerate(CODES, 10)]
PAGES = {code: [number] for number, code in enumerate(CODES, 10)}
SENTENCE = "Our factories used less energy this year than last, because we recovered the heat of both kilns."


def add_assurance_letter(pdf):
    page = pdf.new_page()
    write(page, 40, 70, "Independent assurance statement on the GRI disclosures", size=16)
    for number, code in enumerate(CODES):
        write(page, 60, 120 + 14 * number, f"GRI {code} was checked against the records of 3 sites")


def test_an_assurance_letter_is_not_an_index():
    pdf = new_report()
    add_assurance_letter(pdf)
    assert read(pdf) == (None, [])


def test_an_assurance_letter_after_the_index_is_no_part_of_it():
    pdf = new_report()
    add_index(pdf, ROWS)
    add_assurance_letter(pdf)
    assert (cited_pages(pdf), read(pdf)[1]) == (PAGES, [Place(pdf_page=41)])


def test_a_table_of_figures_by_code_is_not_an_index():
    pdf = new_report()
    rows = [(code, "A figure", "12", "15") for code in CODES]
    add_index(pdf, rows, Layout((60, 200, 60, 60), ("GRI", "Indicator", "2022", "2023")), title="GRI indicators")
    assert read(pdf)[0] is None


def test_a_sasb_index_is_not_a_gri_index():
    pdf = new_report()
    rows = [(f"EM-CM-1{number}0a.1", "A metric", "12") for number in range(1, 10)]
    add_index(pdf, rows, Layout((90, 200, 60), ("Code", "Metric", "Page")), title="SASB content index")
    assert read(pdf)[0] is None


def test_a_global_compact_table_that_repeats_the_codes_adds_no_pages():
    pdf = new_report()
    add_index(pdf, ROWS)
    rows = [(f"Principle {number}", code, "33") for number, code in enumerate(CODES, 1)]
    add_index(pdf, rows, Layout((100, 100, 100), ("Principle", "GRI", "Report reference")), title="Global Compact")
    assert cited_pages(pdf) == PAGES


def test_tags_in_the_margin_under_a_navigation_bar_are_not_an_index():
    pdf = new_report()
    page = pdf.new_page()
    for number, tab in enumerate(["About", "Environment", "People", "GRI Content Index"]):
        write(page, 40 + 100 * number, 30, tab)
    for number, code in enumerate(CODES):
        write(page, 40, 120 + 40 * number, f"GRI {code}")
        write(page, 120, 120 + 40 * number, SENTENCE)
    assert read(pdf)[0] is None


def test_a_page_shared_with_body_text_still_yields_paragraphs():
    pdf = new_report()
    page = pdf.new_page()
    for number in range(25):
        write(page, 40, 60 + 12 * number, SENTENCE)
    write(page, 40, 400, "GRI content index", size=16)
    draw_table(page, ROWS, Layout(top=420))
    index, filled = read(pdf)
    assert (cited_pages(pdf), index.pdf_pages, filled) == (PAGES, [41], [])


def test_the_sample_reports_index_is_read(sample_pdf):
    entries = {entry.code: entry for entry in read_document(sample_pdf).content_index.entries}
    assert (entries["405-1"].pdf_pages, entries["305-3"].status, entries["303-3"].edition) == (
        [3, 6],
        "omitted",
        "2018",
    )


def test_a_g3_index_is_not_taken_for_g4():
    pdf = new_report()
    add_index(pdf, [(f"EN{number}", "An indicator", "12") for number in range(1, 11)], title="GRI G3 content index")
    assert read(pdf)[0] is None
