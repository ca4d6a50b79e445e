import pytest

from tests.reading.drafts import Draft


@pytest.fixture
def draft(tmp_path):
    """A PDF with one blank A4 page."""
    return Draft(tmp_path / "report.pdf").new_page()
