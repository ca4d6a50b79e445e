import shutil

import pymupdf
import pytest

import gridx
from gridx.analysis.highlight import write_highlighted
from gridx.records import Span
from gridx.taxonomy.catalog import load_catalog


def test_each_labelled_paragraph_gets_a_highlight(sample_store, run, tmp_path):
    assert run("highlight", "sample.pdf", "--out", tmp_path / "a.pdf", "--store", sample_store.path).exit_code == 0
    with pymupdf.open(tmp_path / "a.pdf") as document:
        marks = [mark.type[1] for page in document for mark in page.annots()]
    assert marks == ["Highlight"] * len({row["position"] for row in sample_store.rows()})


def test_the_highlight_covers_the_words_and_its_note_names_the_label(store, sheet, tmp_path):
    store.import_review(sheet({"verdict": "add", "gri": "303-3", "sdg": "6.4", "note": "checked"}))
    store.highlight("sample.pdf", tmp_path / "a.pdf", verdict="accepted")
    with pymupdf.open(tmp_path / "a.pdf") as document:
        page = document[3]
        [mark] = page.annots()
        lines = [pymupdf.Quad(mark.vertices[start : start + 4]).rect for start in range(0, len(mark.vertices), 4)]
        assert any(line.intersects(page.search_for("fell by 6%")[0]) for line in lines)
        assert not any(line.intersects(page.search_for("412,000")[0]) for line in lines)
        assert "GRI 303-3 (2018) Water withdrawal\nSDG 6.4" in mark.info["content"]
        assert "accepted by person; checked" in mark.info["content"]


@pytest.mark.parametrize("has_text", [True, False])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_colour_lands_on_the_displayed_box(sample_store, tmp_path, rotation, has_text):
    with pymupdf.open() as document:
        page = document.new_page(width=300, height=200)
        if has_text:
            page.insert_text((40, 60), "Direct emissions fell")
        page.set_rotation(rotation)
        box = pymupdf.Rect(38, 48, 145, 65) * page.rotation_matrix
        document.save(tmp_path / "turned.pdf")
    labelled = next(p for p in sample_store._snapshot().paragraphs() if p.annotations)
    paragraph = labelled.model_copy(update={"spans": [Span(pdf_page=1, box=tuple(box))]})

    write_highlighted(tmp_path / "turned.pdf", [paragraph], load_catalog(), tmp_path / "a.pdf")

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
    assert store.highlight("sample.pdf", tmp_path / "a.pdf", pdf=sample_pdf) > 10


def test_another_file_is_refused(sample_store, sample_pdf, tmp_path):
    (tmp_path / "edited.pdf").write_bytes(sample_pdf.read_bytes() + b"\n")
    with pytest.raises(gridx.GridxError, match="contents differ"):
        sample_store.highlight("sample.pdf", tmp_path / "a.pdf", pdf=tmp_path / "edited.pdf")


def test_the_original_is_never_overwritten(sample_store, sample_pdf, tmp_path):
    copy = shutil.copy(sample_pdf, tmp_path / "copy.pdf")
    with pytest.raises(gridx.GridxError, match="never overwrites"):
        sample_store.highlight("sample.pdf", copy, pdf=copy)
    assert copy.read_bytes() == sample_pdf.read_bytes()
