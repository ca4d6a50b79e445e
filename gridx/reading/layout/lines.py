"""Puts together the pieces of one printed line, which a PDF often holds apart."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from gridx.reading.pdf.page import Line, LinesByHeight, Run
from gridx.reading.vocabulary.text_kinds import BULLET, ENUMERATOR, SECTION_NUMBER, is_value, starts_lower, word_count

PARAGRAPH_GAP = 1.7
"""Between baselines, as a share of the font size."""

# Gaps, as multiples of the font size.
_TOUCHING = 0.45
_WORD_GAP = 0.7
_JUSTIFIED_GAP = 7
_MARKER_GAP = 3.6
_NOTE_MARK = re.compile(r"\(?\d{1,2}\)?(?:, ?\d{1,2})*|[*†‡^#]{1,4}|\(?[a-z]\)?|st|nd|rd|th|[®™]|TM")
_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")


def whole_lines(lines: Sequence[Line]) -> list[Line]:
    """The lines with their spread-out words, bullets, footnote marks and drop capitals, and figures set apart."""
    mended = _with_small_pieces(_with_spread_words(lines))
    return [cell for line in mended if not _is_stray_bullet(line) for cell in _figures_apart(line)]


def are_level(first: Line, second: Line) -> bool:
    return abs(first.y - second.y) < 0.45 * max(first.size, second.size)


def baselines(lines: Iterable[Line]) -> list[list[Line]]:
    """From top to bottom, and each from left to right. Justified text comes as several lines on one baseline."""
    levels: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if not levels or not are_level(levels[-1][0], line):
            levels.append([])
        levels[-1].append(line)
    return [sorted(level, key=lambda line: line.x0) for level in levels]


def paragraphs(lines: Iterable[Line]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for level in baselines(lines):
        if groups and level[0].y - groups[-1][-1].y <= PARAGRAPH_GAP * level[0].size:
            groups[-1] += level
        else:
            groups.append(level)
    return groups


def _is_stray_bullet(line: Line) -> bool:
    """A second bullet printed over the first, or an icon."""
    return bool(BULLET.fullmatch(line.text)) and not is_value(line.text)


def _joined(pieces: Sequence[Line], main: Line) -> Line:
    runs = list(pieces[0].runs)
    for piece in pieces[1:]:
        if piece.x0 - runs[-1].x1 > 0.12 * main.size and not piece.runs[0].superscript:
            runs.append(Run(" ", runs[-1].x1, piece.x0, main.style))
        runs += piece.runs
    return Line(runs, pieces[0].x0, main.y0, pieces[-1].x1, main.y1, block=main.block)


def _with_spread_words(lines: Sequence[Line]) -> list[Line]:
    """Justified text can have gaps as wide as a table's; it is known by ending where the lines around it do."""
    nearby = LinesByHeight(lines)
    whole = []
    for row in _rows(_with_touching_pieces_together(lines, nearby)):
        while row:
            count = next((n for n in range(len(row), 1, -1) if _is_one_line(row[:n], nearby)), 1)
            whole.append(row[0] if count == 1 else _joined(row[:count], max(row[:count], key=lambda p: p.width)))
            row = row[count:]
    return whole


def _with_touching_pieces_together(lines: Sequence[Line], nearby: LinesByHeight) -> list[Line]:
    """The order of the file, except that some programs print a page's bold or linked words after the rest."""
    following = {
        line: other
        for line in lines
        for other in nearby.beside(line)
        if other.x0 > line.x0 and abs(other.x0 - line.x1) < _TOUCHING * line.size
    }
    later = set(following.values())
    ordered: dict[Line, None] = {}
    for line in sorted(lines, key=later.__contains__):
        piece: Line | None = line
        while piece and piece not in ordered:
            ordered[piece] = None
            piece = following.get(piece)
    return list(ordered)


