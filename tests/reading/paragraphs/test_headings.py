from tests.reading.drafts import ENERGY, SAFETY, WATER


def headings(draft):
    return [paragraph.heading for paragraph in draft.read().paragraphs]


def opened(draft):
    draft.line(50, 150, "Resources", 14, bold=True)
    return draft.paragraph(50, 170, ENERGY)


def test_a_section_runs_overleaf_but_not_past_pages_that_yield_nothing(draft):
    opened(draft)
    draft.new_page().paragraph(50, 200, WATER)
    draft.new_page().new_page().new_page().paragraph(50, 250, SAFETY)
    assert headings(draft) == ["Resources", "Resources", ""]


def test_a_tables_caption_does_not_head_the_next_page(draft):
    below = opened(draft)
    draft.line(50, below + 20, "Fuel by source", bold=True)
    draft.figures(50, below + 40, [("Source", "2023", "2024"), ("Gas", "915", "885"), ("Diesel", "30", "31")])
    draft.new_page().paragraph(50, 200, WATER)
    assert headings(draft) == ["Resources", "Fuel by source", "Resources"]


def test_a_boxs_heading_ends_with_the_box(draft):
    opened(draft)
    draft.line(330, 400, "Case study", 10, bold=True)
    draft.paragraph(330, 415, SAFETY, size=8, leading=10)
    draft.new_page().paragraph(50, 200, WATER)
    assert headings(draft) == ["Resources", "Case study", "Resources"]


def test_a_bookmarked_title_ends_the_section_before_it(draft):
    opened(draft)
    draft.new_page().line(50, 200, "What about safety?")
    draft.paragraph(50, 280, SAFETY)
    draft.pdf.set_toc([[1, "What about safety?", 2]])
    assert headings(draft) == ["Resources", "What about safety?"]


def test_a_numbered_title_is_no_call_out_with_the_words_under_it(draft):
    draft.line(50, 150, "3.5.4. Our work for the climate", 15, bold=True)
    draft.lines(50, 166, ["and for the valley, where both factories now run", "on solar power."])
    assert headings(draft) == ["3.5.4. Our work for the climate"]


def test_titles_in_a_row_each_head_their_own_column(draft):
    for x, title, text in ((50, "Energy", ENERGY), (310, "Water", WATER)):
        draft.line(x + 60, 150, title, 13, bold=True)
        draft.paragraph(x, 190, text)
    assert headings(draft) == ["Energy", "Water"]


def test_a_title_in_the_margin_heads_nothing_above_it(draft):
    draft.line(220, 130, "Energy", bold=True)
    below = draft.paragraph(220, draft.paragraph(220, 145, ENERGY), WATER) + 30
    draft.line(60, below, "Safety", 15, bold=True)
    draft.paragraph(220, below, SAFETY)
    assert headings(draft) == ["Energy", "Energy", "Safety"]
