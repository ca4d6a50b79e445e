"""Puts together the pieces of one printed line, which a PDF often holds apart."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest

from gridx.reading.pdf.glyphs import SMALL_TYPE
from gridx.reading.pdf.page import Line, Run
from gridx.reading.vocabulary.text_kinds import BULLET, ENUMERATOR, SECTION_NUMBER, is_value, starts_lower, word_count

PARAGRAPH_GAP = 1.7
"""Between baselines. This and the gaps within a line are multiples of the font size."""
_TOUCHING, _WORD_GAP, _MARKER_GAP, _JUSTIFIED_GAP = 0.45, 0.7, 3.6, 7
_MOST_PIECES = 30
_NOTE_MARK = re.compile(r"\(?\d{1,2}\)?(?:, ?\d{1,2})*|[*†‡^#]{1,4}|\(?[a-z]\)?|st|nd|rd|th|[®™]|TM")
_OPENER = re.compile("|".join(mark.pattern for mark in (BULLET, ENUMERATOR, SECTION_NUMBER, _NOTE_MARK)))
_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")


class LinesByHeight:
    """Finds the lines near a height without a scan of the page."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.lines = sorted(lines, key=lambda line: line.y)
        self._heights = [line.y for line in self.lines]

    def between(self, top: float, bottom: float) -> list[Line]:
        return self.lines[bisect_left(self._heights, top) : bisect_right(self._heights, bottom)]

    def beside(self, line: Line, reach: float = 0.45) -> list[Line]:
        """The other lines of its row."""
        return [it for it in self.between(line.y - reach * line.size, line.y + reach * line.size) if it is not line]


def are_level(first: Line, second: Line) -> bool:
    return abs(first.y - second.y) < 0.45 * (first.size if first.size > second.size else second.size)


def baselines(lines: Iterable[Line]) -> list[list[Line]]:
    """From top to bottom, and each from left to right."""
    levels: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if not levels or not are_level(levels[-1][0], line):
            levels.append([])
        levels[-1].append(line)
    return [sorted(level, key=lambda line: line.x0) for level in levels]


def whole_lines(lines: Sequence[Line]) -> list[Line]:
    """The lines with their spread-out words, bullets, footnote marks and drop capitals, and figures set apart."""
    mended = _with_small_pieces(list(_with_spread_words(lines)))
    # A bullet that is left over is an icon, or was printed twice.
    worded = (line for line in mended if not BULLET.fullmatch(line.text) or is_value(line.text))
    return [cell for line in worded for cell in _figures_apart(line)]


def _joined(pieces: Sequence[Line], main: Line) -> Line:
    runs = list(pieces[0].runs)
    for before, piece in pairwise(pieces):
        is_spaced = piece.x0 - before.x1 > 0.12 * main.size and not piece.runs[0].superscript
        runs += [Run(" ", main.style)] * is_spaced + piece.runs
    return Line(runs, (pieces[0].x0, main.y0, pieces[-1].x1, main.y1), main.block) if pieces[1:] else main


def _with_spread_words(lines: Sequence[Line]) -> Iterator[Line]:
    """Justified text can have gaps as wide as a table's; it is known by ending where the lines around it do."""
    nearby = LinesByHeight(lines)
    rows: list[list[Line]] = []
    for line in _with_touching_pieces_together(lines, nearby):
        last = rows[-1][-1] if rows and len(rows[-1]) < _MOST_PIECES else None
        is_alike = last and abs(line.y1 - last.y1) < 0.2 * line.size and abs(line.size - last.size) < 0.15 * line.size
        if not (last and is_alike and -0.3 * line.size < line.x0 - last.x1 < _JUSTIFIED_GAP * line.size):
            rows.append([])
        rows[-1].append(line)
    for row in rows:
        while len(row) > 1:
            count = next((n for n in range(len(row), 1, -1) if _is_one_line(row[:n], nearby)), 1)
            yield _joined(row[:count], max(row[:count], key=lambda piece: piece.width))
            row = row[count:]
        yield from row


def _with_touching_pieces_together(lines: Sequence[Line], nearby: LinesByHeight) -> Iterable[Line]:
    """The order of the file, except that some programs print a page's bold or linked words after the rest."""
    pairs = ((line, other) for line in lines for other in nearby.beside(line) if other.x0 > line.x0)
    following = {line: other for line, other in pairs if abs(other.x0 - line.x1) < _TOUCHING * line.size}
    ordered: dict[Line, None] = {}
    for line in sorted(lines, key=set(following.values()).__contains__):
        while line not in ordered:
            ordered[line] = None
            line = following.get(line, line)
    return ordered


