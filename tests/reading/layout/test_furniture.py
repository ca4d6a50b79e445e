from tests.reading.drafts import ENERGY, SAFETY, WATER

BODIES = [ENERGY, WATER, SAFETY] * 2


def pages(draft, count=6):
    """Yields the number of each page, once it has a paragraph."""
    for number, body in enumerate(BODIES[:count], 1):
        if number > 1:
            draft.new_page()
        draft.paragraph(150, 300, body)
        yield number


def test_running_headers_and_footers_are_dropped(draft):
    for number in pages(draft):
        draft.line(50, 40, f"Acme Tiles reports on its work in chapter {'ABBBBC'[number - 1]} of the report")
        draft.line(50, 810, f"Acme Tiles Sustainability Report 2024 - page {number}")
    assert draft.texts() == BODIES


def test_a_menu_at_the_side_and_sideways_margin_text_are_dropped(draft):
    for number in pages(draft):
        for at, entry in enumerate(["1 About the company", "2 Our environment", "3 Our people here"]):
            draft.line(480, 200 + 60 * at + 5 * number, entry, 8)
        draft.line(
            30, 600, "Consolidated statement of the non-financial information of the Acme group for the year", rotate=90
        )
    assert draft.texts() == BODIES


def test_a_repeated_chapter_title_heads_its_pages_and_breaks_no_paragraph(draft):
    for _ in pages(draft):
        draft.line(150, 90, "Our environment", 20, bold=True)
    assert [(p.heading, p.text) for p in draft.read().paragraphs] == [("Our environment", body) for body in BODIES]


def test_the_header_of_a_table_that_runs_over_several_pages_is_kept(draft):
    for number in pages(draft):
        rows = [
            ("Indicator", "2023", "2024"),
            (f"Site {'ABCDEF'[number - 1]}", "15", "12"),
            (f"Depot {'ABCDEF'[number - 1]}", "7", "5"),
        ]
        draft.figures(150, 100, rows)
    assert sum(text.startswith("Indicator | 2023 | 2024\nSite") for text in draft.texts()) == 6


def test_a_contents_page_yields_nothing(draft):
    draft.line(50, 150, "Contents", 20, bold=True)
    for number in range(2, 7):
        draft.line(50, 160 + 20 * number, f"How we look after topic {'ABCDEFG'[number]} at our sites")
        draft.line(400, 160 + 20 * number, str(number))
    for body in BODIES[:5]:
        draft.new_page().paragraph(50, 300, body)
    assert draft.texts() == BODIES[:5]


def test_a_footnote_that_a_few_pages_repeat_keeps_its_last_line(draft):
    note = ["1 This section is no part of the accounts and is", "therefore not covered by the audit."]
    for number in range(16):
        draft.paragraph(150, 300, BODIES[number % 3])
        draft.lines(50, 790, note * (number < 3), 7, leading=9)
        draft.new_page()
    assert draft.texts().count(" ".join(note)) == 3
