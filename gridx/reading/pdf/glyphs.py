"""Mends the lines whose characters are not printed one after another: overprints, accents, false spaces and more.

The place of each character costs four times as much to read as that of each span, so only doubtful lines come here.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, zip_longest
from typing import Any

import pymupdf

from gridx.reading.pdf.geometry import Frame

Raw = dict[str, Any]
SMALL_TYPE = 0.87
"""A mark or a subscript is smaller than this share of its line's size."""
_FEW_LINES = 12
# From here on, MuPDF puts no spaces between characters however far apart they are.
_FIRST_IDEOGRAPH = "\u3000"

# Each spacing accent, and its combining form.
_ACCENTS = {it: unicodedata.normalize("NFKD", it)[-1] for it in "´¨˜¸˚˘˙˝˛¯"}
_ACCENTS |= {"`": "\u0300", "ˆ": "\u0302", "^": "\u0302", "~": "\u0303", "ˇ": "\u030c"}
# Each is searched for at a space or at a rare character, which is many times quicker than at every character.
_DOUBTFUL_SPACE = re.compile(
    r" (?:(?<=f[filt] )(?<![a-z]{2}ft )|(?<=\S )  +\S|(?<!\S\S )\S \S(?: |$)|(?<=\d\. )\d|(?<=\d, )\d\d\d\b)"
)
_DOUBTFUL_SIGN = re.compile(r"[ﬀ-ﬆ\uf001\uf002] |[´`¨ˆ˜¸˚ˇ˘˙˝˛¯\u0300-\u036f]|[\^~][aeinouıAEINOU]|\xad.")


@dataclass(slots=True)
class _Glyph:
    text: str
    x0: float
    x1: float
    span: Raw
    is_added: bool
    """Whether it is a space that MuPDF made of a gap."""


def mend_doubtful(lines: Sequence[Raw], textpage: pymupdf.TextPage, frame: Frame) -> None:
    """Rebuild their spans from their characters, with lines that are printed into each other made one."""
    pairs = list(_overlapping(lines))
    moved = {line["position"]: line["position"] for pair in pairs for line in pair}
    doubtful = [line for line in lines if line["position"] in moved or _is_doubtful(line)]
    _add_characters(doubtful, textpage)
    glyphs = {line["position"]: list(_glyphs(line, frame._replace(turn=line["turn"] or 0))) for line in doubtful}
    for host, guest in pairs:
        first, second = moved[host["position"]], moved[guest["position"]]
        if first != second and glyphs[first] and (woven := _woven(glyphs[first], glyphs[second])):
            glyphs[first], glyphs[second], moved[second] = woven, [], first
    for line in doubtful:
        line["spans"] = list(_spans(_with_accents(_without_false_spaces(glyphs[line["position"]]))))


def _is_doubtful(line: Raw) -> bool:
    text, is_altered = line["text"], any("hidden" in span or "is_resized" in span for span in line["spans"])
    may_have_sign = not text.isascii() or "`" in text or "^" in text or "~" in text
    return bool(is_altered or _DOUBTFUL_SPACE.search(text) or (may_have_sign and _DOUBTFUL_SIGN.search(text)))


def _overlapping(lines: Sequence[Raw]) -> Iterator[tuple[Raw, Raw]]:
    """Each line that is printed into an earlier or larger one, such as a subscript or an overprint, after that one."""
    ordered = sorted((it for it in lines if it["turn"] is not None), key=lambda line: (line["turn"], line["baseline"]))
    for at, line in enumerate(ordered):
        x0, x1, reach = line["x0"], line["x1"], line["baseline"] + 0.6 * line["size"] + 2
        for other in ordered[at + 1 :]:
            if other["baseline"] > reach or other["turn"] != line["turn"]:
                break
            if other["x0"] < x1 + 1 and x0 < other["x1"] + 1:
                host, guest = sorted((line, other), key=lambda it: (it["x0"] - it["x1"], it["position"]))
                drop, is_small = guest["baseline"] - host["baseline"], guest["size"] < SMALL_TYPE * host["size"]
                is_within = min(x1, other["x1"]) - max(x0, other["x0"]) > 0.2 * guest["size"]
                if abs(drop) < (0.55 if is_small else 0.3) * host["size"] and (is_within or (is_small and drop > 0.5)):
                    yield host, guest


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


def _glyphs(line: Raw, frame: Frame) -> Iterator[_Glyph]:
    for span in line["spans"]:
        hidden = [frame.turned(box) for box in span.get("hidden", ())]
        for character in span["chars"]:
            x0, _, x1, _ = frame.turned(character["bbox"])
            if not hidden or not any(left <= (x0 + x1) / 2 <= right for left, _, right, _ in hidden):
                yield _Glyph(character["c"], x0, x1, span, character["synthetic"])


