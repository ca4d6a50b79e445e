"""MuPDF's text, turned into the page model."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import pymupdf

from gridx.reading.pdf.page import Line, Page, Run, Style, transformed

Raw = dict[str, Any]

TEXT_FLAGS = pymupdf.TEXT_MEDIABOX_CLIP | pymupdf.TEXT_PRESERVE_LIGATURES

# Fonts declare wild ascenders, so boxes are rebuilt from the baseline. These and the gaps are shares of the font size.
_ASCENT, _DESCENT = 0.8, 0.2
_SPACE = 0.26
_CELL_GAP = 1.3
_RAISED = 0.15
_SUPERSCRIPT_SIZE = 0.87
_LONGEST_SUPERSCRIPT = 14
_SIDEWAYS_SHARE = 0.7
_TURNS = {(0, -1): 90, (-1, 0): 180, (0, 1): 270}

# Only character boxes, which cost twice as much, tell whether these spaces are real, or how wide they are.
_DOUBTFUL_SPACES = re.compile(r"(?:f[filt]|[ﬀ-ﬆ]) (?<![a-z]{2}ft )|\S {3,}\S|(?: [A-Z]){4} |2 0 \d \d")
_LETTER_SPACED = re.compile(r"\S{1,3}(?: +\S{1,3})+")
_BOLD_FONT = re.compile(r"bold|black|heavy|demi|semib|-bd|-blk|medium|-md", re.IGNORECASE)
_DINGBAT_FONT = re.compile(r"dings|dingbat", re.IGNORECASE)
_CHARACTERS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "‐": "-", "‑": "-"}
    | dict.fromkeys("\t\n\r\xa0\u2002\u2003\u2009\u202f", " ")
    | dict.fromkeys("\x07\x08\u200b\u200c\u200d\u2060\ufeff", "")
)


def extract_page(source: pymupdf.Page, textpage: pymupdf.TextPage | None = None) -> Page:
    """Read a page's own text, or the text that OCR put in `textpage`."""
    textpage = textpage or source.get_textpage(flags=TEXT_FLAGS)
    by_character = _DOUBTFUL_SPACES.search(textpage.extractText())
    blocks = (textpage.extractRAWDICT() if by_character else textpage.extractDICT())["blocks"]
    raw_lines = [(number, line) for number, block in enumerate(blocks) for line in block.get("lines", ())]
    if by_character:
        for _, line in raw_lines:
            line["spans"] = [piece for span in line["spans"] for piece in _spelled_out(span)]
    matrix = _reading_matrix(source, [line for _, line in raw_lines])
    _, _, width, height = transformed(tuple(source.rect * source.derotation_matrix), matrix)
    lines = [line for block, raw in raw_lines for line in _lines(raw, block, matrix)]
    return Page(source.number + 1, width, height, _without_overprints(lines), source, matrix)


def _spelled_out(span: Raw) -> Iterator[Raw]:
    """The span's text without false spaces, cut where it is padded with spaces."""
    text = "".join([character["c"] for character in span["chars"]])
    if not _DOUBTFUL_SPACES.search(text):
        yield span | {"text": text}
        return
    characters = _without_false_spaces(span["chars"], is_letter_spaced=bool(_LETTER_SPACED.fullmatch(text.strip())))
    for match in re.finditer(r"\S+(?: \S+)*| +", "".join([character["c"] for character in characters])):
        first, last = characters[match.start()]["bbox"], characters[match.end() - 1]["bbox"]
        box = min(first[0], last[0]), min(first[1], last[1]), max(first[2], last[2]), max(first[3], last[3])
        yield span | {"text": match[0], "bbox": box}


def _without_false_spaces(characters: list[Raw], *, is_letter_spaced: bool) -> list[Raw]:
    """Some ligatures are printed over a space, and MuPDF reads the gaps in s p a c e d type as spaces."""
    kept = characters[:1]
    for character in characters[1:]:
        is_added = is_letter_spaced and character["synthetic"]
        if character["c"] != " " or not (is_added or _is_under_ligature(character, kept[-1])):
            kept.append(character)
    return kept


def _is_under_ligature(space: Raw, previous: Raw) -> bool:
    left, _, right, _ = space["bbox"]
    if "ﬀ" <= previous["c"] <= "ﬆ":
        return (left + right) / 2 < previous["bbox"][2]
    return previous["c"] in "filt" and left < previous["bbox"][0] - 0.1


