import pytest

from tests.reading.drafts import ENERGY, SAFETY, WATER

EMISSIONS = [("Source", "2023", "2024"), ("Scope 1", "915", "885"), ("Scope 2", "13,921", "13,781")]
EMISSIONS_TEXT = "Emissions (tCO2e)\nSource | 2023 | 2024\nScope 1 | 915 | 885\nScope 2 | 13,921 | 13,781"
WITHDRAWAL = [("Source", "2023", "2024"), ("Municipal supply", "66.9", "61.3"), ("Groundwater", "37.0", "35.2")]
WITHDRAWAL_TEXT = "Water (ML)\nSource | 2023 | 2024\nMunicipal supply | 66.9 | 61.3\nGroundwater | 37.0 | 35.2"


def captioned(draft, x, y, caption, rows):
    draft.line(x, y, caption, bold=True)
    return draft.figures(x, y + 20, rows, label_width=120)


def test_a_table_without_rules_has_its_caption_headers_and_units(draft):
    below = captioned(draft, 50, draft.paragraph(50, 150, ENERGY), "Emissions (tCO2e)", EMISSIONS)
    draft.paragraph(50, below, WATER)
    found = [(paragraph.kind, paragraph.text) for paragraph in draft.read().paragraphs]
    assert found == [("text", ENERGY), ("table", EMISSIONS_TEXT), ("text", WATER)]


def test_tables_side_by_side_stay_apart(draft):
    captioned(draft, 50, 150, "Emissions (tCO2e)", EMISSIONS)
    captioned(draft, 310, 150, "Water (ML)", WITHDRAWAL)
    assert draft.texts() == [EMISSIONS_TEXT, WITHDRAWAL_TEXT]


def test_a_table_right_under_another_has_its_own_caption(draft):
    below = captioned(draft, 50, 150, "Emissions (tCO2e)", EMISSIONS)
    captioned(draft, 50, below - 5, "Water (ML)", WITHDRAWAL)
    assert draft.texts() == [EMISSIONS_TEXT, WITHDRAWAL_TEXT]


def test_a_column_of_text_beside_a_table_is_no_part_of_it(draft):
    draft.paragraph(50, 150, ENERGY)
    captioned(draft, 310, 150, "Emissions (tCO2e)", EMISSIONS)
    assert draft.texts() == [ENERGY, EMISSIONS_TEXT]


def test_the_text_between_a_rule_under_the_page_header_and_a_table_is_no_row(draft):
    draft.rule(50, 540, 60)
    draft.paragraph(50, 150, ENERGY)
    draft.paragraph(310, 150, WATER)
    draft.figures(50, 300, EMISSIONS, label_width=395)
    for y in (305, 321, 337):
        draft.rule(50, 540, y)
    assert draft.texts() == [ENERGY, WATER, EMISSIONS_TEXT.partition("\n")[2]]


def test_a_missing_figure_leaves_its_cell_empty(draft):
    draft.figures(50, 150, [*EMISSIONS, ("Scope 3", "", "66,283")])
    assert draft.texts()[0].endswith("\nScope 3 | | 66,283")


def test_a_wrapped_label_stays_in_its_row(draft):
    draft.figures(50, 150, [*EMISSIONS, ("Emissions from purchased", "410", "395")])
    draft.line(50, 209, "goods and services", 9)
    assert draft.texts()[0].endswith("\nEmissions from purchased goods and services | 410 | 395")


def test_a_long_table_comes_in_groups_that_each_have_the_header(draft):
    energy = [("Energy",), ("Diesel", "12 GJ", "11 GJ"), ("Petrol", "8 GJ", "7 GJ"), ("Gas", "90 GJ", "85 GJ")]
    waste = [("Waste",), ("Recycled", "40 t", "45 t"), ("Landfill", "9 t", "6 t")]
    draft.figures(50, 150, [("Indicator", "2023", "2024"), *energy, *waste])
    assert draft.texts() == [
        "Indicator | 2023 | 2024\nEnergy\nDiesel | 12 GJ | 11 GJ\nPetrol | 8 GJ | 7 GJ\nGas | 90 GJ | 85 GJ",
        "Indicator | 2023 | 2024\nWaste\nRecycled | 40 t | 45 t\nLandfill | 9 t | 6 t",
    ]


def test_a_ruled_table_of_words_is_read_row_by_row(draft):
    rows = {"Energy": ENERGY, "Water": WATER, "Safety": SAFETY}
    draft.rule(50, 540, 138)
    draft.line(52, 150, "Topic", bold=True)
    draft.line(200, 150, "What we did", bold=True)
    for at, (topic, text) in enumerate(rows.items()):
        draft.rule(50, 540, 156 + 50 * at)
        draft.line(52, 170 + 50 * at, topic)
        draft.paragraph(200, 170 + 50 * at, text, characters=72)
    assert draft.texts() == [f"Topic | What we did\n{topic} | {text}" for topic, text in rows.items()]


