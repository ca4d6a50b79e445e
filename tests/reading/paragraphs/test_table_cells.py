import pytest

STAFF = [("", "Men", "Women", "Men", "Women"), ("Permanent staff", "410", "395", "422", "401")]
TEMPORARY = ("Temporary staff", "12", "", "9", "14")


def table_of(draft):
    (paragraph,) = draft.read().paragraphs
    return paragraph.table


def cells_of(draft):
    return [(row.label, *row.cells) for paragraph in draft.read().paragraphs for row in paragraph.table.rows]


@pytest.mark.parametrize("first", [222, 250, 270], ids=["left", "centred", "right"])
def test_a_header_over_several_columns_applies_to_each(draft, first):
    draft.line(first, 134, "2023", 9, bold=True)
    draft.line(first + 90, 134, "2024", 9, bold=True)
    draft.figures(50, 150, [*STAFF, TEMPORARY])
    table = table_of(draft)
    assert table.columns == ["2023 Men", "2023 Women", "2024 Men", "2024 Women"]
    assert [row.cells for row in table.rows] == [["410", "395", "422", "401"], ["12", "", "9", "14"]]


def test_headers_can_span_unequal_numbers_of_columns(draft):
    draft.line(226, 134, "2023", 9, bold=True)
    draft.line(314, 134, "2024", 9, bold=True)
    draft.figures(50, 150, [("", "Total", "Men", "Women", "Total"), STAFF[1], TEMPORARY])
    assert table_of(draft).columns == ["2023 Total", "2024 Men", "2024 Women", "2024 Total"]


def test_years_in_a_second_header_row_are_kept(draft):
    draft.line(238, 134, "Scope 1", 9, bold=True)
    draft.line(328, 134, "Scope 2", 9, bold=True)
    draft.figures(50, 150, [("in tonnes", "2023", "2024", "2023", "2024"), STAFF[1], TEMPORARY])
    table = table_of(draft)
    assert table.columns == ["Scope 1 2023", "Scope 1 2024", "Scope 2 2023", "Scope 2 2024"]
    assert table.caption == "in tonnes"


def test_a_row_is_named_after_its_sub_header_and_knows_its_line_and_box(draft):
    rows = [("Energy",), ("Diesel", "GJ", "12", "11"), ("Waste",), ("Landfill", "t", "9", "6")]
    draft.figures(50, 150, [("Indicator", "Unit", "2023", "2024"), *rows])
    (paragraph,) = draft.read().paragraphs
    assert paragraph.table.columns == ["Unit", "2023", "2024"]
    assert cells_of(draft) == [("Energy > Diesel", "GJ", "12", "11"), ("Waste > Landfill", "t", "9", "6")]
    landfill = paragraph.table.rows[1]
    assert paragraph.text.split("\n")[landfill.line] == "Landfill | t | 9 | 6"
    assert landfill.box == pytest.approx((50, 207, 335, 216), abs=1)


def test_an_indented_row_is_named_after_the_row_above_it(draft):
    draft.figures(50, 150, [("", "2023", "2024"), ("Fatalities", "2", "1"), ("", "0", "1"), ("Injuries", "9", "7")])
    draft.line(60, 182, "Contractors", 9)
    assert [row[0] for row in cells_of(draft)] == ["Fatalities", "Fatalities > Contractors", "Injuries"]


def test_footnote_marks_are_no_part_of_a_figure_or_a_year(draft):
    draft.figures(50, 150, [("Source", "2023", "2024*"), ("Natural gas", "915*", "885"), ("Diesel oil", "30", "31")])
    draft.raised(290, 166, "2")
    assert table_of(draft).columns == ["2023", "2024"]
    assert cells_of(draft)[0] == ("Natural gas", "915", "885")


def test_a_sign_stays_with_its_figure(draft):
    draft.figures(50, 150, [("Source", "2024", "Change"), ("Natural gas", "885", "- 3.3 %"), ("Oil", "31", "+ 2.0 %")])
    assert cells_of(draft) == [("Natural gas", "885", "- 3.3 %"), ("Oil", "31", "+ 2.0 %")]


def test_a_label_that_is_merged_down_names_each_of_its_rows(draft):
    rows = [("", "Gas", "90", "85"), ("Scope 1", "Diesel", "12", "11"), ("", "Petrol", "8", "7")]
    draft.figures(50, 150, [("Scope", "Source", "2023", "2024"), *rows, ("Scope 2", "Power", "40", "38")])
    for y in (139, 155, 171, 187, 203, 219):
        draft.rule(200 if y in (171, 187) else 50, 340, y)
    assert [row[:2] for row in cells_of(draft)] == [*(("Scope 1", row[1]) for row in rows), ("Scope 2", "Power")]


