from gridx.labelling.candidates import candidates_for
from gridx.records import ContentIndex, IndexEntry, Paragraph, Place, Span
from gridx.taxonomy.catalog import load_catalog


def entry(code, page, half=None, **fields):
    return IndexEntry(code=code, places=[Place(pdf_page=page, half=half)], **fields)


def paragraph(*places, tags=()):
    spans = [Span(pdf_page=page, half=half, box=(0, 0, 1, 1)) for page, half in places]
    return Paragraph(text="Words.", pdf_page=places[0][0], spans=spans, tags=list(tags))


def candidates(paragraph, *entries):
    catalog, index = load_catalog(), ContentIndex(pdf_pages=[], entries=list(entries)) if entries else None
    return candidates_for([paragraph], index, catalog, catalog.editions(index))[0]


def test_a_paragraph_over_two_pages_takes_the_candidates_of_both():
    found = candidates(paragraph((4, None), (5, None)), entry("302-1", 4), entry("305-1", 5), entry("401-1", 6))
    assert found == {"302-1:2016": "302-1", "305-1:2016": "305-1"}


def test_the_other_half_of_a_spread_gives_no_candidate():
    found = candidates(paragraph((4, "left")), entry("302-1", 4, "left"), entry("305-1", 4, "right"))
    assert list(found) == ["302-1:2016"]


def test_a_management_approach_row_stands_for_its_topic():
    found = candidates(paragraph((4, None)), entry("405-1", 4), entry("3-3", 4, topic="405"))
    assert found == {"405-1:2016": "405-1", "405-2:2016": "3-3"}


def test_a_g4_code_gives_its_successor_and_is_kept():
    assert candidates(paragraph((4, None)), entry("G4-EN15", 4)) == {"305-1:2016": "G4-EN15"}


def test_the_cited_edition_is_used():
    assert list(candidates(paragraph((4, None)), entry("303-3", 4, edition="2016"))) == ["303-3:2016"]


def test_a_code_printed_beside_a_paragraph_counts_without_a_content_index():
    assert candidates(paragraph((4, None), tags=["305-2", "999-9"])) == {"305-2:2016": "305-2"}
