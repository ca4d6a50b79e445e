"""MuPDF's text, turned into the page model."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

import pymupdf
from pymupdf import mupdf

from gridx.reading.pdf.characters import decoded
from gridx.reading.pdf.geometry import Frame
from gridx.reading.pdf.glyphs import SMALL_TYPE, Raw, mend_doubtful
from gridx.reading.pdf.legibility import is_picture, without_garbled
from gridx.reading.pdf.page import TEXT_FLAGS, Line, Page, Run, Style
from gridx.reading.pdf.rules import drawn_rules
from gridx.reading.pdf.visibility import Paint, hide_unseen

# Fonts declare wild ascenders, so boxes are rebuilt from the baseline. These and the gaps are shares of the font size.
_ASCENT, _DESCENT, _RAISED = 0.8, 0.2, 0.15
_SPACE, _CHARACTER, _CELL_GAP = 0.26, 0.5, 1.3
_LONGEST_SUPERSCRIPT, _FEW_CHARACTERS = 14, 400
_SIDEWAYS_SHARE = 0.7
_TURNS = {(1, 0): 0, (0, -1): 90, (-1, 0): 180, (0, 1): 270}
_BOLD_FONT = re.compile(r"bold|black|heavy|demi|semib|-bd|-blk|medium|-md", re.IGNORECASE)


def extract_page(source: pymupdf.Page, recognised: pymupdf.TextPage | None = None) -> Page:
    """What a person sees on the page, without the comments that readers have added; or what OCR `recognised` there."""
    drawn, frame = source.get_displaylist(annots=False), Frame(*source.rect.br)
    flags = TEXT_FLAGS | pymupdf.TEXT_COLLECT_VECTORS | pymupdf.TEXT_LAZY_VECTORS
    textpage = recognised or pymupdf.TextPage(drawn.get_textpage(flags))
    raw, shapes = _contents(textpage, frame)
    spans = [span for line in raw for span in line["spans"] if not span["text"].isspace() and not recognised]
    is_sparse = not spans or spans[-1]["order"] + len(spans[-1]["text"]) < _FEW_CHARACTERS
    pictures = list(_pictures(drawn)) if is_sparse or source.get_images() else []
    fills = [it for it in shapes if not it["stroked"] and it["alpha"] == 255]
    hide_unseen(spans, [Paint(it["bbox"], it["order"], it["color"], it["isrect"]) for it in fills] + pictures, drawn)
    for line in raw:
        line["text"] = "".join([span["text"] for span in line["spans"] if span["core"] not in span.get("hidden", ())])
    raw = [line for line in raw if line["text"].strip()]
    frame = frame._replace(turn=_usual_turn(raw))
    mend_doubtful(raw, textpage, frame)
    lines = _without_overprints([_line(cell, line, frame) for line in raw for cell in _cells(line)])
    page = Page(source, frame, without_garbled(lines), list(drawn_rules(shapes, frame)))
    if len(page.lines) < len(lines):
        page.fault = "garbled"
    elif is_sparse and not recognised and is_picture(page, drawn, [it.box for it in pictures], len(shapes)):
        page.fault = "picture"
    return page


def _pictures(drawn: pymupdf.DisplayList) -> Iterator[Paint]:
    """Read apart from the text, since with it PyMuPDF would encode every picture."""
    textpage, order = pymupdf.TextPage(drawn.get_textpage(TEXT_FLAGS | pymupdf.TEXT_PRESERVE_IMAGES)), 0
    for *box, text, _, kind in textpage.extractBLOCKS():
        if kind == mupdf.FZ_STEXT_BLOCK_IMAGE:
            yield Paint(tuple(box), order)
        else:
            order += len(text) - text.count(" ") - text.count("\n")


def _contents(textpage: pymupdf.TextPage, frame: Frame) -> tuple[list[Raw], list[Raw]]:
    """The lines, measured along their own direction, and the shapes. `order` counts the characters printed earlier."""
    lines: list[Raw] = []
    shapes, order = [], 0
    for block in textpage.extractDICT()["blocks"]:
        if block["type"] == mupdf.FZ_STEXT_BLOCK_VECTOR:
            block["order"] = order
            shapes.append(block)
        for line in block.get("lines", ()):
            line["block"], line["position"] = block["number"], len(lines)
            lines += [line] if line["spans"] else []
            for span in line["spans"]:
                span["order"] = order
                order += len(span["text"]) - span["text"].count(" ")
    _size_type3([(line, span) for line in lines for span in line["spans"] if span["font"].startswith("Type3")])
    for line in lines:
        _measure(line, frame)
    return lines, shapes


def _size_type3(spans: list[tuple[Raw, Raw]]) -> None:
    """A Type 3 font can keep its scale to itself, so that only the width of its letters tells its size."""
    fonts = defaultdict(list)
    for line, span in spans:
        x0, y0, x1, y1 = span["bbox"]
        fonts[span["font"], span["size"]].append((span, x1 - x0 if round(line["dir"][0]) else y1 - y0))
    for (_, nominal), found in fonts.items():
        size = sum(width for _, width in found) / sum(len(span["text"]) for span, _ in found) / _CHARACTER
        for span, _ in found if not 0.4 * size < nominal < 2.5 * size else ():
            span["size"], span["is_resized"] = round(2 * size) / 2, True


def _measure(line: Raw, frame: Frame) -> None:
    across, down = line["dir"]
    turn = line["turn"] = _TURNS[round(across), round(down)] if max(abs(across), abs(down)) > 0.99 else None
    frame = frame._replace(turn=turn) if turn else frame
    main = line["spans"][0]
    for span in line["spans"]:
        x0, _, x1, _ = frame.turned(span["bbox"]) if turn else span["bbox"]
        baseline = frame.turned(span["origin"] * 2)[1] if turn else span["origin"][1]
        span["x0"], span["x1"], span["baseline"] = x0, x1, baseline
        core = x0, baseline - 0.6 * span["size"], x1, baseline
        span["core"] = core if turn == 0 else frame.displayed(core) if turn else span["bbox"]
        main = span if span["size"] > main["size"] else main
    line["x0"], line["x1"], line["baseline"], line["size"] = line["spans"][0]["x0"], x1, main["baseline"], main["size"]


def _usual_turn(lines: list[Raw]) -> int:
    lengths: Counter[int] = Counter()
    for line in lines:
        lengths[line["turn"] or 0] += len(line["text"])
    return next((turn for turn, length in lengths.items() if length > _SIDEWAYS_SHARE * lengths.total()), 0)


def _cells(line: Raw) -> list[list[Raw]]:
    """The line's spans, decoded, in the groups that wide gaps separate."""
    cells: list[list[Raw]] = []
    for span in line["spans"]:
        text = span["text"] = decoded(span["text"], span["font"])
        last = cells[-1][-1] if cells else None
        if not text.strip():
            if last and text:
                last["text"] += " "
            continue
        if text[0] == " " or text[-1] == " ":
            space = min(_SPACE * span["size"], (span["x1"] - span["x0"]) / len(text))
            span["x0"] += space * (len(text) - len(text.lstrip()))
            span["x1"] -= space * (len(text) - len(text.rstrip()))
        is_apart = not last or span["x0"] - last["x1"] > _CELL_GAP * min(span["size"], last["size"])
        if not last or (is_apart and line["turn"] is not None):
            cells.append([])
        cells[-1].append(span)
    return cells


