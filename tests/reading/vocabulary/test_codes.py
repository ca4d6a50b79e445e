import pytest

from gridx.reading.vocabulary.codes import inner_codes, leading_codes, leading_standard


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("305-1", "305-1"),
        ("GRI 102-1", "102-1"),
        ("GRI102‑1", "102-1"),
        ("Disclosure 2-1", "2-1"),
        ("102 – 01", "102-1"),
        ("102.14", "102-14"),
        ("403-9a, 403-10", "403-9 403-10"),
        ("103-1/2/3", "103-1 103-2 103-3"),
        ("103-1, 2 and 3", "103-1 103-2 103-3"),
        ("103-1 103-2", "103-1 103-2"),
        ("2-9 to 2-12", "2-9 2-10 2-11 2-12"),
        ("G4 - EN15", "G4-EN15"),
        ("G4-DMA", "G4-DMA"),
        ("EN5, EN15 to EN17", "G4-EN5 G4-EN15 G4-EN16 G4-EN17"),
        ("CRE 1", "G4-CRE1"),
    ],
)
def test_codes_are_read_in_their_usual_spellings(text, codes):
    assert leading_codes(text).codes == tuple(codes.split())


@pytest.mark.parametrize("text", ["102 - 103", "2-7, 23, 26-27", "S1-6", "11.1.5", "305-99", "GRI 305: Emissions"])
def test_lookalikes_are_not_codes(text):
    assert leading_codes(text) is None


def test_the_title_is_what_follows_the_code():
    assert leading_codes("305-1: Direct emissions").title == "Direct emissions"


def test_a_code_is_found_after_its_standards_name():
    assert inner_codes("GRI 2: General Disclosures 2021: 2-4 Restatements").codes == ("2-4",)


def test_a_page_range_inside_a_text_is_not_a_code():
    assert inner_codes("Our strategy, pages 2-4") is None


def test_a_whole_standard_is_a_code():
    assert leading_standard("305 : Émissions").codes == ("305",)