def _woven(host: list[_Glyph], guest: list[_Glyph]) -> list[_Glyph]:
    """The two as one line, with what is printed twice kept once. Empty if they are different words that collide."""
    inked = [glyph for glyph in host if glyph.text != " "]
    added = []
    for glyph in guest:
        slack = 0.2 * glyph.span["size"]
        if any(it.text == glyph.text and abs(it.x0 - glyph.x0) < min(slack, 0.6 * (it.x1 - it.x0)) for it in host):
            continue
        middle = (glyph.x0 + glyph.x1) / 2
        met = [it for it in inked if it.x0 < middle < it.x1 and it.text not in _ACCENTS]
        if met and glyph.text not in (" ", *_ACCENTS):
            return []
        added += [] if met and glyph.text == " " else [glyph]
    middles = [(it.x0 + it.x1) / 2 for it in added if it.text != " "]
    kept = [it for it in host if it.text != " " or not any(it.x0 < middle < it.x1 for middle in middles)]
    woven = sorted([*kept, *added], key=lambda it: it.x0 + it.x1)
    spaced = woven[:1]
    for before, after in pairwise(woven):
        larger = max(before.span, after.span, key=lambda span: span["size"])
        if after.x0 - before.x1 > 0.14 * larger["size"] and " " not in (before.text, after.text):
            spaced.append(_Glyph(" ", before.x1, after.x0, larger, is_added=True))
        spaced.append(after)
    return spaced


def _without_false_spaces(glyphs: list[_Glyph]) -> list[_Glyph]:
    """Some ligatures are printed over a space, and MuPDF reads the gaps in s p a c e d type as spaces."""
    kept: list[_Glyph] = []
    for _, group in groupby(glyphs, key=lambda glyph: (glyph.span["font"], glyph.span["size"])):
        run = list(group)
        gaps = sorted(it.x1 - it.x0 for it in run if it.is_added)
        is_spaced = len(gaps) >= max(2, 0.4 * sum(" " < it.text < _FIRST_IDEOGRAPH for it in run))
        # Where no space is typed, words are still further apart than letters.
        widest = min(gaps[len(gaps) // 3] + 0.14 * run[0].span["size"], 0.7 * run[0].span["size"]) if is_spaced else -1
        for glyph in run:
            is_gap = glyph.is_added and glyph.x1 - glyph.x0 < widest
            if glyph.text != " " or not (is_gap or (kept and _is_part_of(glyph, kept[-1]))):
                kept.append(glyph)
    return kept


def _is_part_of(space: _Glyph, previous: _Glyph) -> bool:
    """Whether the space lies under a ligature, or is the width of a decimal point that was given none."""
    if space.is_added and previous.text in ".," and previous.x1 - previous.x0 < 0.01:
        return space.x1 - space.x0 < 0.35 * space.span["size"]
    is_ligature = previous.text in "ﬀﬁﬂﬃﬄﬅﬆ\uf001\uf002" or (previous.text in "filt" and space.x0 < previous.x0 - 0.1)
    return is_ligature and (space.x0 + space.x1) / 2 < previous.x1


def _with_accents(glyphs: list[_Glyph]) -> list[_Glyph]:
    """Each accent joined to the letter that it is printed over, and each soft hyphen that shows made a hyphen."""
    for at, (glyph, following) in enumerate(zip_longest(glyphs, glyphs[1:])):
        if glyph.text == "\xad" and following:
            shows = min(glyph.x1, following.x0) - glyph.x0 > 0.15 * glyph.span["size"]
            # InDesign gives the width of a hyphen or a slash to the soft hyphen that follows it.
            glyph.text = "-" if shows and not (at and glyphs[at - 1].text in ("-", "/")) else ""
        elif glyph.text in _ACCENTS or (len(glyph.text) == 1 and unicodedata.combining(glyph.text)):
            near = glyphs[max(at - 2, 0) : at + 3 * (glyph.text in _ACCENTS)]
            letters = [it for it in near if it.text[:1].isalpha() and it.text not in _ACCENTS]
            beneath = [it for it in letters if it.x0 < (glyph.x0 + glyph.x1) / 2 < it.x1]
            if under := beneath if glyph.text in _ACCENTS else letters[-1:]:
                under[0].text = under[0].text.replace("ı", "i") + _ACCENTS.get(glyph.text, glyph.text)
                glyph.text = ""
    kept = [glyph for glyph in glyphs if glyph.text]
    # Going back to print an accent, and on again, looks like a space.
    false = {id(it) for a, it, b in zip(kept, kept[1:], kept[2:], strict=False) if it.is_added and b.x0 - a.x1 < 0.3}
    return [glyph for glyph in kept if id(glyph) not in false]


def _spans(glyphs: list[_Glyph]) -> Iterator[Raw]:
    """Runs in one style, cut where they are padded with spaces."""
    for _, group in groupby(glyphs, key=lambda glyph: id(glyph.span)):
        run = list(group)
        for match in re.finditer(r"x+(?: x+)*| +", "".join([" " if it.text == " " else "x" for it in run])):
            part = run[match.start() : match.end()]
            x0, x1 = min(part[0].x0, part[-1].x0), max(part[0].x1, part[-1].x1)
            yield run[0].span | {"text": "".join([it.text for it in part]), "x0": x0, "x1": x1}
