import pytest

from gridx.analysis.audit.figures import counts_in_words, has_number, is_aim, says_undisclosed
from gridx.analysis.audit.lines import lines_of, quote
from gridx.records import Paragraph


@pytest.mark.parametrize(
    "line",
    [
        "Scope 1 emissions were 885 tCO2e in 2023.",
        "Scope 1 | 2,019 | 2,020",
        "Scope 1 85 tonnes",
        "Fatalities | 0",
        "Women hold 38% of the seats.",
        "We gave S$2.5 million and RM40,000.",
        "Prelievi idrici 1.250 m3",
    ],
)
def test_a_quantity_is_a_number(line):
    assert has_number(line)


@pytest.mark.parametrize(
    "line",
    [
        "We measured Scope 1, 2 and 3 emissions in FY2023 and in 2021/22.",
        "See GRI 305-1, 403-9 and G4-EN15 on pages 12-14.",
        "Our sites hold ISO 14001:2015 and ISO 45001, as Table 3 in section 4.2 shows.",
        "As of 31 December 2023, M1 tracks CO2 in tCO2e and water in m3.",
        "1. COVID-19 delayed our 10th report.",
        "Source | 2022 | 2023",
    ],
)
def test_years_codes_and_pages_are_no_numbers(line):
    assert not has_number(line)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("There were no confirmed incidents of corruption.", True),
        ("We had zero fatalities.", True),
        ("We did not receive any substantiated complaints.", True),
        ("Nine workers were hurt.", True),
        ("We have zero tolerance for bribery.", False),
        ("We track all three scopes.", False),
        ("We support the road to net zero.", False),
        ("There is no room for discrimination.", False),
    ],
)
def test_counts_in_words(line, expected):
    assert counts_in_words(line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("There is no separate disclosure made on Scope 1.", True),
        ("We do not currently track water discharge.", True),
        ("Scope 3 emissions have not yet been measured.", True),
        ("No incidents were reported.", False),
        ("We did not report any fatalities.", False),
        ("We do not disclose personal data to third parties.", False),
    ],
)
def test_says_undisclosed(line, expected):
    assert says_undisclosed(line) == expected


def test_an_aim_is_told_from_a_target_that_was_met():
    assert is_aim("Our FY2024 goal is to maintain zero injuries.")
    assert is_aim("We aim to cut emissions by 46%.")
    assert not is_aim("We achieved our target of zero incidents.")


def test_a_quoted_row_keeps_its_caption_and_header():
    rows = ["Emissions (t)", "Source | 2022 | 2023", "Scope 1 | 900 | 885", "Scope 2 | 70 | 60", "Total | 970 | 945"]
    table = Paragraph(text="\n".join(rows), kind="table", pdf_page=1)
    assert quote(table, [3]) == "Emissions (t)\nSource | 2022 | 2023\n…\nScope 2 | 70 | 60"


def test_a_quote_marks_the_sentences_that_it_skips():
    paragraph = Paragraph(text="We dig. We crush. We sell. We rest.", pdf_page=1)
    assert len(lines_of(paragraph)) == 4
    assert quote(paragraph, [3, 0, 1]) == "We dig. We crush. … We rest."
