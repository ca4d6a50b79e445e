import pytest

from gridx.figures.indicators import load_indicators
from gridx.figures.questions import question_in
from gridx.records import Paragraph, Table, TableRow

TEXT = "Waste (t) | Landfilled 2023\nHazardous\nOily waste | 120"
CELLS = Table(
    caption="Waste (t)", columns=["Landfilled 2023"], rows=[TableRow(label="Hazardous > Oily waste", cells=["120"])]
)


@pytest.mark.parametrize("table", [CELLS, None], ids=["with cells", "without"])
@pytest.mark.parametrize(
    ("query", "is_answered"),
    [("hazardous waste", True), ("hazardous waste landfilled", True), ("hazardous waste batteries", False)],
)
def test_a_table_answers_when_a_row_and_its_headers_have_every_word(table, query, is_answered):
    question = question_in(query, load_indicators())
    assert question.indicator is None
    assert question.is_answered_by(Paragraph(text=TEXT, kind="table", pdf_page=1, table=table)) == is_answered