def _reading_matrix(source: pymupdf.Page, lines: list[Raw]) -> pymupdf.Matrix:
    """The page's own rotation, unless most of its text runs another way."""
    lengths: Counter[int] = Counter()
    for line in lines:
        turn = _TURNS.get((round(line["dir"][0]), round(line["dir"][1])), 0)
        lengths[turn] += sum(len(span["text"]) for span in line["spans"])
    turn, length = lengths.most_common(1)[0] if lengths else (0, 0)
    if turn == source.rotation or length <= _SIDEWAYS_SHARE * lengths.total():
        return source.rotation_matrix
    matrix = pymupdf.Matrix(turn)
    turned = source.rect * source.derotation_matrix * matrix
    return matrix * pymupdf.Matrix(1, 0, 0, 1, -turned.x0, -turned.y0)


def _lines(raw: Raw, block: int, matrix: pymupdf.Matrix) -> Iterator[Line]:
    spans = raw["spans"]
    for span in spans:
        span["text"] = span["text"].translate(_CHARACTERS)
        if _is_bullet(span["text"].strip(), span["font"]):
            span["text"] = "• "
    inked = [span for span in spans if span["text"].strip()]
    if not inked:
        return
    if raw["dir"][0] * matrix.a + raw["dir"][1] * matrix.c < 0.99:
        runs = [Run(span["text"], 0, 0, _style(span)) for span in spans]
        yield Line(runs, *transformed(raw["bbox"], matrix), upright=False, block=block)
        return
    for span in inked:
        left, _, right, _ = transformed(span["bbox"], matrix)
        text = span["text"]
        space = min(_SPACE * span["size"], (right - left) / len(text))
        span["x0"] = left + space * (len(text) - len(text.lstrip()))
        span["x1"] = right - space * (len(text) - len(text.rstrip()))
        span["baseline"] = span["origin"][0] * matrix.b + span["origin"][1] * matrix.d + matrix.f
    for cell in _cells(spans):
        yield _line(cell, block)


def _is_bullet(text: str, font: str) -> bool:
    """A dingbat can have any character's code, and Word's hollow bullet is a typewriter's o."""
    return len(text) == 1 and bool(_DINGBAT_FONT.search(font) or (text == "o" and "Courier" in font))


def _cells(spans: list[Raw]) -> Iterator[list[Raw]]:
    """The inked spans in groups that wide gaps separate. A blank span becomes a space on the one before."""
    cell: list[Raw] = []
    for span in spans:
        if "baseline" not in span:
            if cell and span["text"]:
                cell[-1]["text"] += " "
            continue
        if cell and span["x0"] - cell[-1]["x1"] > _CELL_GAP * min(span["size"], cell[-1]["size"]):
            yield cell
            cell = []
        cell.append(span)
    yield cell


def _line(spans: list[Raw], block: int) -> Line:
    main = max(spans, key=lambda span: span["size"] ** 4 * len(span["text"].strip()) ** 0.5)
    size, baseline = main["size"], main["baseline"]
    runs = [
        Run(
            span["text"],
            span["x0"],
            span["x1"],
            _style(span),
            superscript=span["size"] < _SUPERSCRIPT_SIZE * size
            and span["baseline"] < baseline - _RAISED * size
            and len(span["text"]) <= _LONGEST_SUPERSCRIPT,
        )
        for span in spans
    ]
    left, right = min(run.x0 for run in runs), max(run.x1 for run in runs)
    return Line(runs, left, baseline - _ASCENT * size, right, baseline + _DESCENT * size, block=block)


def _style(span: Raw) -> Style:
    return _shared_style(span["size"], span["flags"], span["font"], span["color"])


@lru_cache(maxsize=4096)
def _shared_style(size: float, flags: int, font: str, color: int) -> Style:
    bold = bool(flags & pymupdf.TEXT_FONT_BOLD or _BOLD_FONT.search(font))
    return Style(max(round(size, 1), 0.1), bold, font, color)


def _without_overprints(lines: list[Line]) -> list[Line]:
    """Shadows and outlines print the same text twice in the same place."""
    seen: dict[str, list[Line]] = {}
    kept = []
    for line in lines:
        twins = seen.setdefault(line.text, [])
        if not any(abs(twin.x0 - line.x0) + abs(twin.y0 - line.y0) < 0.3 * line.size for twin in twins[-8:]):
            twins.append(line)
            kept.append(line)
    return kept