@pytest.mark.parametrize("rules", ["between-rows", "between-groups"])
@pytest.mark.parametrize("setting", [0, 0.5, 1], ids=["top", "middle", "bottom"])
@pytest.mark.parametrize("ending", [[], ["disposal"]], ids=["one-line", "two-lines"])
def test_a_merged_label_is_whole_in_the_first_row_that_it_spans(draft, rules, setting, ending):
    routes = ["Recycled", "Reused", "Composted", "Incinerated", "Landfilled", "Stored", "Exported"]
    draft.line(50, 150, "Waste", 9, bold=True)
    draft.figures(130, 150, [("Route", "2023", "2024"), *((route, "90", "85") for route in routes)])
    labels, starts = [], []
    for name, first, count in (("Diverted from", 0, 3), ("Directed to", 3, 4)):
        lines = [name, *ending]
        draft.lines(50, 166 + 16 * first + setting * (16 * (count - 1) - 10.5 * len(ending)), lines, 9, 10.5)
        labels += [" ".join(lines)] * count
        starts += [" ".join(lines), *[""] * (count - 1)]
    for edge in range(-1, 8):
        if (is_outer := edge in (-1, 0, 3, 7)) or rules == "between-rows":
            draft.rule(46 if is_outer else 126, 380, 155 + 16 * edge)
    assert cells_of(draft) == [(label, route, "90", "85") for label, route in zip(labels, routes, strict=True)]
    assert [line.partition("|")[0].strip() for line in draft.texts()[0].split("\n")[1:]] == starts


def test_labels_over_a_bare_total_are_no_merged_cell(draft):
    rows = [("Sale of goods", "106", "118"), ("Services", "11", "10"), ("", "117", "128")]
    draft.line(50, 130, "Revenue by kind of business", bold=True)
    for at, (label, *values) in enumerate([("", "2023", "2024"), *rows]):
        draft.figures(50, 150 + 13 * at, [("",), (label, *values)])
    for y in (170, 209):
        draft.rule(46, 295, y)
    for y in (183, 196):
        draft.rule(200, 295, y)
    assert cells_of(draft) == rows


def test_column_headers_are_found_above_sub_headers(draft):
    rows = [("Climate action",), ("Greenhouse gases",), ("Scope 1", "915", "885"), ("Scope 2", "210", "190")]
    draft.figures(50, 150, [("Indicator", "FY 2023", "FY 2024"), *rows])
    assert table_of(draft).columns == ["FY 2023", "FY 2024"]


def test_age_groups_name_rows_and_columns(draft):
    rows = [("< 30", "203", "190"), ("30 - 50", "431", "449"), ("> 50", "193", "156")]
    draft.figures(50, 150, [("Staff by age group", "2023", "2024"), *rows])
    assert cells_of(draft) == rows
    draft.new_page().figures(50, 400, [("Staff", "<30", "30-50", ">50"), ("Managers", "1", "9", "4"), TEMPORARY[:4]])
    assert draft.read().paragraphs[-1].table.columns == ["<30", "30-50", ">50"]


def test_a_unit_that_is_given_only_where_it_changes_stays_in_its_row(draft):
    rows = [("Gas", "GJ", "90", "85"), ("Oil", "", "12", "11"), ("Water", "ML", "8", "7"), ("Rain", "", "4", "3")]
    draft.figures(50, 150, [("Source", "Unit", "2023", "2024"), *rows])
    for y in (139, 155, 171, 187, 203, 219):
        draft.rule(50, 200, y)
        draft.rule(50 if y in (139, 155, 219) else 260, 340, y)
    assert cells_of(draft) == rows


@pytest.mark.parametrize(("turn", "y", "step"), [(90, 138, 10), (270, 92, -10)])
def test_headers_that_run_sideways_name_their_columns(draft, turn, y, step):
    draft.figures(50, 150, [("Activity", "EUR", "%"), ("Making tiles", "410", "39"), ("Making bricks", "120", "11")])
    draft.line(240, y, "Turnover", 9, rotate=turn)
    draft.line(285 - step / 2, y, "Share of", 9, rotate=turn)
    draft.line(285 + step / 2, y, "turnover", 9, rotate=turn)
    assert table_of(draft).columns == ["Turnover EUR", "Share of turnover %"]


def test_a_column_of_icons_keeps_its_header_to_itself(draft):
    draft.figures(50, 150, [("Source", "2023", "SDGs", "2024"), ("Gas", "90", "", "85"), ("Oil", "12", "", "11")])
    assert table_of(draft).columns == ["2023", "SDGs", "2024"]
    assert cells_of(draft) == [("Gas", "90", "", "85"), ("Oil", "12", "", "11")]


def test_a_single_row_of_figures_needs_no_exact_alignment_with_its_years(draft):
    draft.figures(50, 150, [("", "2023", "2024")])
    draft.line(50, 166, "Unused tax losses", 9)
    for x, figure in ((236, "699"), (281, "563")):
        draft.line(x, 166, figure, 9)
    assert (table_of(draft).columns, cells_of(draft)) == (["2023", "2024"], [("Unused tax losses", "699", "563")])


def test_an_age_group_in_an_icon_names_the_figures_beside_it(draft):
    draft.line(50, 130, "Staff by age group", bold=True)
    draft.figures(50, 150, [("", "2023", "2024"), ("", "203", "190"), ("",), ("", "431", "449")], label_width=40)
    for y, group in ((172, "< 30"), (204, "> 50")):
        draft.line(50, y, group, 9)
    assert cells_of(draft) == [("< 30", "203", "190"), ("> 50", "431", "449")]
