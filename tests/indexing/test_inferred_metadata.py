import pytest

from gridx.indexing.inferred_metadata import infer_metadata
from gridx.reading.document import read_document
from gridx.records import Document, Paragraph


def inferred(*pages, cover=""):
    paragraphs = [Paragraph(text=text, pdf_page=number) for number, text in enumerate(pages, 1)]
    return infer_metadata(Document(pages=len(pages), paragraphs=paragraphs, cover=cover))


def speaking_as(name):
    return [f"{name} has three plants.", f"This is {name}’s approach.", f"At {name}, we train our people."]


@pytest.mark.parametrize("name", ["Norvik", "Rio Verde", "Hale & Hale", "doPrint", "K2"])
def test_the_company_is_the_name_that_speaks(name):
    assert inferred(*speaking_as(name))["company"] == name


@pytest.mark.parametrize(
    ("introduction", "cover"),
    [
        ("This is the report of Northern Paper Mills Limited (“NPM”).", ""),
        ("Northern Paper Mills Ltd. and its subsidiaries make paper.", ""),
        ("We make paper.", "NORTHERN PAPER MILLS LIMITED\nSUSTAINABILITY REPORT"),
    ],
)
def test_an_abbreviation_is_spelled_out(introduction, cover):
    assert inferred(introduction, *speaking_as("NPM"), cover=cover)["company"] == "Northern Paper Mills"


def test_the_name_is_the_same_with_and_without_its_legal_form():
    formal = inferred("Norvik Group plc (the “Company”) makes paper.", *speaking_as("Norvik"))
    assert formal["company"] == inferred(*speaking_as("the Norvik Group"))["company"] == "Norvik"


def test_a_place_an_auditor_and_a_subsidiary_are_not_the_company():
    others = "Plants in Hong Kong follow Hong Kong’s rules. Staff in Hong Kong were checked by Audit Partners Ltd."
    pages = [f"{page} {others}" for page in speaking_as("Norvik")]
    assert inferred(*pages, "Norvik Iberica S.A. is a subsidiary.")["company"] == "Norvik"


@pytest.mark.parametrize("cover", ["Norvik Glass\nReport 2024", "Clear Futures\nNORVIK GLASS SUSTAINABILITY REPORT"])
def test_a_name_on_the_cover_counts_if_the_text_repeats_it(cover):
    pages = ["Norvik Glass makes clear glass.", "Clear Futures is our plan."]
    assert inferred(*pages, cover=cover)["company"] == "Norvik Glass"
    assert "company" not in inferred("We make glass.", cover=cover)


def test_a_name_may_end_in_a_possessive():
    assert inferred("Orla’s has shops.", "At Orla’s, we bake.", "Orla’s also sells tea.")["company"] == "Orla’s"


def test_an_italian_group():
    pages = ["Il Gruppo Cassa di Velia ha tre sedi.", "La Cassa di Velia S.p.A. (la “Capogruppo”) ha un codice."]
    assert inferred(*pages)["company"] == "Cassa di Velia"


@pytest.mark.parametrize(
    ("text", "cover", "year"),
    [
        ("Emissions fell in 2023, and will halve by 2030.", "", 2023),
        ("Emissions fell in 2015.", "Sustainability Report 2016", 2015),
        ("Emissions fell in 2015/16.", "", 2016),
        ("Emissions fell in FY23.", "", 2023),
        ("Emissions were 5 t in 2022 and 6 t in 2021.", "", 2022),
        ("Under ISO 14001:2015 and Directive 2020/852, emissions fell in 2019.", "", 2019),
    ],
)
def test_the_year_is_the_one_that_is_reported_on(text, cover, year):
    assert inferred(*[text] * 5, cover=cover)["year"] == year


def test_a_fiscal_year_is_named_after_its_end():
    pages = ["This report covers 1 April 2021 to 31 March 2022.", *["A plant opened in June 2021."] * 5]
    assert inferred(*pages)["year"] == 2022


def test_nothing_is_made_up():
    assert inferred() == {}
    assert inferred("We care for water.", "The Board met in 2021.") == {}


def test_a_real_report(shared):
    document = read_document(shared / "reports" / "asa-2023.pdf")
    assert infer_metadata(document) == {"company": "Advanced Systems Automation", "year": 2023}
