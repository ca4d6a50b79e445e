import pytest

from gridx.figures.corrections import corrected
from gridx.figures.extraction import Reading
from gridx.figures.indicators import load_indicators
from gridx.figures.records import Correction
from gridx.records import Paragraph

PAGES = [
    "Scope 1 emissions were 4,100 t CO2e in 2023 (2022: 4,400 t).",
    "At our plant in Italy, Scope 1 emissions were 3,900 t CO2e in 2023.",
    "The chimneys let out 4.2 kt in 2023.",
]


def under(*corrections):
    indicators = load_indicators()
    paragraphs = [Paragraph(text=text, pdf_page=page, printed_page=page + 10) for page, text in enumerate(PAGES, 1)]
    fields = {"report_id": "", "indicator": "scope1", "verdict": "accepted"}
    return corrected(
        Reading(paragraphs, indicators), indicators["scope1"], [Correction(**fields | it) for it in corrections]
    )


@pytest.mark.parametrize(
    ("correction", "expected"),
    [
        ({"value": 4100}, (4100, "4,100", 11, None)),
        ({"value": 5000}, (5000, None, None, None)),
        ({"value": 4200, "pdf_page": 3}, (4200, "4.2", 13, None)),
        ({"pdf_page": 2}, (3900, "3,900", 12, None)),
        ({"pdf_page": 3, "quote": "chimneys let out"}, (4200, "4.2", 13, None)),
        ({"pdf_page": 9}, (None, None, None, "not found")),
        ({"verdict": "rejected"}, (None, None, None, "rejected")),
    ],
)
def test_a_person_outranks_gridx(correction, expected):
    latest, earlier = under(correction)
    assert (latest.value, latest.printed, latest.printed_page, latest.reason) == expected
    assert (latest.origin, latest.year, earlier.origin, earlier.value) == ("person", 2023, "gridx", 4400)


def test_the_last_word_on_each_year_counts():
    figures = under({"verdict": "rejected"}, {"year": 2023, "value": 7, "note": "erratum"}, {"year": 2021, "value": 9})
    assert [(it.year, it.value, it.note) for it in figures] == [
        (2023, 7, "erratum"),
        (2022, 4400, None),
        (2021, 9, None),
    ]
