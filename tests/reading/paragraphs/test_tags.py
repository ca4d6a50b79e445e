import pytest

from gridx.reading.vocabulary.tags import inline_tags, is_tag
from tests.reading.drafts import ENERGY, SAFETY, WATER


def test_tags_under_a_heading_mark_its_whole_section(draft):
    draft.line(50, 150, "Energy", 12, bold=True)
    draft.line(50, 163, "GRI 302-1, 302-4", 9)
    below = draft.paragraph(50, draft.paragraph(50, 178, ENERGY), WATER)
    draft.line(50, below + 10, "Safety", 12, bold=True)
    draft.paragraph(50, below + 26, SAFETY)
    found = [(p.heading, p.text, p.tags) for p in draft.read().paragraphs]
    tags = ["302-1", "302-4"]
    assert found == [("Energy", ENERGY, tags), ("Energy", WATER, tags), ("Safety", SAFETY, [])]


def test_a_tag_in_the_margin_marks_the_paragraph_beside_it(draft):
    below = draft.paragraph(120, 150, ENERGY)
    draft.line(50, below, "G4-EN8", 8)
    draft.paragraph(120, below, WATER)
    assert [(p.text, p.tags) for p in draft.read().paragraphs] == [(ENERGY, []), (WATER, ["G4-EN8"])]


def test_a_tag_in_a_heading_is_no_part_of_its_title(draft):
    draft.line(50, 150, "Water [GRI 303-3]", 12, bold=True)
    draft.paragraph(50, 168, WATER)
    (paragraph,) = draft.read().paragraphs
    assert (paragraph.heading, paragraph.tags) == ("Water", ["303-3"])


@pytest.mark.parametrize("text", ["2-3", "102 - 103", "800-110-1967", "2019-20", "GRI Content Index", "100-150"])
def test_ranges_and_telephone_numbers_are_not_tags(text):
    assert not is_tag(text)


def test_only_bracketed_codes_in_a_sentence_are_tags():
    assert inline_tags("We follow GRI 305-1 and report our waste (GRI 306-3; 306-4) each year.") == ["306-3", "306-4"]
