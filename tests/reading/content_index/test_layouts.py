from dataclasses import replace

import pymupdf
import pytest

from tests.reading.content_index.typesetting import (
    MERGED,
    Layout,
    add_index,
    cited_pages,
    draw_table,
    new_report,
    read,
    write,
)

ROWS = [
    "General disclosures",
    ("2-1", "Organizational details", "2-3"),
    ("2-7", "Employees", "Our people, p. 20\nPerformance data, p. 35\nAbout this report, p. 4"),
    ("2-28", "Membership associations", "Not applicable"),
    "Environment",
    ("302-1", "Energy consumption within the organization, by fuel, by site and by the use it is put to", "12, 14"),
    ("305-1", "Direct (Scope 1) GHG emissions", "15 - 16"),
    ("305-2", "Energy indirect (Scope 2) GHG emissions", "16"),
]
PAGES = {"2-1": [2, 3], "2-7": [4, 20, 35], "2-28": [], "302-1": [12, 14], "305-1": [15, 16], "305-2": [16]}
MORE_ROWS = [("401-1", "New employee hires", "21"), ("403-9", "Injuries", "24-25"), ("404-1", "Training", "27")]
MORE_PAGES = {"401-1": [21], "403-9": [24, 25], "404-1": [27]}


def pages_read(rows, layout=None, **options):
    pdf = new_report()
    add_index(pdf, rows, layout, **options)
    return cited_pages(pdf)


def rearranged(arrange, rows=ROWS):
    return [row if isinstance(row, str) else arrange(*row) for row in rows]


@pytest.mark.parametrize("ruling", ["lines", "dots", "zebra", "word", "none"])
@pytest.mark.parametrize("setting", [0, 0.5, 1])
def test_rows_are_read_however_they_are_ruled_and_set(ruling, setting):
    assert pages_read(ROWS, Layout(ruling=ruling, setting=setting)) == PAGES


@pytest.mark.parametrize("justify", [0.5, 1])
def test_pages_may_be_centred_or_set_right(justify):
    assert pages_read(ROWS, Layout(justify={2: justify}, ruling="none")) == PAGES


@pytest.mark.parametrize("cell", ["{} {}", "{}\n{}", "GRI {}: {}", "Disclosure {} {}", "{1} ({0})"])
def test_code_and_title_may_share_a_cell(cell):
    rows = rearranged(lambda code, title, pages: (cell.format(code, title), pages))
    assert pages_read(rows, Layout(widths=(230, 200), header=("Disclosure", "Location"))) == PAGES


def test_the_location_may_come_before_the_title():
    rows = rearranged(lambda code, title, pages: (code, pages, title))
    assert pages_read(rows, Layout(widths=(60, 150, 220), header=("Disclosure", "Page", "Title"))) == PAGES


@pytest.mark.parametrize(
    "header",
    [
        ("Indicatore", "Descrizione", "Pagina", "SDG"),
        ("Contenido", "Descripción", "Ubicación", "ODS"),
        ("GRI", "Intitulé", "Références", "ODD"),
        ("Angabe", "Beschreibung", "Seitenverweis", "UNGC"),
        ("Conteúdo", "Descrição", "Página", "Pacto Global"),
        ("Disclosure", "Title", "Page number(s) and/or URL(s)", "External assurance"),
        ("Disclosure", "Title", "Location", "GRI Sector Standard Ref. No."),
    ],
)
def test_headers_tell_pages_from_other_numbers(header):
    rows = rearranged(lambda code, title, pages: (code, title, "7, 8", pages))
    layout = Layout(widths=(60, 200, 90, 150), header=(*header[:2], header[3], header[2]))
    assert pages_read(rows, layout) == PAGES


def test_a_table_without_any_header_is_told_by_its_content():
    assert pages_read(ROWS + MORE_ROWS, Layout(header=())) == PAGES | MORE_PAGES


@pytest.mark.parametrize("ruling", ["lines", "none"])
def test_two_tables_may_stand_side_by_side(ruling):
    pdf = new_report()
    layout = Layout(widths=(50, 180, 130), ruling=ruling)
    draw_table(add_index(pdf, ROWS, layout, width=842), MORE_ROWS, replace(layout, left=440, header=()))
    assert cited_pages(pdf) == PAGES | MORE_PAGES


def test_columns_keep_their_meaning_overleaf_without_a_header():
    layout = Layout(widths=(60, 200, 60, 150), header=("Disclosure", "Title", "SDG", "Page"))
    pdf = new_report()
    add_index(pdf, rearranged(lambda code, title, pages: (code, title, "8", pages)), layout)
    more = rearranged(lambda code, title, pages: (code, title, "8", pages), MORE_ROWS)
    add_index(pdf, more, replace(layout, header=(), left=60), title="")
    assert cited_pages(pdf) == PAGES | MORE_PAGES


