"""MuPDF's text, turned into the page model."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

import pymupdf
from pymupdf import mupdf

from gridx.reading.pdf.characters import decoded
from gridx.reading.pdf.glyphs import Raw, is_doubtful, mend, overlapping
from gridx.reading.pdf.legibility import is_picture, without_garbled
from gridx.reading.pdf.page import Frame, Line, Link, Page, Run, Style, Word
from gridx.reading.pdf.rules import drawn_rules
from gridx.reading.pdf.visibility import Paint, hide_unseen

TEXT_FLAGS = pymupdf.TEXT_CLIP | pymupdf.TEXT_PRESERVE_LIGATURES
_WITH_SHAPES = pymupdf.TEXT_COLLECT_VECTORS | pymupdf.TEXT_LAZY_VECTORS

# Fonts declare wild ascenders, so boxes are rebuilt from the baseline. These and the gaps are shares of the font size.
_ASCENT, _DESCENT = 0.8, 0.2
_SPACE, _CHARACTER = 0.26, 0.5
_CELL_GAP = 1.3
_RAISED = 0.15
_SUPERSCRIPT_SIZE = 0.87
_LONGEST_SUPERSCRIPT = 14
_SIDEWAYS_SHARE = 0.7
_FEW_CHARACTERS, _FEW_LINES = 400, 12
_TURNS = {(1, 0): 0, (0, -1): 90, (-1, 0): 180, (0, 1): 270}
_BOLD_FONT = re.compile(r"bold|black|heavy|demi|semib|-bd|-blk|medium|-md", re.IGNORECASE)


class PageSource:
    def __init__(self, page: pymupdf.Page) -> None:
        self.page = page

    def links(self) -> list[Link]:
        return [_link(link) for link in self.page.get_links()]

    def words(self) -> list[Word]:
        words = _textpage(self.page.get_displaylist(annots=False), TEXT_FLAGS).extractWORDS()
        return [Word(x0, y0, x1, y1, decoded(text, "")) for x0, y0, x1, y1, text, *_ in words]


def extract_page(source: pymupdf.Page) -> Page:
    """What a person sees on the page, without the comments that readers have added."""
    drawn = source.get_displaylist(annots=False)
    textpage = _textpage(drawn, TEXT_FLAGS | _WITH_SHAPES)
    lines, shapes = _contents(textpage, Frame(*source.rect.br))
    spans = [span for line in lines for span in line["spans"] if not span["text"].isspace()]
    is_sparse = not spans or spans[-1]["order"] + len(spans[-1]["text"]) < _FEW_CHARACTERS
    pictures = _pictures(drawn) if is_sparse or source.get_images() else []
    fills = [it for it in shapes if not it["stroked"] and it["alpha"] == 255]
    hide_unseen(spans, [Paint(it["bbox"], it["order"], it["color"], it["isrect"]) for it in fills] + pictures, drawn)
    page = _page(source, textpage, lines, shapes)
    if is_sparse and not page.fault and is_picture(page, drawn, [it.box for it in pictures], len(shapes)):
        page.fault = "picture"
    return page


def recognised_page(source: pymupdf.Page, textpage: pymupdf.TextPage) -> Page:
    """The page with the text that OCR put in `textpage`."""
    return _page(source, textpage, *_contents(textpage, Frame(*source.rect.br)))


def _textpage(drawn: pymupdf.DisplayList, flags: int) -> pymupdf.TextPage:
    return pymupdf.TextPage(drawn.get_textpage(flags))


def _pictures(drawn: pymupdf.DisplayList) -> list[Paint]:
    """Read apart from the text, since with it PyMuPDF would encode every picture."""
    pictures, order = [], 0
    for *box, text, _, kind in _textpage(drawn, TEXT_FLAGS | pymupdf.TEXT_PRESERVE_IMAGES).extractBLOCKS():
        if kind == mupdf.FZ_STEXT_BLOCK_IMAGE:
            pictures.append(Paint(tuple(box), order))
        else:
            order += len(text) - text.count(" ") - text.count("\n")
    return pictures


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
            lines.append(line)
            for span in line["spans"]:
                span["order"] = order
                order += len(span["text"]) - span["text"].count(" ")
    lines = [line for line in lines if line["spans"]]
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


def _page(source: pymupdf.Page, textpage: pymupdf.TextPage, raw: list[Raw], shapes: list[Raw]) -> Page:
    for line in raw:
        line["text"] = "".join([span["text"] for span in line["spans"] if span["core"] not in span.get("hidden", ())])
    raw = [line for line in raw if line["text"].strip()]
    frame = Frame(source.rect.width, source.rect.height, _usual_turn(raw))
    _mend_doubtful(raw, textpage, frame)
    lines = _without_overprints([line for it in raw for line in _lines(it, frame)])
    legible = without_garbled(lines)
    page = Page(source.number + 1, frame, legible, list(drawn_rules(shapes, frame)), PageSource(source))
    page.fault = "garbled" if len(legible) < len(lines) else None
    return page


def _mend_doubtful(lines: list[Raw], textpage: pymupdf.TextPage, frame: Frame) -> None:
    pairs = list(overlapping(lines))
    doubtful = {line["position"]: line for pair in pairs for line in pair} | {
        line["position"]: line
        for line in lines
        if is_doubtful(line["text"]) or any("hidden" in span or "is_resized" in span for span in line["spans"])
    }
    _add_characters(list(doubtful.values()), textpage)
    mend(list(doubtful.values()), pairs, frame)


def _add_characters(lines: list[Raw], textpage: pymupdf.TextPage) -> None:
    """PyMuPDF spells out all that lies within the page's box, so that is narrowed to each line, if they are few."""
    box, whole = textpage.this.m_internal.mediabox, tuple(textpage.rect)
    areas = [(x0 - 1, y0 - 1, x1 + 1, y1 + 1) for x0, y0, x1, y1 in (line["bbox"] for line in lines)]
    missing = [span for line in lines for span in line["spans"]]
    for area in [*areas, whole] if len(areas) < _FEW_LINES else [whole]:
        if missing:
            box.x0, box.y0, box.x1, box.y1 = area
            spelled = (line for block in textpage.extractRAWDICT()["blocks"] for line in block.get("lines", ()))
            spans = (span for line in spelled for span in line["spans"])
            found = {(it["origin"], it["bbox"], len(it["chars"])): it["chars"] for it in spans}
            for span in missing:
                span["chars"] = found.get((span["origin"], span["bbox"], len(span["text"])), [])
            missing = [span for span in missing if not span["chars"]]


