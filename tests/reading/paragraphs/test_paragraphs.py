import pymupdf
import pytest

from gridx.reading.limits import MAX_CHARACTERS
from tests.reading.drafts import ENERGY, SAFETY, WATER, font, wrapped


def test_columns_are_read_in_order_whatever_the_order_of_the_file(draft):
    draft.paragraph(310, 150, SAFETY)
    draft.paragraph(50, draft.paragraph(50, 150, ENERGY), WATER)
    assert draft.texts() == [ENERGY, WATER, SAFETY]


def test_a_paragraph_is_joined_across_columns_and_keeps_both_boxes(draft):
    draft.lines(50, draft.paragraph(50, 150, ENERGY), wrapped(WATER)[:2])
    draft.paragraph(310, draft.lines(310, 150, wrapped(WATER)[2:]), SAFETY)
    paragraphs = draft.read().paragraphs
    assert [paragraph.text for paragraph in paragraphs] == [ENERGY, WATER, SAFETY]
    assert [span.box[0] for span in paragraphs[1].spans] == [50, 310]


def test_a_paragraph_is_joined_across_pages_and_belongs_to_the_first(draft):
    draft.lines(50, 700, wrapped(ENERGY)[:2])
    draft.new_page().lines(50, 150, wrapped(ENERGY)[2:])
    (paragraph,) = draft.read().paragraphs
    assert (paragraph.text, paragraph.pdf_page) == (ENERGY, 1)
    assert [span.pdf_page for span in paragraph.spans] == [1, 2]


def test_a_paragraph_runs_on_into_a_column_that_starts_with_a_name(draft):
    start = ["Our two factories used less natural gas this year", "than in any year since we joined the scheme of the"]
    end = ["European Union for trading emission allowances,", "which covers both of our kilns."]
    draft.lines(50, 700, start)
    draft.lines(310, 150, end)
    assert draft.texts() == [" ".join(start + end)]


def test_a_paragraph_passes_over_a_box_and_its_heading(draft):
    draft.line(50, 130, "Energy", 13, bold=True)
    draft.lines(50, 150, wrapped(ENERGY)[:2])
    draft.line(310, 130, "Case study", 13, bold=True)
    draft.paragraph(310, 150, SAFETY, size=8, leading=10)
    draft.paragraph(310, draft.lines(310, 225, wrapped(ENERGY)[2:]), WATER)
    found = [(paragraph.heading, paragraph.text) for paragraph in draft.read().paragraphs]
    assert found == [("Energy", ENERGY), ("Case study", SAFETY), ("Energy", WATER)]


def test_columns_start_afresh_below_a_wide_gap(draft):
    closing = "This is all that we have to report for the year."
    draft.paragraph(50, 150, ENERGY)
    draft.paragraph(310, 150, WATER)
    draft.paragraph(50, 300, SAFETY)
    draft.paragraph(310, 300, closing)
    assert draft.texts() == [ENERGY, WATER, SAFETY, closing]


def test_widely_spaced_lines_make_whole_paragraphs(draft):
    below = draft.paragraph(50, 150, ENERGY, leading=20)
    draft.paragraph(50, below + 10, WATER, leading=20)
    assert draft.texts() == [ENERGY, WATER]


def test_a_short_last_line_ends_a_paragraph_with_no_space_after_it(draft):
    draft.lines(50, 150, wrapped(ENERGY) + wrapped(WATER))
    assert draft.texts() == [ENERGY, WATER]


def test_the_spread_out_words_of_justified_text_stay_in_their_line(draft):
    first = "Our factories recover the heat from both kilns for"
    right = draft.line(50, 150, first)
    draft.line(50, 163, "uninterrupted")
    draft.line(135, 163, "low-temperature")
    draft.line(right - font("helv").text_length("drying", 10), 163, "drying")
    draft.line(50, 176, "of the tiles.")
    assert draft.texts() == [f"{first} uninterrupted low-temperature drying of the tiles."]


def test_a_drop_capital_rejoins_its_word(draft):
    draft.line(50, 163, "O", size=30)
    draft.lines(75, 150, ["ur two factories used less natural gas", "this year because the heat from each"])
    draft.line(50, 176, "kiln is now recovered.")
    assert draft.texts()[0].startswith("Our two factories used less natural gas this year")


def test_a_bold_name_that_fills_a_line_is_no_heading(draft):
    draft.line(50, 150, "Both of our factories report their emissions under the")
    draft.line(50, 163, "Greenhouse Gas Protocol Corporate Standard", bold=True)
    draft.line(50, 176, "as they have done since 2019.")
    assert len(draft.texts()) == 1


def test_each_paragraph_has_the_nearest_heading(draft):
    draft.line(50, 120, "Environment", 20, bold=True)
    draft.line(50, 150, "Energy", bold=True)
    below = draft.paragraph(50, 163, ENERGY)
    draft.line(50, below, "Water (continued)", bold=True)
    draft.paragraph(50, below + 13, WATER)
    assert [(p.heading, p.text) for p in draft.read().paragraphs] == [("Energy", ENERGY), ("Water", WATER)]