@pytest.mark.parametrize("ruling", ["lines", "none"])
def test_a_row_may_be_split_across_pages(ruling):
    pdf = new_report()
    add_index(pdf, [*ROWS, ("306-3", "Waste", "Waste, pages 17-")], Layout(ruling=ruling))
    add_index(pdf, [("", "generated", "18"), *MORE_ROWS], Layout(ruling=ruling), title="")
    assert cited_pages(pdf) == PAGES | {"306-3": [17, 18]} | MORE_PAGES


@pytest.mark.parametrize(("ruling", "setting"), [("lines", 0), ("lines", 0.5), ("none", 0.5)])
def test_a_merged_location_belongs_to_every_row_it_spans(ruling, setting):
    merged = [("306-1", "Waste generation", "Waste, p. 18"), *((f"306-{n}", "Waste", MERGED) for n in (2, 3, 4))]
    pages = pages_read([*ROWS, "Waste", *merged, "People", *MORE_ROWS], Layout(ruling=ruling, setting=setting))
    assert pages == PAGES | {f"306-{n}": [18] for n in (1, 2, 3, 4)} | MORE_PAGES


def test_an_empty_ruled_cell_takes_nothing_from_its_neighbours():
    assert pages_read([*ROWS, ("306-3", "Waste", ""), *MORE_ROWS])["306-3"] == []


@pytest.mark.parametrize("ruling", ["lines", "none"])
@pytest.mark.parametrize("code", ["Non-GRI", ""])
def test_a_row_without_a_code_keeps_its_pages_to_itself(ruling, code):
    rows = [*ROWS, (code, "Share of digital customers", "33"), *MORE_ROWS]
    assert pages_read(rows, Layout(ruling=ruling, padding=4)) == PAGES | MORE_PAGES


def test_a_row_may_hold_many_codes():
    rows = [("EN1, EN2", "19"), ("EN3", "17 (924 GWh)"), ("EN15 to EN17", "15"), ("LA1", "AR"), ("HR1", "29")]
    pages = pages_read([("1, 2", "3"), *rows], Layout(widths=(200, 80), header=("GRI reference", "Page")))
    assert pages == {
        **{"G4-1": [3], "G4-2": [3], "G4-EN1": [19], "G4-EN2": [19], "G4-EN3": [17], "G4-LA1": [], "G4-HR1": [29]},
        **{f"G4-EN{number}": [15] for number in (15, 16, 17)},
    }


def test_gri_may_be_a_side_column_of_an_esrs_index():
    rows = [
        ("ESRS 2 GOV-1", "Board composition", "6", "GRI 2: General Disclosures 2021: 2-9 Governance structure"),
        ("S1-6", "Characteristics of employees", "20", ""),
        ("E1-6", "Gross emissions", "15", "GRI 305: Emissions 2016: 305-1 Direct\nGRI 305: Emissions 2016: 305-2"),
    ]
    layout = Layout(widths=(80, 140, 50, 250), header=("ESRS reference", "Name", "Location", "GRI"))
    assert pages_read(rows, layout) == {"2-9": [6], "305-1": [15], "305-2": [15]}


def test_a_column_may_name_the_document_that_the_pages_are_in():
    rows = [
        ("2-1", "Organizational details", "Annual Report", "12"),
        ("2-9", "Governance", "Annual Report\nSustainability Report", "30\n8"),
        ("305-1", "Direct emissions", "Sustainability Report", "15"),
    ]
    layout = Layout(widths=(60, 160, 130, 60), header=("Disclosure", "Title", "Document", "Page"))
    assert pages_read(rows, layout) == {"2-1": [], "2-9": [8], "305-1": [15]}


def test_each_report_may_have_its_own_column_of_pages():
    rows = [("2-1", "Details", "12", ""), ("2-9", "Governance", "30", "8"), ("305-1", "Direct emissions", "", "15")]
    layout = Layout(
        widths=(60, 160, 130, 150), header=("GRI", "Title", "Annual Report page", "Sustainability Report page")
    )
    assert pages_read(rows, layout) == {"2-1": [], "2-9": [8], "305-1": [15]}


