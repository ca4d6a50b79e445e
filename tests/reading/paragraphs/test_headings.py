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


def test_a_stock_title_follows_a_topic_that_only_its_colour_sets_off(draft):
    draft.line(50, 140, "Our year", 14, bold=True)
    below, topics = 170, ["Energy", "Water", "Waste", "Safety"]
    for topic in topics:
        draft.line(50, below, topic, bold=True, color=(0, 0.4, 0.8))
        draft.line(50, below + 26, "Our approach", bold=True)
        below = draft.paragraph(50, below + 46, ENERGY) + 15
    assert headings(draft) == [f"{topic}: Our approach" for topic in topics]


def test_a_stock_title_is_known_whatever_its_number(draft):
    topics = dict(enumerate(["Energy", "Water", "Waste", "Safety"], 1))
    for number, topic in topics.items():
        draft.line(50, 150 * number, f"{number}. {topic}", bold=True)
        draft.line(50, 150 * number + 26, f"{number}.1 Our approach", bold=True)
        draft.paragraph(50, 150 * number + 46, ENERGY)
    assert headings(draft) == [f"{number}. {topic}: {number}.1 Our approach" for number, topic in topics.items()]


def test_a_title_that_comes_again_after_a_stock_title_is_one_too(draft):
    for topic in ("Hires", "Leavers", "Managers", "Trainees"):
        draft.new_page().line(50, 200, topic, 14, bold=True)
        for y, title in ((230, "By gender"), (330, "By region"))[: 1 + (topic in ("Hires", "Leavers"))]:
            draft.line(50, y, title, bold=True)
            draft.paragraph(50, y + 16, SAFETY)
    assert headings(draft)[:4] == ["Hires: By gender", "Hires: By region", "Leavers: By gender", "Leavers: By region"]


def test_a_short_first_sentence_is_no_diagrams_label(draft):
    below = opened(draft)
    draft.line(50, below + 10, "Training", bold=True)
    draft.paragraph(50, below + 26, "It is our goal to help each of our people to learn a new skill every year.")
    draft.new_page().paragraph(50, 200, SAFETY)
    assert headings(draft) == ["Resources", "Training", "Training"]


def test_large_words_in_a_diagram_do_not_head_the_text_after_it(draft):
    below = opened(draft)
    draft.line(110, below + 30, "MILLIONS", 22, bold=True)
    draft.line(110, below + 48, "OF EUROS INVESTED IN RESEARCH AND DEVELOPMENT")
    draft.paragraph(50, below + 130, WATER)
    assert headings(draft) == ["Resources", "MILLIONS", "Resources"]


def test_a_section_goes_on_after_several_boxes(draft):
    below = draft.paragraph(50, opened(draft), WATER)
    for y, title in ((below + 20, "Case study"), (below + 110, "In their words")):
        draft.line(130, y, title, bold=True)
        draft.paragraph(130, y + 15, SAFETY, size=8, leading=10)
    draft.new_page().paragraph(50, 200, WATER)
    assert headings(draft)[2:] == ["Case study", "In their words", "Resources"]


def test_the_heading_of_an_inset_list_ends_with_it(draft):
    below = opened(draft)
    draft.line(150, below + 20, "Main risks", bold=True)
    items = ["1. Pollution of the water and the soil near our two factories", "2. Loss of forest"]
    draft.paragraph(50, draft.lines(150, below + 38, items, leading=17) + 20, WATER)
    assert headings(draft) == ["Resources", "Main risks", "Resources"]


def test_a_numbered_heading_keeps_its_hanging_line(draft):
    draft.line(50, 150, "3.5.2.4.   ACTION AGAINST SOCIAL", 11, bold=True)
    draft.line(96, 163, "EXCLUSION", 11, bold=True)
    draft.paragraph(50, 182, SAFETY)
    assert headings(draft) == ["3.5.2.4. ACTION AGAINST SOCIAL EXCLUSION"]


def test_a_bold_item_of_a_list_is_no_heading(draft):
    below = opened(draft)
    draft.line(50, below, "• The guiding principles on business and human rights")
    draft.line(50, below + 15, "• Our Code of Conduct", bold=True)
    draft.paragraph(50, below + 38, WATER)
    assert set(headings(draft)) == {"Resources"}
    assert draft.texts()[1].endswith("Our Code of Conduct")


def test_plain_words_off_the_margin_of_the_text_below_are_no_heading(draft):
    below = opened(draft)
    draft.line(110, below + 20, "Reduce our carbon emissions by 1% annually")
    draft.paragraph(50, below + 50, WATER, characters=100)
    assert headings(draft) == ["Resources"] * 3
