import pytest

from gridx.analysis.audit.answers import best_quote, has_its_quantity, is_count, refusal
from gridx.analysis.audit.citations import Subject
from gridx.analysis.audit.quotes import lines_of, quote
from gridx.records import Paragraph, Table, TableRow
from gridx.store.records import StoredParagraph
from gridx.taxonomy.catalog import load_catalog


def subject(id_):
    return Subject.of(load_catalog().disclosures[id_])


def paragraph(text, **fields):
    place = {"report": "a.pdf", "report_id": "a", "position": 0, "pdf_page": 1}
    return StoredParagraph(text=text, goals=[], disclosures=[], annotations=[], **place, **fields)


@pytest.mark.parametrize(
    ("id_", "text", "expected"),
    [
        ("305-1:2016", "Scope 1 emissions were 885 tCO2e in 2023.", True),
        ("305-1:2016", "Scope 1 emissions fell to 310 t by 2023.", True),
        ("305-1:2016", "Scope 1 emissions fell by 6%, and are 40% of the total.", False),
        ("305-1:2016", "We aim to cut Scope 1 emissions to 500 t by 2030.", False),
        ("305-1:2016", "Scope 2 emissions were 885 tCO2e.", False),
        ("2-7:2021", "We have 2040 employees.", True),
        ("303-3:2018", "We withdrew water at 12 sites.", False),
        ("205-3:2016", "There were no confirmed incidents of corruption.", True),
        ("205-3:2016", "In 2023 we reviewed corruption under ISO 37001.", False),
        ("403-1:2018", "Our safety system is audited.", True),
    ],
)
def test_a_quantitative_disclosure_needs_a_quantity_of_its_kind(id_, text, expected):
    assert has_its_quantity(paragraph(text), subject(id_)) == expected


@pytest.mark.parametrize(
    "line",
    [
        "Fatalities | 0",
        "Women hold 38% of the seats.",
        "We gave S$2.5 million.",
        "We had zero fatalities.",
        "Nine workers were hurt.",
        "All employees had a review.",
        "Non si sono verificati episodi di corruzione.",
    ],
)
def test_counts(line):
    assert is_count(line)


@pytest.mark.parametrize(
    "line",
    [
        "We measured emissions in FY2023 and in 2021/22.",
        "See GRI 305-1, 403-9 and G4-EN15 on page 12.",
        "Our sites hold ISO 45001, as Table 3 in section 4.2 shows.",
        "As of 31 December 2023, M1 tracks CO2 in tCO2e and water in m3.",
        "COVID-19 delayed our 10th report.",
        "Source | 2022 | 2023",
    ],
)
def test_years_codes_and_pages_are_no_counts(line):
    assert not is_count(line)


@pytest.mark.parametrize(
    ("id_", "line", "expected"),
    [
        ("305-1:2016", "There is no separate disclosure made on Scope 1.", True),
        ("305-2:2016", "There is no separate disclosure made on Scope 1.", False),
        ("303-4:2018", "We do not currently track water discharge.", True),
        ("305-3:2016", "Scope 3 emissions have not yet been measured.", True),
        ("205-3:2016", "No incidents were reported.", False),
        ("403-9:2018", "We did not report any injuries.", False),
        ("418-1:2016", "We do not disclose customer data to third parties.", False),
    ],
)
def test_a_sentence_that_says_it_is_not_disclosed(id_, line, expected):
    assert refusal(paragraph(line), subject(id_), load_catalog().find(id_[:3])) == (line if expected else None)


def test_the_quote_is_the_sentence_with_the_figure():
    talk = "Direct Scope 1 greenhouse gas emissions matter to us, and we aim to halve them by 2030. " * 4
    text = f"{talk}Scope 1 came to 885 tCO2e. Scope 2 came to 60 tCO2e."
    assert best_quote(paragraph(text), subject("305-1:2016")) == "Scope 1 came to 885 tCO2e."


def test_a_quoted_row_keeps_its_caption_and_header():
    lines = ["Emissions (t)", "Source | 2022 | 2023", "Scope 1 | 900 | 885", "Scope 2 | 70 | 60", "Total | 970 | 945"]
    rows = [TableRow(label=lines[at][:7], cells=lines[at].split(" | ")[1:], line=at) for at in (2, 3, 4)]
    table = Paragraph(text="\n".join(lines), kind="table", pdf_page=1, table=Table(columns=["2022", "2023"], rows=rows))
    assert quote(table, [3]) == "Emissions (t)\nSource | 2022 | 2023\n…\nScope 2 | 70 | 60"


def test_a_quote_marks_the_sentences_that_it_skips():
    text = Paragraph(text="We dig. We crush. We sell. We rest.", pdf_page=1)
    assert len(lines_of(text)) == 4
    assert quote(text, [3, 0, 1]) == "We dig. We crush. … We rest."
