import pytest

from tests.reading.drafts import ENERGY


def with_table(draft, codes):
    draft.paragraph(50, 100, ENERGY)
    rows = [(f"Measure of item {chr(65 + at)}", "410", "395", code) for at, code in enumerate(codes)]
    draft.new_page().figures(50, 150, [("Metric", "2023", "2024", "GRI"), *rows], column_width=60)
    for at in range(len(rows) + 2):
        draft.rule(50, 385, 139 + 16 * at)
    return draft.read()


def test_a_table_of_data_that_covers_the_general_disclosures_is_the_index_and_keeps_its_figures(draft):
    document = with_table(draft, ["305-1", *(f"102-{number}" for number in range(1, 15))])
    entry = document.content_index.entries[0]
    assert (entry.code, entry.pdf_pages, entry.resolved_by) == ("305-1", [2], "row")
    assert "Measure of item A | 410 | 395 | 305-1" in document.paragraphs[1].text


def test_key_figures_that_are_tagged_with_codes_are_no_index(draft):
    codes = [f"{standard}-{number}" for standard in (302, 305, 306) for number in range(1, 6)]
    assert with_table(draft, codes).content_index is None


@pytest.mark.parametrize(("count", "is_told"), [(9, True), (2, False)])
def test_a_report_with_an_esrs_index_is_told_that_it_is_not_read(draft, caplog, count, is_told):
    rows = [(f"E1-{number} Climate disclosure", str(number + 10)) for number in range(1, count + 1)]
    draft.paragraph(50, 100, ENERGY)
    draft.new_page().figures(50, 150, [("ESRS requirement", "Page"), *rows])
    assert draft.read().content_index is None
    assert ("has an ESRS index, which gridx does not read yet" in caplog.text) == is_told