def _usual_turn(lines: list[Raw]) -> int:
    lengths: Counter[int] = Counter()
    for line in lines:
        lengths[line["turn"] or 0] += len(line["text"])
    return next((turn for turn, length in lengths.items() if length > _SIDEWAYS_SHARE * lengths.total()), 0)


def _lines(raw: Raw, frame: Frame) -> Iterator[Line]:
    """The line's cells, which wide gaps separate."""
    cells: list[list[Raw]] = []
    for span in raw["spans"]:
        text = span["text"] = decoded(span["text"], span["font"])
        if not text.strip():
            if cells and text:
                cells[-1][-1]["text"] += " "
            continue
        if text[0] == " " or text[-1] == " ":
            space = min(_SPACE * span["size"], (span["x1"] - span["x0"]) / len(text))
            span["x0"] += space * (len(text) - len(text.lstrip()))
            span["x1"] -= space * (len(text) - len(text.rstrip()))
        last = cells[-1][-1] if cells else None
        if not last or (
            raw["turn"] is not None and span["x0"] - last["x1"] > _CELL_GAP * min(span["size"], last["size"])
        ):
            cells.append([])
        cells[-1].append(span)
    return (_line(cell, raw, frame) for cell in cells)


def _line(spans: list[Raw], raw: Raw, frame: Frame) -> Line:
    runs = [
        Run(it["text"], it["x0"], it["x1"], _style(it["size"], it["flags"], it["font"], it["color"])) for it in spans
    ]
    if raw["turn"] is None:
        return Line(runs, *frame.turned(raw["bbox"]), turn=None, block=raw["block"])
    main, left, right = spans[0], runs[0].x0, runs[0].x1
    if len(spans) > 1:
        main = max(spans, key=lambda span: span["size"] ** 4 * len(span["text"].strip()) ** 0.5)
        left, right = min([run.x0 for run in runs]), max([run.x1 for run in runs])
        for run, span in zip(runs, spans, strict=True):
            is_raised = span["baseline"] < main["baseline"] - _RAISED * main["size"]
            is_small = span["size"] < _SUPERSCRIPT_SIZE * main["size"]
            run.superscript = is_raised and is_small and len(run.text) <= _LONGEST_SUPERSCRIPT
    box = left, main["baseline"] - _ASCENT * main["size"], right, main["baseline"] + _DESCENT * main["size"]
    turn = (raw["turn"] - frame.turn) % 360
    if turn:
        box = frame.turned(frame._replace(turn=raw["turn"]).displayed(box))
    return Line(runs, *box, turn, raw["block"])


@lru_cache(maxsize=4096)
def _style(size: float, flags: int, font: str, color: int) -> Style:
    bold = bool(flags & pymupdf.TEXT_FONT_BOLD or _BOLD_FONT.search(font))
    return Style(max(round(size, 1), 0.1), bold, font, color)


def _without_overprints(lines: list[Line]) -> list[Line]:
    """Shadows and outlines print the same text twice in about the same place."""
    seen: dict[str, list[Line]] = {}
    kept = []
    for line in lines:
        twins = seen.setdefault(line.text, [])
        if not twins or all(abs(it.x0 - line.x0) + abs(it.y0 - line.y0) >= 0.3 * line.size for it in twins[-8:]):
            twins.append(line)
            kept.append(line)
    return kept


def _link(link: Raw) -> Link:
    target = link.get("page")
    is_internal = link["kind"] in (pymupdf.LINK_GOTO, pymupdf.LINK_NAMED) and isinstance(target, int) and target >= 0
    x0, y0, x1, y1 = link["from"]
    return Link(x0, y0, x1, y1, link["page"] + 1 if is_internal else None, link.get("uri") or link.get("file"))
