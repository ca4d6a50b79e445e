from gridx.reading.layout.numbering import Numbering
from gridx.reading.pdf.opening import read_pdf
from gridx.records import Place
from tests.reading.drafts import ENERGY, WATER, Draft


def numbered(folios, width=595):
    """A PDF with the given texts at the foot of each page, from the left to the right."""
    draft = Draft(None)
    for texts in folios:
        draft.new_page(width=width)
        for x, text in zip((40, width - 120), texts, strict=False):
            draft.line(x, 815, str(text), 8)
    return draft


def numbering(draft):
    return Numbering(read_pdf(draft.pdf).pages)


def printed(draft):
    found = numbering(draft)
    return [found.printed(number) for number in range(1, len(draft.pdf) + 1)]


def test_the_cover_has_no_number_and_a_page_without_a_folio_is_counted():
    assert printed(numbered([[], [], [1], [2], [], [4]])) == [None, None, 1, 2, 3, 4]


def test_a_chapter_cut_from_a_longer_report_keeps_its_numbers():
    found = numbering(numbered([[f"Annual Report 2019 | {number}"] for number in (108, 109, 110)]))
    assert found.places(109) == [Place(pdf_page=2)]
    assert found.places(2) == []


def test_numbers_can_jump():
    assert printed(numbered([[number] for number in (52, 53, 54, 287, 288, 289)])) == [52, 53, 54, 287, 288, 289]


def test_one_stray_number_changes_nothing():
    assert printed(numbered([[3], [4], [77], [6], [7]])) == [3, 4, 5, 6, 7]


def test_a_total_of_pages_is_no_folio():
    assert printed(numbered([[f"Page {number} of 40"] for number in (11, 12, 13)])) == [11, 12, 13]


def test_page_labels_count_when_no_number_is_printed():
    draft = numbered([[]] * 4)
    draft.pdf.set_page_labels([{"startpage": 0, "style": "r"}, {"startpage": 2, "style": "D", "firstpagenum": 1}])
    assert printed(draft) == [None, None, 1, 2]


def test_printed_numbers_outrank_page_labels():
    draft = numbered([[number] for number in (1, 2, 3, 4)])
    draft.pdf.set_page_labels([{"startpage": 0, "style": "D", "firstpagenum": 3}])
    assert printed(draft) == [1, 2, 3, 4]


def test_a_spread_has_two_printed_pages():
    found = numbering(numbered([(2, 3), (4, 5), (6, 7)], width=1190))
    assert found.places(5) == [Place(pdf_page=2, half="right")]
    assert (found.printed(3, "left"), found.printed(3, "right")) == (6, 7)


def test_a_wide_page_is_not_always_a_spread():
    found = numbering(numbered([[4], [5], [6]], width=1190))
    assert found.halves(2) == [None]
    assert found.places(5) == [Place(pdf_page=2)]


def test_a_paragraph_on_a_spread_has_the_number_of_its_half(tmp_path):
    draft = numbered([(2, 3), (4, 5), (6, 7)], width=1190)
    draft.path = tmp_path / "spreads.pdf"
    draft.paragraph(50, 400, ENERGY)
    draft.paragraph(650, 200, WATER)
    found = [(p.text, p.pdf_page, p.printed_page, p.spans[0].half) for p in draft.read().paragraphs]
    assert found == [(ENERGY, 3, 6, "left"), (WATER, 3, 7, "right")]
