import pytest

from tests.reading.drafts import ENERGY, SAFETY, WATER, font


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("munici-", "pal", "municipal"),
        ("long-", "term", "long-term"),
        ("305-", "1", "305-1"),
        ("non-", "European", "non-European"),
        ("short-", "and", "short- and"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_goes_only_if_it_breaks_a_word(draft, end, start, joined):
    below = draft.paragraph(50, 150, WATER, characters=60)
    draft.lines(50, below, [f"This chapter has more to say about the {end}", f"{start} side of the matter."])
    assert draft.texts()[1] == f"This chapter has more to say about the {joined} side of the matter."


def test_ligatures_become_letters(draft):
    draft.line(50, 150, "Our ﬁnancial position is stable, and cash ﬂow grew.")
    assert draft.texts() == ["Our financial position is stable, and cash flow grew."]


def test_a_space_printed_under_a_ligature_is_no_space(draft):
    draft.page.insert_font("F", fontbuffer=font("helv").buffer)
    draft.line(50, 300, "x")
    glyphs = [
        "".join(f"{font('helv').has_glyph(ord(c)):04x}" for c in part)
        for part in ("Our ﬁ", " nancial position is stable.")
    ]
    kerned = f"BT /F 10 Tf 50 600 Td [<{glyphs[0]}> 278 <{glyphs[1]}>] TJ ET"
    draft.pdf.update_stream(draft.page.get_contents()[-1], kerned.encode())
    assert "ﬁ nancial" in draft.page.get_text()
    assert draft.texts() == ["Our financial position is stable."]


def test_a_raised_digit_after_a_unit_is_an_exponent(draft):
    end = draft.raised(draft.line(50, 150, "We withdrew 96,500 m"), 150, "3")
    draft.line(end, 150, " of water this year.")
    assert draft.texts() == ["We withdrew 96,500 m³ of water this year."]


def test_a_footnote_mark_never_fuses_with_a_number_and_the_note_stays_with_its_paragraph(draft):
    below = draft.paragraph(50, 150, ENERGY)
    end = draft.raised(draft.line(50, below, "Our emissions intensity was 25.17"), below, "5")
    draft.line(end, below, " tonnes per million.")
    draft.line(50, 760, "5", size=5)
    draft.line(62, 762, "Restated for a new grid emission factor.", size=7)
    found = [(paragraph.text, paragraph.notes) for paragraph in draft.read().paragraphs]
    note = "Restated for a new grid emission factor."
    assert found == [(ENERGY, []), ("Our emissions intensity was 25.17 tonnes per million.", [note]), (note, [])]


def test_a_footnote_does_not_interrupt_a_paragraph_that_runs_overleaf(draft):
    end = draft.raised(draft.line(50, 700, "Our two factories"), 700, "1")
    draft.line(end, 700, " used less natural gas this year")
    draft.line(50, 713, "because the heat from each kiln is now recovered")
    draft.line(50, 762, "1 The head office is left out because it has no gas supply", size=7)
    draft.new_page().lines(50, 150, ["and sent to the dryers."])
    paragraph, _ = draft.read().paragraphs
    assert paragraph.text.endswith("is now recovered and sent to the dryers.")
    assert paragraph.notes == ["The head office is left out because it has no gas supply"]


def test_a_note_is_a_paragraph_under_the_heading_of_the_text_that_cites_it(draft):
    draft.line(50, 150, "Emissions", 12, bold=True)
    end = draft.raised(draft.line(50, 168, "Our emissions intensity was 25.17"), 168, "1")
    draft.line(end, 168, " tonnes per million.")
    draft.line(50, 230, "Energy", 12, bold=True)
    draft.paragraph(50, 248, ENERGY)
    draft.line(50, 762, "1 Restated for a new grid emission factor.", size=7)
    *_, above, note = draft.read().paragraphs
    assert (above.heading, note.heading) == ("Energy", "Emissions")
    assert note.text == "Restated for a new grid emission factor."
    assert (above.is_footnote, note.is_footnote) == (False, True)
    assert note.spans[0].box[1] > 750


@pytest.mark.parametrize(("pages_later", "is_footnote"), [(1, True), (3, False)])
def test_a_note_may_stand_shortly_after_the_page_that_cites_it(draft, pages_later, is_footnote):
    end = draft.raised(draft.line(50, 168, "Our emissions intensity was 25.17"), 168, "1")
    draft.line(end, 168, " tonnes per million.")
    for body in [ENERGY, WATER, SAFETY][:pages_later]:
        draft.new_page().paragraph(50, 150, body)
    draft.line(50, 700, "1 Restated for a new grid emission factor.", size=7)
    assert draft.read().paragraphs[-1].is_footnote == is_footnote


def test_a_small_figure_that_starts_with_a_mark_s_number_is_no_note(draft):
    end = draft.raised(draft.line(50, 168, "Our emissions intensity was 25.17"), 168, "2")
    draft.line(end, 168, " tonnes per million.")
    draft.line(400, 400, "2 573 127", size=7)
    draft.line(50, 700, "2 Restated for a new grid emission factor.", size=7)
    assert draft.read().paragraphs[0].notes == ["Restated for a new grid emission factor."]


def test_a_note_on_a_heading_is_not_lost(draft):
    draft.raised(draft.line(50, 150, "Energy", 12, bold=True), 150, "1")
    draft.paragraph(50, 168, ENERGY)
    draft.line(50, 762, "1 The head office is left out because it has no gas supply.", size=7)
    assert draft.texts() == [ENERGY, "The head office is left out because it has no gas supply."]
