import os
import shutil
import zlib

import pymupdf
import pytest

from gridx.errors import GridxError, UnreadableReportError
from gridx.reading.document import read_document
from gridx.reading.limits import MAX_BYTES, MAX_PAGES
from tests.reading.drafts import ENERGY, SAFETY, WATER, Draft

needs_tesseract = pytest.mark.skipif(
    not shutil.which("tesseract") and not os.environ.get("CI"), reason="Tesseract is not installed"
)


def status_of(path):
    with pytest.raises(UnreadableReportError) as raised:
        read_document(path)
    assert path.name in str(raised.value)
    assert "\n" not in str(raised.value)
    return raised.value.status


def add_scan(draft, *texts, rotation=0):
    """Fill the current page with a picture of the texts."""
    original = Draft(None).new_page(*draft.page.rect.br)
    below = 60
    for text in texts:
        below = original.paragraph(30, below, text)
    picture = original.page.get_pixmap(dpi=200, colorspace="gray")
    draft.page.insert_image(draft.page.rect, pixmap=picture, rotate=rotation)
    draft.page.set_rotation(rotation)


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (b"", "empty"),
        (b"<!DOCTYPE html><html><body>404 Not Found</body></html>", "not-pdf"),
        (b"PK\x03\x04 a zip file", "not-pdf"),
        (b"%PDF-1.7\n" + bytes(range(256)) * 8, "damaged"),
    ],
)
def test_a_file_that_is_no_pdf_has_its_status(tmp_path, content, status, capfd):
    path = tmp_path / "report.pdf"
    path.write_bytes(content)
    assert status_of(path) == status
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize("share", [0.3, 0.6, 0.9])
def test_a_download_that_was_cut_short_is_damaged(draft, share, capfd):
    for _ in range(10):
        draft.paragraph(50, 300, ENERGY)
        draft.new_page()
    content = draft.save().read_bytes()
    draft.path.write_bytes(content[: int(share * len(content))])
    assert status_of(draft.path) == "damaged"
    assert capfd.readouterr().out == ""


def test_a_whole_file_with_a_broken_index_is_read_with_a_warning(draft, caplog):
    draft.paragraph(50, 300, ENERGY)
    draft.path.write_bytes(draft.save().read_bytes().replace(b"startxref", b"startxxxx"))
    assert [paragraph.text for paragraph in read_document(draft.path).paragraphs] == [ENERGY]
    assert "was repaired" in caplog.text


def test_a_corrupt_page_is_not_lost_in_silence(draft, caplog):
    draft.paragraph(50, 300, ENERGY)
    draft.new_page().line(50, 300, WATER)
    stream = draft.page.get_contents()[0]
    draft.pdf.update_stream(stream, b"not deflated", compress=False)
    draft.pdf.xref_set_key(stream, "Filter", "/FlateDecode")
    assert draft.texts() == [ENERGY]
    assert "report.pdf: The content cannot be decoded on PDF page 2. Download" in caplog.text


