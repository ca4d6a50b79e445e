import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridx.figures.extraction import Reading
from gridx.figures.indicators import load_indicators
from gridx.figures.quantities import read_number, thousands_marks
from gridx.records import Paragraph


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.integers(0, 10**10), st.integers(0, 2), st.sampled_from([",.", ".,", " ,", "\u202f,", "'."]))
def test_a_number_reads_back_in_every_spelling(digits, decimals, marks):
    value = digits / 10**decimals
    printed = f"{value:,.{decimals}f}".translate(str.maketrans(",.", marks))
    assert read_number(printed, marks[0]) == pytest.approx((value, 10**-decimals))


@pytest.mark.parametrize(
    ("report", "expected"),
    [("12,500 and " * 20, 1.234), ("12.500 e " * 20, 1234), ("12,500 and 3.400 and 9,100 and 7.200", 1234)],
)
def test_three_digits_after_a_point_go_by_the_reports_habit(report, expected):
    assert read_number("1.234", thousands_marks([report, "1.234"]))[0] == expected


@pytest.mark.parametrize("printed", ["1.2.3", "3.535,.51", "12,34,5"])
def test_a_garbled_number_is_none(printed):
    assert read_number(printed, ",") is None


WORDS = [
    *(
        "Scope 1",
        "employees",
        "women",
        "men",
        "fatalities",
        "energy",
        "Total",
        "no",
        "per",
        "by",
        "and",
        "respectively",
    ),
    *(
        "2023",
        "FY22",
        "1,204.5",
        "0",
        "000",
        "²",
        "٣",
        "t",
        "%",
        "GJ",
        "million",
        "(",
        ")",
        ":",
        "-",
        "|",
        "|",
        "\n",
        ".",
    ),
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join), st.sampled_from(["text", "list", "table"]))
def test_any_jumble_gives_a_value_that_it_prints_or_a_reason(text, kind):
    indicators = load_indicators()
    reading = Reading([Paragraph(text=text, kind=kind, pdf_page=1)], indicators)
    for figure in (it for indicator in indicators.values() for it in reading.figures(indicator)):
        assert (figure.value is None) == (figure.reason is not None)
        assert figure.value is None or figure.printed in text