def _is_one_line(pieces: list[Line], nearby: LinesByHeight) -> bool:
    first, last, size = pieces[0], pieces[-1], pieces[0].size
    gaps = [after.x0 - before.x1 for before, after in pairwise(pieces)]
    if max(gaps) > 2.5 * size and any(" " in piece.text for piece in pieces):
        return False
    figures = sum(is_value(piece.text) for piece in pieces)
    if max(gaps) < _WORD_GAP * size or 2 * figures > len(pieces):
        return max(gaps) < (_WORD_GAP if figures < len(pieces) else 0.2) * size
    is_evenly_spread = len(gaps) > 2 and max(gaps) - min(gaps) < 0.15 * size
    if is_evenly_spread and 2 * sum(starts_lower(piece.text) for piece in pieces) > len(pieces):
        return True
    ending = (it for it in nearby.beside(first, 4.2) if abs(it.x1 - last.x1) < 0.6 * size)
    return any(abs(it.x0 - first.x0) < min(2.5 * size, first.width) and abs(it.size - size) < 0.6 for it in ending)


def _with_small_pieces(lines: list[Line]) -> list[Line]:
    nearby = LinesByHeight(lines)
    pieces = {line: [line] for line in lines}
    for piece, next_in_file in zip_longest(lines, lines[1:]):
        if len(piece.text) > 10 or len(pieces[piece]) > 1:
            continue
        if (host := _marked_line(piece, nearby)) and host in pieces:
            pieces[host].append(_raised(piece))
        elif (host := _capitalised_line(piece, nearby)) and host in pieces:
            pieces[host].insert(0, host.moved(piece.text, host.x0, host.x0))
        elif (host := _introduced_line(piece, nearby, next_in_file)) and pieces.get(host, [piece])[0] is host:
            is_note_number = piece.text.isdecimal() and piece.size < SMALL_TYPE * host.size
            pieces[host].insert(0, _raised(piece) if is_note_number else piece)
        else:
            continue
        del pieces[piece]
    return [_joined(parts, line) if parts[1:] else line for line, parts in pieces.items()]


def _raised(piece: Line) -> Line:
    return Line([run._replace(superscript=True) for run in piece.runs], piece.corners, piece.block)


def _marked_line(piece: Line, nearby: LinesByHeight) -> Line | None:
    """The line that ends in this footnote mark."""
    lower = nearby.between(piece.y, piece.y + 1.2 * piece.size) if _NOTE_MARK.fullmatch(piece.text) else ()
    larger = (line for line in lower if piece.size < SMALL_TYPE * line.size and piece.y1 < line.y1 - 1.5)
    return next((line for line in larger if abs(piece.x0 - line.x1) < 0.4 * line.size), None)


def _capitalised_line(piece: Line, nearby: LinesByHeight) -> Line | None:
    """The line that this drop capital starts."""
    level = nearby.between(piece.y0, piece.y1) if len(piece.text) == 1 and piece.text.isupper() else ()
    beside = [line for line in level if piece.x0 < line.x0 < piece.x1 + line.size and piece.size > 1.7 * line.size]
    return beside[0] if beside and starts_lower(beside[0].text) else None


def _introduced_line(piece: Line, nearby: LinesByHeight, next_in_file: Line | None) -> Line | None:
    """The line that this bullet, item number or footnote number stands before."""
    if not _OPENER.fullmatch(piece.text):
        return None
    row = [line for line in nearby.beside(piece, max(0.55, 4 / piece.size)) if not BULLET.fullmatch(line.text)]
    line = min((line for line in row if line.x0 > piece.x), key=lambda line: line.x0, default=None)
    if line is None or line.x0 - piece.x1 > _MARKER_GAP * line.size or not word_count(line.text):
        return None
    # The last figure in a table's row can be as near to the next column of text.
    before = [other for other in row if other.x1 < piece.x0] if is_value(piece.text) else []
    ends_row = before and line is not next_in_file and piece.size > SMALL_TYPE * line.size
    if ends_row or any(piece.x0 - other.x1 < 8 * line.size and is_value(other.text) for other in before):
        return None
    return line if BULLET.match(piece.text) or piece.size < 1.3 * line.size else None


def _figures_apart(line: Line) -> list[Line]:
    """Figures of a tight table come as one line."""
    if " " not in line.text or line.text[-1].isalpha() or word_count(line.text) or ", " in line.text:
        return [line]
    # A space between thousands is no gap between figures.
    text = line.text if "," in line.text and "." in line.text else _THOUSANDS.sub("_", line.text)
    parts = [line.part(*it.span()) for it in re.finditer(r"(?:^[-–−+] |[+<>≤≥$€£] )?[^ ]+(?: %| \([^ ]+%\))?", text)]
    is_range = len(parts) == 3 and parts[1].text in "-–" and line.width < 0.6 * line.size * len(text)
    return parts if len(parts) > 1 and not is_range and all(is_value(part.text) for part in parts) else [line]
