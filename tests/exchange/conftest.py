import pytest

from gridx.spreadsheets.writer import write_rows


@pytest.fixture
def emissions(sample_store):
    """The first annotation of the sample's paragraph on Scope 1, as a row of a review sheet."""
    row = next(row for row in sample_store.rows() if row["text"].startswith("Direct (Scope 1) greenhouse"))
    place = {field: row[field] for field in ("report", "pdf_page", "text", "gri")}
    return {"verdict": "", "note": "", "sdg": row["sdg_target"], **place}


@pytest.fixture
def sheet(tmp_path, emissions):
    """Writes a review sheet whose rows are `emissions` with these changes."""

    def write(*changes, name="review.csv"):
        write_rows([emissions | change for change in changes], tmp_path / name)
        return tmp_path / name

    return write