def test_a_heading_that_every_chapter_has_names_its_topic(draft):
    topics = ["Energy", "Water", "Waste", "Safety"]
    for at, topic in enumerate(topics):
        draft.line(50, 150 + 140 * at, topic, 14, bold=True)
        draft.line(50, 175 + 140 * at, "Our approach", bold=True)
        draft.paragraph(50, 190 + 140 * at, ENERGY)
    assert [p.heading for p in draft.read().paragraphs] == [f"{topic}: Our approach" for topic in topics]


def test_a_list_stays_with_its_lead_in(draft):
    draft.line(50, 150, "The board confirmed these material topics:")
    for at, item in enumerate(["energy and emissions", "water", "safe work"]):
        draft.line(50, 170 + 15 * at, "•")
        draft.line(68, 170 + 15 * at, item)
    draft.paragraph(50, 230, SAFETY)
    listed, after = draft.read().paragraphs
    assert listed.text == "The board confirmed these material topics:\n• energy and emissions\n• water\n• safe work"
    assert (listed.kind, after.text) == ("list", SAFETY)


@pytest.mark.parametrize(("indent", "lists"), [(0, 2), (20, 1)])
def test_numbered_items_after_bullets_are_a_new_list_unless_they_are_indented(draft, indent, lists):
    draft.lines(50, 150, ["• 25 new partnerships with schools", "• 76 events for our neighbours"], leading=17)
    numbered = ["1. Counted by the foundation in March.", "2. Events online are left out."]
    draft.lines(50 + indent, 200, numbered, leading=17)
    assert [paragraph.kind for paragraph in draft.read().paragraphs] == ["list"] * lists


def test_each_part_of_a_long_list_repeats_the_lead_in(draft):
    below = draft.lines(50, 140, ["We took these measures:"])
    for _ in range(8):
        below = draft.paragraph(50, below, f"• {ENERGY}", characters=95)
    texts = draft.texts()
    assert [text.count(ENERGY) for text in texts] == [5, 3]
    assert all(text.startswith("We took these measures:\n•") for text in texts)


def test_a_call_out_is_kept_and_the_ticks_of_a_chart_are_not(draft):
    draft.paragraph(50, 150, ENERGY)
    draft.line(350, 170, "64%", 30, bold=True)
    draft.line(350, 186, "of process water reused")
    draft.lines(50, 400, ["300", "200", "100", "0"], size=7, leading=30)
    for at, year in enumerate(["2022", "2023", "2024"]):
        draft.line(90 + 50 * at, 505, year, 7)
    assert draft.texts() == [ENERGY, "64% of process water reused"]


def test_an_endless_paragraph_is_split_and_nothing_is_lost(draft):
    text = " ".join([ENERGY] * 25)
    draft.paragraph(50, 120, text, characters=100, leading=12)
    texts = draft.texts()
    assert len(texts) == 2
    assert max(map(len, texts)) <= MAX_CHARACTERS
    assert " ".join(texts) == text


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_boxes_on_a_rotated_page_are_where_a_viewer_shows_the_text(draft, rotation):
    draft.paragraph(50, draft.paragraph(50, 150, ENERGY), WATER)
    draft.page.set_rotation(rotation)
    shown = draft.page.search_for("municipal")[0] * draft.page.rotation_matrix
    first, second = draft.read().paragraphs
    assert (first.text, second.text) == (ENERGY, WATER)
    assert (shown.tl + shown.br) / 2 in pymupdf.Rect(second.spans[0].box)


def test_text_that_runs_up_an_unrotated_page_is_read(draft):
    for at, line in enumerate(wrapped(ENERGY)):
        draft.line(150 + 13 * at, 700, line, rotate=90)
    assert draft.texts() == [ENERGY]


def test_a_bold_word_printed_after_the_rest_of_the_page_is_in_its_place(draft):
    start = draft.line(50, 150, "Both factories follow the ")
    draft.line(start + font("hebo").text_length("GHG Protocol ", 10), 150, "when they")
    draft.line(50, 163, "count their emissions.")
    draft.line(start, 150, "GHG Protocol", bold=True)
    assert draft.texts() == ["Both factories follow the GHG Protocol when they count their emissions."]


def test_ruled_sections_with_headings_in_the_margin_are_no_table(draft):
    for top in (140, 290, 440):
        draft.rule(50, 540, top)
    draft.line(50, 160, "Environment", 12, bold=True)
    draft.paragraph(200, draft.paragraph(200, 160, ENERGY, characters=70), WATER, characters=70)
    draft.line(50, 310, "People", 12, bold=True)
    draft.paragraph(200, 310, SAFETY, characters=70)
    found = [(paragraph.heading, paragraph.text) for paragraph in draft.read().paragraphs]
    assert found == [("Environment", ENERGY), ("Environment", WATER), ("People", SAFETY)]


def test_a_first_line_indent_starts_a_paragraph(draft):
    first = ["Our two factories used less natural gas this year", "than in any other year since we began to count."]
    draft.lines(50, 150, first)
    draft.line(68, 176, "We take water from the municipal supply and")
    draft.line(50, 189, "from two wells.")
    assert draft.texts() == [" ".join(first), "We take water from the municipal supply and from two wells."]
