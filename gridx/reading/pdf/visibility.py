"""Text that nobody can see: unpainted, covered, or in the colour of its background.

Boxes and colours only raise the suspicion, since a cover can be clipped or transparent. It is settled by drawing the
place with and without its text.
"""

from typing import NamedTuple

import numpy as np
import pymupdf
from pymupdf import mupdf

from gridx.reading.pdf.geometry import Corners
from gridx.reading.pdf.glyphs import Raw

_SAME_COLOUR = 16
"""Of 255, in each of red, green and blue, or in opacity."""
_SMALLEST_COVER, _ZOOM = 4, 1.5
_WHITE = 0xFFFFFF


class Paint(NamedTuple):
    """A filled shape or a picture."""

    box: Corners
    order: int
    """How many characters were printed before it."""
    colour: int | None = None
    is_rectangle: bool = False


def hide_unseen(spans: list[Raw], paints: list[Paint], drawn: pymupdf.DisplayList) -> None:
    """Give each span that is not all seen its `hidden` boxes. Spans have an `order`, and their letters' `core` box."""
    if not spans:
        return
    cores = np.array([span["core"] for span in spans])
    pictures = np.array([paint.box for paint in paints if paint.colour is None]).reshape(-1, 4)
    painted = np.array([bool(it["alpha"] > _SAME_COLOUR or it["char_flags"] & mupdf.FZ_STEXT_CLIPPED) for it in spans])
    suspects = _suspects(spans, cores, painted, [it for it in paints if _smaller_side(it.box) >= _SMALLEST_COVER])
    for at in np.flatnonzero(~painted):
        # What OCR read in a picture, or in letters drawn as shapes, is the only text that they have.
        core = spans[at]["core"]
        is_doubled = _shares(cores[at : at + 1], cores[painted]).sum() > 0.2
        is_pictured = _shares(cores[at : at + 1], pictures).sum() > 0.5
        if is_doubled or not (is_pictured or np.ptp(rendered(drawn, core), axis=(0, 1)).max(initial=0) > 100):
            spans[at]["hidden"] = [core]
    # Some OCR programs paint their text and lay the picture of the page over it.
    pictured = [it.cover.box for it in suspects if it.cover and it.cover.colour is None]
    if suspects and not (len(pictured) > 0.8 * len(spans) and abs(pymupdf.Rect(pictured[0])) > 0.5 * abs(drawn.rect)):
        _confirm(suspects, spans, drawn)


class _Suspect(NamedTuple):
    span: Raw
    box: Corners
    cover: Paint | None


def _suspects(spans: list[Raw], cores: np.ndarray, painted: np.ndarray, paints: list[Paint]) -> list[_Suspect]:
    paints = [Paint((-1e6, -1e6, 1e6, 1e6), -1, _WHITE), *sorted(paints, key=lambda paint: paint.order)]
    shares = _shares(cores, np.array([paint.box for paint in paints]))
    is_later = np.array([span["order"] for span in spans])[:, None] < np.array([paint.order for paint in paints])
    # Only a rectangle is likely to blank out a word or two.
    least = np.array([0.02 if paint.is_rectangle else 0.95 for paint in paints])
    suspects = []
    for at, cover in zip(*np.nonzero(is_later & (shares > least) & painted[:, None]), strict=True):
        core, box = spans[at]["core"], paints[cover].box
        part = max(core[0], box[0]), max(core[1], box[1]), min(core[2], box[2]), min(core[3], box[3])
        if _smaller_side(part) > 0.8 * _smaller_side(core):
            suspects.append(_Suspect(spans[at], part, paints[cover]))
    backgrounds = len(paints) - 1 - np.argmax(((shares > 0.5) & ~is_later)[:, ::-1], axis=1)
    behind = np.array([-1 if paint.colour is None else paint.colour for paint in paints])[backgrounds]
    colours = np.array([span["color"] for span in spans])
    contrast = np.max([abs((colours >> shift & 255) - (behind >> shift & 255)) for shift in (0, 8, 16)], axis=0)
    faint = np.flatnonzero(painted & (behind >= 0) & (contrast <= _SAME_COLOUR))
    return suspects + [_Suspect(spans[at], spans[at]["core"], None) for at in faint]


def _confirm(suspects: list[_Suspect], spans: list[Raw], drawn: pymupdf.DisplayList) -> None:
    boxes = np.array([suspect.box for suspect in suspects])
    area = (*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))
    ink = np.abs(rendered(drawn, area).astype(int) - rendered(drawn, area, with_text=False)).max(axis=2) > _SAME_COLOUR
    origin = np.floor(np.array(area[:2] * 2) * _ZOOM)

    def pixels(box: Corners, margin: int = 0) -> tuple[slice, slice]:
        padded = np.array(box) * _ZOOM - origin + [-margin, -margin, margin + 1, margin + 1]
        x0, y0, x1, y1 = padded.clip(0).astype(int)
        return slice(y0, y1), slice(x0, x1)

    uncovered: dict[int | None, np.ndarray] = {None: ink}
    for span, box, cover in suspects:
        order = cover.order if cover else None
        if cover and order not in uncovered:
            # The ink of what is printed on top of a cover says nothing of what lies under it.
            uncovered[order] = ink.copy()
            for later in spans:
                if later["order"] >= cover.order and later["alpha"]:
                    uncovered[order][pixels(later["bbox"], 1)] = False
        found = uncovered[order][pixels(box, -1)]
        if found.mean() < 0.01 if found.size else not cover:
            span.setdefault("hidden", []).append(box)


def rendered(drawn: pymupdf.DisplayList, area: Corners, with_text: bool = True, zoom: float = _ZOOM) -> np.ndarray:
    """Rows of RGB pixels."""
    matrix = mupdf.fz_scale(zoom, zoom)
    clip = mupdf.fz_transform_rect(mupdf.FzRect(*area), matrix)
    pixmap = mupdf.fz_new_pixmap_with_bbox(mupdf.fz_device_rgb(), mupdf.fz_round_rect(clip), mupdf.FzSeparations(), 0)
    mupdf.fz_clear_pixmap_with_value(pixmap, 255)
    canvas = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap)
    everywhere = mupdf.FzRect(-1e5, -1e5, 1e5, 1e5)
    device = canvas if with_text else mupdf.fz_new_culling_device_with_rects2(canvas, [everywhere.internal()])
    mupdf.fz_run_display_list(drawn.this, device, matrix, clip, mupdf.FzCookie())
    mupdf.fz_close_device(device)
    picture = pymupdf.Pixmap(pixmap)
    return np.frombuffer(picture.samples, np.uint8).reshape(picture.height, picture.width, -1)[..., :3]


def _shares(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The share of each box that each of the others covers."""
    sides = np.minimum(boxes[:, None, 2:], others[:, 2:]) - np.maximum(boxes[:, None, :2], others[:, :2])
    sides.clip(0, out=sides)
    return sides[..., 0] * sides[..., 1] / np.maximum((boxes[:, 2:] - boxes[:, :2]).prod(axis=1), 1e-6)[:, None]


def _smaller_side(box: Corners) -> float:
    return min(box[2] - box[0], box[3] - box[1])