@pytest.mark.parametrize("line", ["{} {}, page {}", "{} {} .............................. {}"])
def test_an_index_may_be_a_plain_list(line):
    pdf = new_report()
    page = add_index(pdf, [], Layout(header=()))
    for number in range(1, 10):
        write(page, 40, 100 + 14 * number, line.format(f"2-{number}", "General disclosure", number + 10))
    assert cited_pages(pdf) == {f"2-{number}": [number + 10] for number in range(1, 10)}


def test_a_title_that_runs_up_to_its_page_is_cut_from_it():
    pdf = new_report()
    page = add_index(pdf, MORE_ROWS + ROWS[-2:], Layout(ruling="none"))
    title = "Information on employees and other workers"
    write(page, 44, 210, "102-8")
    write(page, 314 - pymupdf.get_text_length(f"{title} ", fontsize=8), 210, f"{title} 34")
    assert cited_pages(pdf)["102-8"] == [34]


def test_an_index_may_be_printed_sideways():
    upright, pdf = pymupdf.open(), new_report()
    add_index(upright, ROWS)
    page = pdf.new_page(width=842, height=595)
    page.show_pdf_page(page.rect, upright, 0, rotate=90)
    assert cited_pages(pdf) == PAGES


def test_an_index_may_stop_at_whole_standards():
    rows = [("302 : Énergie", "12"), ("303 : Eau", "13"), ("305 : Émissions", "15")]
    layout = Layout(widths=(200, 80), header=("Standard GRI", "Pages"))
    assert pages_read(rows, layout, title="Table de correspondance GRI") == {"302": [12], "303": [13], "305": [15]}


def test_an_index_may_be_split_between_chapters():
    pdf = new_report(pages=30)
    add_index(pdf, ROWS)
    for _ in range(6):
        pdf.new_page()
    add_index(pdf, MORE_ROWS)
    assert (cited_pages(pdf)["403-9"], read(pdf)[0].pdf_pages) == ([24, 25], [31, 38])


def test_centred_headings_do_not_join_the_columns_that_they_cross():
    rows = [part for code, title, pages in MORE_ROWS for part in ("A long topic heading", (f"{code} {title}", pages))]
    layout = Layout(widths=(100, 60), header=("Disclosure", "Page"), justify={0: 0.5})
    assert pages_read(rows, layout) == MORE_PAGES


def test_a_management_approach_without_a_code_keeps_its_pages_to_itself():
    rows = [part for row in MORE_ROWS for part in (("", "Management approach", "9"), row)]
    rows.append(("405-1", "Diversity of governance bodies and employees", "28"))
    assert pages_read(rows, Layout(ruling="none", padding=1)) == MORE_PAGES | {"405-1": [28]}


def test_a_table_of_whole_standards_inside_the_index_is_part_of_it():
    pdf = new_report()
    add_index(pdf, ROWS)
    topics = [("GRI 302: Energy", "Page 11"), ("GRI 305: Emissions", "Page 13")]
    add_index(pdf, topics, Layout(widths=(150, 150), header=("Topic", "Management approach")), title="")
    add_index(pdf, MORE_ROWS)
    assert cited_pages(pdf) == PAGES | {"302": [11], "305": [13]} | MORE_PAGES


def test_a_management_approach_may_have_its_codes_in_brackets_among_rows_that_start_with_theirs():
    rows = [(f"{code} {title}", pages) for code, title, pages in MORE_ROWS]
    rows.insert(1, ("Safety - Management approach (103-1; 403-1)", "9"))
    pages = pages_read(rows, Layout(widths=(230, 200), header=("Disclosure", "Page")))
    assert pages == MORE_PAGES | {"103-1": [9], "403-1": [9]}


def test_a_standards_name_that_runs_up_to_the_code_is_cut_from_it():
    pdf = new_report()
    rows = [("", f"{code} {title}", pages) for code, title, pages in MORE_ROWS + ROWS[-2:]]
    page = add_index(pdf, rows, Layout((120, 200, 60), ("GRI standard", "Disclosure", "Page"), ruling="none"))
    name = "GRI 3: Material topics 2021 "
    write(page, 164 - pymupdf.get_text_length(name, fontsize=8), 207, f"{name}3-3 Management")
    write(page, 364, 207, "34")
    assert cited_pages(pdf)["3-3"] == [34]


def test_a_mark_in_its_own_style_is_no_part_of_the_code_after_it():
    pdf = new_report()
    page = add_index(pdf, MORE_ROWS + ROWS[-2:], Layout(ruling="none"))
    write(page, 44 - pymupdf.get_text_length("1", fontsize=8), 207, "1", bold=True)
    for x, text in ((44, "405-1"), (94, "Diversity"), (314, "34")):
        write(page, x, 207, text)
    assert cited_pages(pdf)["405-1"] == [34]