def test_a_file_that_needs_a_password_is_encrypted(draft):
    draft.paragraph(50, 300, ENERGY)
    assert status_of(draft.save(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret")) == "encrypted"


def test_a_file_that_only_restricts_editing_is_read(draft):
    draft.paragraph(50, 300, ENERGY)
    path = draft.save(encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="secret", permissions=0)
    assert read_document(path).paragraphs[0].text == ENERGY


def test_blank_pages_are_empty(draft):
    assert status_of(draft.save()) == "empty"


def test_a_huge_file_is_too_large(draft):
    os.truncate(draft.save(), MAX_BYTES + 1)
    assert status_of(draft.path) == "too-large"


def test_a_file_of_too_many_pages_is_too_large(draft):
    tree = int(draft.pdf.xref_get_key(draft.page.xref, "Parent")[1].split()[0])
    kids = [draft.pdf.get_new_xref() for _ in range(MAX_PAGES + 1)]
    for kid in kids:
        draft.pdf.update_object(kid, f"<</Type/Page/Parent {tree} 0 R/MediaBox[0 0 595 842]>>")
    draft.pdf.xref_set_key(tree, "Kids", "[" + " ".join(f"{kid} 0 R" for kid in kids) + "]")
    draft.pdf.xref_set_key(tree, "Count", str(MAX_PAGES + 1))
    assert status_of(draft.save()) == "too-large"


def test_a_scan_is_image_only(draft):
    add_scan(draft, ENERGY)
    assert status_of(draft.save()) == "image-only"


def test_scanned_and_garbled_pages_are_reported_and_may_hide_the_index(draft, caplog):
    draft.paragraph(50, 300, ENERGY)
    add_scan(draft.new_page(300, 250), WATER)
    garbled = "".join(chr(ord(c) - 29) if c.islower() else " " for c in f"{WATER} {SAFETY} {ENERGY}")
    draft.new_page().paragraph(50, 300, garbled)
    draft.new_page()
    document = draft.read()
    assert [paragraph.text for paragraph in document.paragraphs] == [ENERGY]
    assert (document.unreadable_pages, document.index_status) == ([2, 3], "unreadable")
    assert "picture, if there is any, on PDF page 2. Read it with --ocr" in caplog.text
    assert "garbles some or all of the text on PDF page 3" in caplog.text


@needs_tesseract
@pytest.mark.parametrize("rotation", [0, 90])
def test_ocr_reads_a_scanned_page(draft, rotation):
    draft.paragraph(50, 300, SAFETY)
    add_scan(draft.new_page(300, 300), ENERGY, WATER, rotation=rotation)
    document = draft.read(ocr=True)
    assert [(p.pdf_page, p.text) for p in document.paragraphs] == [(1, SAFETY), (2, ENERGY), (2, WATER)]
    assert (document.unreadable_pages, document.index_status) == ([], "not-found")


@needs_tesseract
def test_ocr_reads_the_columns_and_page_numbers_of_a_rasterised_report(sample_pdf, tmp_path):
    scan = Draft(tmp_path / "scan.pdf")
    with pymupdf.open(sample_pdf) as original:
        for page in original.pages(5, 7):
            scan.new_page().page.insert_image(page.rect, pixmap=page.get_pixmap(dpi=200, colorspace="gray"))
    found = {(paragraph.printed_page, paragraph.text) for paragraph in scan.read(ocr=True).paragraphs}
    printed = [p for p in read_document(sample_pdf).paragraphs if p.pdf_page in (6, 7) and p.kind == "text"]
    assert len(printed) == 6
    assert {(paragraph.printed_page, paragraph.text) for paragraph in printed} <= found


def test_ocr_without_tesseract_gives_the_install_command(draft, monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    add_scan(draft, ENERGY)
    with pytest.raises(GridxError, match="apt install tesseract-ocr"):
        draft.read(ocr=True)


@pytest.mark.parametrize("stamp", ["Approved by the board on 12 March 2025", "Assurance statement"])
@pytest.mark.parametrize("texts", [[ENERGY], [ENERGY, WATER, SAFETY]])
def test_a_scan_with_one_line_of_real_text_is_named(draft, stamp, texts):
    draft.paragraph(50, 300, ENERGY)
    add_scan(draft.new_page(), *texts)
    draft.line(50, 600, stamp)
    assert draft.read().unreadable_pages == [2]


def test_a_title_on_a_plain_picture_is_no_scan(draft):
    draft.paragraph(50, 300, ENERGY)
    add_scan(draft.new_page())
    draft.line(50, 600, "Our people", 30)
    assert draft.read().unreadable_pages == []


@pytest.mark.parametrize("fault", ["cut", "filter", "noise", "missing"])
def test_a_page_that_fails_to_decode_is_named(draft, fault):
    draft.paragraph(50, 300, ENERGY)
    draft.new_page().content(f"BT /helv 10 Tf 50 700 Td ({WATER}) Tj ET")
    stream = draft.page.get_contents()[0]
    packed = zlib.compress(draft.pdf.xref_stream(stream))
    damaged = {"cut": packed[: len(packed) // 2], "noise": packed[:2] + packed[:1:-1]}.get(fault, packed)
    draft.pdf.update_stream(stream, damaged, compress=False)
    draft.pdf.xref_set_key(stream, "Filter", "/UnheardOfDecode" if fault == "filter" else "/FlateDecode")
    if fault == "missing":
        draft.pdf.update_object(stream, "null")
    draft.new_page()
    assert draft.read().unreadable_pages == [2]


@pytest.mark.parametrize("is_marked", [True, False])
def test_a_portfolio_is_refused_with_the_names_of_its_files(draft, sample_pdf, is_marked):
    draft.line(50, 300, "To see the files in this package, open it in a viewer that can show them.")
    draft.pdf.embfile_add("esg-2024.pdf", sample_pdf.read_bytes())
    if is_marked:
        draft.pdf.xref_set_key(draft.pdf.pdf_catalog(), "Collection", "<</Type/Collection>>")
    with pytest.raises(UnreadableReportError, match=r"portfolio, which only wraps esg-2024\.pdf\. Open it"):
        draft.read()


@pytest.mark.parametrize("labels", ["<</Nums[1<</S/D>>]>>", "<</Nums[0<</S/D/St(x)>>]>>", "<</Nums[0 null 1]>>"])
def test_faulty_page_labels_do_not_fail_the_file(draft, labels):
    draft.paragraph(50, 300, ENERGY)
    draft.new_page()
    draft.pdf.xref_set_key(draft.pdf.pdf_catalog(), "PageLabels", labels)
    assert draft.texts() == [ENERGY]