def _line(spans: list[Raw], raw: Raw, frame: Frame) -> Line:
    main = max(spans, key=lambda it: it["size"] ** 4 * len(it["text"].strip()) ** 0.5) if spans[1:] else spans[0]
    size, baseline = main["size"], main["baseline"]
    runs = []
    for span in spans:
        is_raised = raw["turn"] is not None and span["baseline"] < baseline - _RAISED * size
        is_mark = is_raised and span["size"] < SMALL_TYPE * size and len(span["text"]) <= _LONGEST_SUPERSCRIPT
        runs.append(Run(span["text"], _style(span["size"], span["flags"], span["font"], span["color"]), is_mark))
    if raw["turn"] is None:
        return Line(runs, frame.turned(raw["bbox"]), raw["block"], turn=None)
    left, right = min([span["x0"] for span in spans]), max([span["x1"] for span in spans])
    box = left, baseline - _ASCENT * size, right, baseline + _DESCENT * size
    if turn := (raw["turn"] - frame.turn) % 360:
        box = frame.turned(frame._replace(turn=raw["turn"]).displayed(box))
    return Line(runs, box, raw["block"], turn)


@lru_cache(maxsize=4096)
def _style(size: float, flags: int, font: str, color: int) -> Style:
    return Style(max(round(size, 1), 0.1), bool(flags & pymupdf.TEXT_FONT_BOLD or _BOLD_FONT.search(font)), font, color)


def _without_overprints(lines: list[Line]) -> list[Line]:
    """Shadows and outlines print the same text twice in about the same place."""
    seen: dict[str, list[Line]] = defaultdict(list)
    kept = []
    for line in lines:
        twins = seen[line.text]
        if not twins or all(abs(it.x0 - line.x0) + abs(it.y0 - line.y0) >= 0.3 * line.size for it in twins[-8:]):
            twins.append(line)
            kept.append(line)
    return kept
