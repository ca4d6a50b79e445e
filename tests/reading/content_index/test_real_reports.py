import json

import pytest

from gridx.reading.document import read_document


@pytest.mark.parametrize("name", ["asa-2023", "frasers-logistics-2019", "ocbc-2018", "venture-2023"])
def test_sampled_rows_of_real_indexes_are_exact(shared, name):
    truth = json.loads((shared / "reports" / "truth" / f"{name}.json").read_text())
    index = read_document(shared / "reports" / truth["report"]).content_index
    pages = {row["code"]: set() for row in truth["rows"]}
    for entry in index.entries:
        pages.get(entry.code, set()).update(entry.pdf_pages)
    assert pages == {row["code"]: set(row["pdf_pages"]) for row in truth["rows"]}
    assert index.pdf_pages == truth["index_pdf_pages"]


def test_numbered_sections_of_a_real_index_resolve(shared):
    entries = read_document(shared / "reports" / "cse-global-2023.pdf").content_index.entries
    assert all(entry.places for entry in entries if "SR Section" in entry.location)
    assert next(entry.pdf_pages for entry in entries if entry.code == "305-1") == [14, 15]