def _rows(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Runs of lines that follow each other in the file and along one baseline."""
    row: list[Line] = []
    for line in lines:
        if row and not (
            abs(line.y1 - row[-1].y1) < 0.2 * line.size
            and abs(line.size - row[-1].size) < 0.15 * line.size
            and -0.3 * line.size < line.x0 - row[-1].x1 < _JUSTIFIED_GAP * line.size
            and len(row) < 30
        ):
            yield row
            row = []
        row.append(line)
    if row:
        yield row


def _is_one_line(pieces: list[Line], nearby: LinesByHeight) -> bool:
    first, last = pieces[0], pieces[-1]
    gaps = [after.x0 - before.x1 for before, after in pairwise(pieces)]
    figures = sum(is_value(piece.text) for piece in pieces)
    if max(gaps) < _WORD_GAP * first.size:
        return figures < len(pieces) or max(gaps) < 0.2 * first.size
    if 2 * figures > len(pieces) or (max(gaps) > 2.5 * first.size and any(" " in piece.text for piece in pieces)):
        return False
    is_evenly_spread = len(gaps) > 2 and max(gaps) - min(gaps) < 0.15 * first.size
    if is_evenly_spread and 2 * sum(starts_lower(piece.text) for piece in pieces) > len(pieces):
        return True
    return any(
        abs(other.x1 - last.x1) < 0.6 * first.size
        and abs(other.x0 - first.x0) < min(2.5 * first.size, first.width)
        and abs(other.size - first.size) < 0.6
        and abs(other.y - first.y) > 0.5 * first.size
        for other in nearby.between(first.y - 4.2 * first.size, first.y + 4.2 * first.size)
    )


def _with_small_pieces(lines: list[Line]) -> list[Line]:
    nearby = LinesByHeight(lines)
    before: dict[Line, Line] = {}
    after: dict[Line, Line] = {}
    used: set[Line] = set()
    for piece, next_in_file in zip_longest(lines, lines[1:]):
        if len(piece.text) > 10 or piece in before or piece in after:
            continue
        if (host := _marked_line(piece, nearby)) and host not in after and host not in used:
            after[host] = _raised(piece)
        elif (host := _capitalised_line(piece, nearby)) and host not in before:
            before[host] = replace(piece, x0=host.x0, runs=[Run(piece.text, host.x0, host.x0, host.style)])
        elif (host := _introduced_line(piece, nearby, next_in_file)) and host not in before and host not in used:
            before[host] = _raised(piece) if piece.text.isdecimal() and piece.size < 0.87 * host.size else piece
        else:
            continue
        used.add(piece)
    return [
        _joined([piece for piece in (before.get(line), line, after.get(line)) if piece], line)
        if line in before or line in after
        else line
        for line in lines
        if line not in used
    ]


def _raised(piece: Line) -> Line:
    return replace(piece, runs=[replace(run, superscript=True) for run in piece.runs])


def _marked_line(piece: Line, nearby: LinesByHeight) -> Line | None:
    """The line that ends in this footnote mark."""
    if not _NOTE_MARK.fullmatch(piece.text):
        return None
    for line in nearby.between(piece.y, piece.y + 1.2 * piece.size):
        if piece.size < 0.87 * line.size and piece.y1 < line.y1 - 1.5 and abs(piece.x0 - line.x1) < 0.4 * line.size:
            return line
    return None


def _capitalised_line(piece: Line, nearby: LinesByHeight) -> Line | None:
    """The line that this drop capital starts."""
    if len(piece.text) > 1 or not piece.text.isupper():
        return None
    for line in nearby.between(piece.y0, piece.y1):
        is_beside = piece.x0 < line.x0 < piece.x1 + line.size
        if is_beside and piece.size > 1.7 * line.size and word_count(line.text) > 2:
            return line if starts_lower(line.text) else None
    return None


def _introduced_line(piece: Line, nearby: LinesByHeight, next_in_file: Line | None) -> Line | None:
    """The line that this bullet, item number or footnote number stands before."""
    is_bullet = bool(BULLET.fullmatch(piece.text))
    if not (is_bullet or any(mark.fullmatch(piece.text) for mark in (ENUMERATOR, SECTION_NUMBER, _NOTE_MARK))):
        return None
    reach = max(0.55 * piece.size, 4)
    row = [
        line
        for line in nearby.between(piece.y - reach, piece.y + reach)
        if line is not piece and not BULLET.fullmatch(line.text)
    ]
    line = min((line for line in row if line.x0 > piece.x), key=lambda line: line.x0, default=None)
    if line is None or line.x0 - piece.x1 > _MARKER_GAP * line.size or not word_count(line.text):
        return None
    if is_value(piece.text) and any(0 < piece.x0 - other.x1 < 8 * line.size and is_value(other.text) for other in row):
        return None
    # The last figure in a table's row can be as near to the next column of text.
    if (
        is_value(piece.text)
        and line is not next_in_file
        and piece.size > 0.87 * line.size
        and any(other.x1 < piece.x0 for other in row)
    ):
        return None
    return line if is_bullet or piece.size < 1.3 * line.size else None


def _figures_apart(line: Line) -> list[Line]:
    """Figures of a tight table come as one line. Digits are of equal width, which places each well enough."""
    if " " not in line.text or line.text[-1].isalpha() or word_count(line.text):
        return [line]
    # A thin space between thousands is no gap between figures.
    text = line.text if "," in line.text and "." in line.text else _THOUSANDS.sub("\u202f", line.text)
    parts = list(re.finditer(r"(?:^[-–−+] |[+<>≤≥$€£] )?[^ ]+(?: %| \([^ ]+%\))?", text))
    is_range = len(parts) == 3 and parts[1][0] in "-–" and line.width < 0.6 * line.size * len(text)
    if (
        len(parts) < 2
        or is_range
        or ", " in text
        or not all(is_value(part[0].replace("\u202f", " ")) for part in parts)
    ):
        return [line]
    step = line.width / len(text)
    places = [(line.x0 + part.start() * step, line.x0 + part.end() * step, part[0]) for part in parts]
    return [Line([Run(figure, x0, x1, line.style)], x0, line.y0, x1, line.y1) for x0, x1, figure in places]