def test_a_note_on_a_figure_stays_with_its_table(draft):
    draft.paragraph(50, 300, ENERGY)
    draft.figures(50, 150, EMISSIONS)
    draft.raised(290, 166, "2")
    draft.line(50, 760, "2 Includes refrigerant gases for the first time.", size=7)
    table = draft.read().paragraphs[0]
    assert "Scope 1 | 915 | 885\n" in table.text
    assert table.notes == ["Includes refrigerant gases for the first time."]


def test_a_table_that_runs_overleaf_keeps_its_caption_and_header(draft):
    captioned(draft, 50, 650, "Emissions (tCO2e)", EMISSIONS)
    draft.new_page().figures(50, 200, [("Business travel", "52", "48"), ("Commuting", "31", "30")], label_width=120)
    overleaf = "Emissions (tCO2e)\nSource | 2023 | 2024\nBusiness travel | 52 | 48\nCommuting | 31 | 30"
    assert draft.texts() == [EMISSIONS_TEXT, overleaf]


@pytest.mark.parametrize("turn", [90, 270])
@pytest.mark.parametrize("paragraphs", [[ENERGY], [ENERGY, WATER, SAFETY]])
def test_a_sideways_table_on_an_upright_page_is_read_and_has_its_place(draft, turn, paragraphs):
    for at, text in enumerate(paragraphs):
        draft.paragraph(50, 100 + 90 * at, text)
    way = 1 if turn == 90 else -1
    for row, cells in enumerate(WITHDRAWAL):
        for along, text in zip((0, 120, 170), cells, strict=True):
            draft.line(300 + way * 16 * row, 600 + way * (100 - along), text, 9, bold=row == 0, rotate=turn)
    *text, table = draft.read().paragraphs
    assert ([it.text for it in text], table.text) == (paragraphs, WITHDRAWAL_TEXT.partition("\n")[2])
    x0, y0, x1, y1 = table.table.rows[0].box
    assert x0 < 300 + way * 16 < x1 < x0 + 12
    assert y1 - y0 > 170


@pytest.mark.parametrize("columns", [2, 3])
@pytest.mark.parametrize(("pitch", "bold"), [(19, True), (19, False), (13, True)])
def test_a_table_of_words_needs_no_rules(draft, columns, pitch, bold):
    rows = [
        ("Topic", "Goal", "Status"),
        ("Energy", "Buy only green power", "On track"),
        ("Water", "Reuse all rinse water", "Late"),
        ("Safety", "Train every new starter", "Done"),
        ("Clay", "Visit each quarry", "Done"),
    ]
    for at, row in enumerate(rows):
        for x, text in zip((50, 190, 380)[:columns], row, strict=False):
            draft.line(x, 150 + pitch * at, text, 9, bold=bold and at == 0)
    assert draft.texts() == ["\n".join(" | ".join(row[:columns]) for row in rows)]


def test_lists_side_by_side_are_no_table(draft):
    for x, title in ((50, "Our sites"), (300, "Our products")):
        draft.line(x, 150, title, bold=True)
        draft.lines(
            x, 166, ["Floor tiles and wall tiles", "Bricks for garden walls", "Roof tiles of red clay", "Pipes"]
        )
    assert {paragraph.kind for paragraph in draft.read().paragraphs} == {"text"}


def test_ticks_and_crosses_are_cells(draft):
    draft.figures(50, 150, [("Source", "2023", "2024", "Met"), *EMISSIONS[1:]])
    for y, code in ((166, "4"), (182, "8")):
        draft.page.insert_text((325, y), code, fontname="zadb", fontsize=9)
    assert draft.texts() == ["Source | 2023 | 2024 | Met\nScope 1 | 915 | 885 | ✓\nScope 2 | 13,921 | 13,781 | ✗"]


def test_a_wide_header_over_a_last_column_of_ticks_is_kept(draft):
    draft.figures(50, 150, EMISSIONS)
    draft.line(325, 150, "Assured", 9, bold=True)
    for y in (166, 182):
        draft.page.insert_text((325, y), "4", fontname="zadb", fontsize=9)
    assert draft.texts()[0].startswith("Source | 2023 | 2024 | Assured\n")


def test_a_roomy_table_of_words_may_be_written_a_column_at_a_time(draft):
    columns = [("Topic", "Energy", "Water", "Clay"), ("Goal", "Buy green", "Reuse it", "Visit pits"), ("State", *"ABC")]
    for x, column in zip((50, 190, 380), columns, strict=True):
        draft.lines(x, 150, column, 9, leading=19)
    assert draft.texts() == ["\n".join(map(" | ".join, zip(*columns, strict=True)))]
