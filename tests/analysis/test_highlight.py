import shutil

import pymupdf
import pytest

import gridx
from gridx.analysis.highlight import highlights_of
from gridx.reading.pdf.highlights import Highlight, write_highlights
from gridx.records import Annotation
from gridx.spreadsheets.writer import write_rows
from gridx.taxonomy.catalog import load_catalog


def marks_in(path):
    """Each highlight's subject, note, and the words under it."""
    with pymupdf.open(path) as document:
        return [
            (mark.info["subject"], mark.info["content"], " ".join(words_under(mark, page)))
            for page in document
            for mark in page.annots()
        ]


def words_under(mark, page):
    lines = [pymupdf.Quad(mark.vertices[start : start + 4]).rect for start in range(0, len(mark.vertices), 4)]
    for left, top, right, bottom, word, *_ in page.get_text("words"):
        if any(pymupdf.Point((left + right) / 2, (top + bottom) / 2) in line for line in lines):
            yield word


def label(gri, **fields):
    codes = {"gri_standard": gri[:3], "gri": gri, "gri_edition": "2016", "sdg": None, "sdg_target": None}
    return Annotation(**codes, score=1, link="none", origin="alternative", **fields)


def test_only_what_discloses_is_marked_unless_a_role_is_asked_for(sample_store, run, tmp_path):
    def roles(*options):
        run("highlight", "sample.pdf", "--out", tmp_path / "a.pdf", "--store", sample_store.path, *options)
        notes = "\n".join(note for _, note, _ in marks_in(tmp_path / "a.pdf"))
        return {role for role in ("discloses", "discusses") if f"\n{role};" in notes}

    assert roles() == {"discloses"}
    assert roles("--role", "discusses") == {"discusses"}
    assert roles("--role", "discusses", "--role", "discloses") == {"discloses", "discusses"}


def test_labels_without_a_role_are_all_marked(store, sample_pdf, tmp_path):
    store.relabel(method="paper")
    assert store.highlight("sample.pdf", tmp_path / "a.pdf") == len({row["position"] for row in store.rows()}) > 0


def test_the_highlight_covers_the_words_and_its_note_names_the_label(store, tmp_path):
    paragraph = next(it for it in store.show("sample.pdf") if "fell by 6%" in it.text)
    review = paragraph.model_dump(include={"report", "pdf_page", "text"})
    write_rows([review | {"verdict": "add", "gri": "303-3", "sdg": "6.4", "note": "checked"}], tmp_path / "r.csv")
    store.import_review(tmp_path / "r.csv")
    store.highlight("sample.pdf", tmp_path / "a.pdf", verdict="accepted")
    [(subject, note, words)] = marks_in(tmp_path / "a.pdf")
    assert (subject, words) == ("GRI 303-3", paragraph.text + "1")  # With its footnote mark.
    assert "GRI 303-3 (2018) Water withdrawal\nSDG 6.4" in note
    assert "accepted by person; checked" in note


def test_a_table_is_marked_down_to_the_row(sample_store):
    table = next(it for it in sample_store.show("sample.pdf") if it.table)
    first, second, *_ = table.table.rows
    table.annotations = [
        label("305-1", lines=[first.line], verdict="accepted", rationale="It gives Scope 1."),
        label("305-2", lines=[first.line, second.line]),
        label("302-1"),
    ]
    marks = list(highlights_of(table, load_catalog()))
    assert [(mark.subject, mark.boxes) for mark in marks] == [
        ("GRI 305-1, GRI 305-2", [first.box]),
        ("GRI 305-2", [second.box]),
        ("GRI 302-1", [span.box for span in table.spans]),
    ]
    assert marks[0].colour != marks[1].colour
    assert "It gives Scope 1." in marks[0].note


@pytest.mark.parametrize("has_text", [True, False])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_colour_lands_on_the_displayed_box(tmp_path, rotation, has_text):
    with pymupdf.open() as document:
        page = document.new_page(width=300, height=200)
        if has_text:
            page.insert_text((40, 60), "Direct emissions fell")
        page.set_rotation(rotation)
        box = pymupdf.Rect(38, 48, 145, 65) * page.rotation_matrix
        document.save(tmp_path / "turned.pdf")

    write_highlights(tmp_path / "turned.pdf", [Highlight(1, [tuple(box)], (1, 1, 0.5), "", "")], tmp_path / "a.pdf")

    with pymupdf.open(tmp_path / "a.pdf") as document:
        picture = document[0].get_pixmap()
    pixels = ((x, y, picture.pixel(x, y)) for x in range(0, picture.w, 3) for y in range(0, picture.h, 3))
    yellow = [(x, y) for x, y, (red, _, blue) in pixels if red - blue > 50]
    assert len(yellow) > 50
    assert all(box.x0 - 6 < x < box.x1 + 6 and box.y0 - 6 < y < box.y1 + 6 for x, y in yellow)


def test_a_moved_report_is_found_with_pdf(store, sample_pdf, tmp_path):
    report_id = store._snapshot().report("sample.pdf").report_id
    store._db.update_reports({report_id: {"path": str(tmp_path / "gone.pdf")}})
    with pytest.raises(gridx.GridxError, match="--pdf"):
        store.highlight("sample.pdf", tmp_path / "a.pdf")
    assert store.highlight("sample.pdf", tmp_path / "a.pdf", pdf=sample_pdf) > 5


def test_another_file_is_refused(sample_store, sample_pdf, tmp_path):
    (tmp_path / "edited.pdf").write_bytes(sample_pdf.read_bytes() + b"\n")
    with pytest.raises(gridx.GridxError, match="contents differ"):
        sample_store.highlight("sample.pdf", tmp_path / "a.pdf", pdf=tmp_path / "edited.pdf")


def test_the_original_is_never_overwritten(sample_store, sample_pdf, tmp_path):
    copy = shutil.copy(sample_pdf, tmp_path / "copy.pdf")
    with pytest.raises(gridx.GridxError, match="never overwrites"):
        sample_store.highlight("sample.pdf", copy, pdf=copy)
    assert copy.read_bytes() == sample_pdf.read_bytes()
