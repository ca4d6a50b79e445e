import pymupdf
import pytest

from tests.reading.drafts import ENERGY, SAFETY, WATER, wrapped

BOX = (45, 235, 300, 320)
BLUE, WHITE = (0.1, 0.2, 0.6), (1, 1, 1)


def leftover(draft, **options):
    for at, text in enumerate(wrapped(SAFETY)):
        draft.line(50, 250 + 13 * at, text, **options)


def picture(draft, box, shade):
    pixmap = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 8, 8))
    pixmap.clear_with(shade)
    draft.page.insert_image(box, pixmap=pixmap, keep_proportion=False)


@pytest.fixture
def report(draft):
    draft.paragraph(50, 100, ENERGY)
    return draft


@pytest.mark.parametrize(
    "options",
    [{"render_mode": 3}, {"fill_opacity": 0}, {"fill_opacity": 0.01}, {"color": WHITE}, {"color": (0.99,) * 3}],
)
def test_text_that_leaves_no_mark_is_not_read(report, options):
    leftover(report, **options)
    assert report.texts() == [ENERGY]


@pytest.mark.parametrize(("colour", "texts"), [(BLUE, [ENERGY]), (WHITE, [ENERGY, SAFETY])])
@pytest.mark.parametrize("radius", [None, 0.05])
def test_text_on_a_panel_is_read_unless_it_has_the_panels_colour(report, colour, texts, radius):
    report.page.draw_rect(BOX, fill=BLUE, color=None, radius=radius)
    leftover(report, color=colour)
    assert report.texts() == texts


def test_white_text_on_a_picture_is_read(report):
    picture(report, BOX, 40)
    leftover(report, color=WHITE)
    assert report.texts() == [ENERGY, SAFETY]


@pytest.mark.parametrize("cover", ["white", "blue", "picture"])
@pytest.mark.parametrize("offset", [None, 0, 4])
def test_covered_text_gives_way_to_what_is_printed_on_top(report, cover, offset):
    leftover(report)
    if cover == "picture":
        picture(report, BOX, 240)
    else:
        report.page.draw_rect(BOX, fill=WHITE if cover == "white" else BLUE, color=None)
    if offset is not None:
        report.paragraph(50, 250 + offset, WATER)
    assert report.texts() == [ENERGY] + [WATER] * (offset is not None)


def test_a_figure_that_is_blanked_out_and_typed_again_is_read_as_corrected(draft):
    start = 50 + pymupdf.get_text_length("Emissions from the kilns fell to ", fontsize=10)
    draft.line(50, 150, "Emissions from the kilns fell to 31,900 tonnes in 2024.")
    draft.page.draw_rect((start - 0.5, 140, start + 31, 153), fill=WHITE, color=None)
    draft.line(start, 150, "18,240")
    assert draft.texts() == ["Emissions from the kilns fell to 18,240 tonnes in 2024."]


def test_text_under_a_transparent_box_is_read(report):
    leftover(report)
    report.page.draw_rect(BOX, fill=(1, 1, 0), color=None, fill_opacity=0.4)
    assert report.texts() == [ENERGY, SAFETY]


@pytest.mark.parametrize("has_background", [False, True])
def test_an_ocr_layer_over_real_text_is_not_read(draft, has_background):
    if has_background:
        picture(draft, draft.page.rect, 245)
    draft.paragraph(50, 100, ENERGY)
    for at, text in enumerate(wrapped(ENERGY.replace("l", "1"))):
        draft.line(51, 101 + 13 * at, text, size=9.6, render_mode=3)
    assert draft.texts() == [ENERGY]


@pytest.mark.parametrize("is_under", [False, True])
def test_the_ocr_layer_of_a_scan_is_read(draft, is_under):
    if is_under:
        leftover(draft)
    picture(draft, draft.page.rect, 245)
    if not is_under:
        leftover(draft, render_mode=3)
    assert draft.texts() == [SAFETY]


def test_a_readers_comment_is_not_the_reports_text(report):
    report.page.add_freetext_annot(BOX, "This figure looks too low to me, so ask the company about it.")
    assert report.texts() == [ENERGY]
