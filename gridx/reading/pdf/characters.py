"""The characters that a font's codes stand for. One that cannot be known becomes U+FFFD, and is never just dropped."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_TICK, _CROSS = "✓", "✗"
_DIGITS = "0123456789"


def _run(first: int, characters: Iterable[str]) -> dict[int, str]:
    return dict(enumerate(characters, first))


_EVERY_FONT = (
    _run(0xFB00, ["ff", "fi", "fl", "ffi", "ffl", "st", "st"])
    | {0xF001: "fi", 0xF002: "fl", ord("Ɵ"): "ti", ord("ƫ"): "tti", 0x2010: "-", 0x2011: "-"}
    | dict.fromkeys(map(ord, "\t\n\r\xa0\u2002\u2003\u2009\u202f"), " ")
    # InDesign's marks for layout, and the characters that have no width.
    | dict.fromkeys(map(ord, "\x03\x07\x08\u200b\u200c\u200d\u2060\ufeff"), "")
    # Adobe's private codes: small capitals and old-style figures, then fitted and tabular figures.
    | {0xF700 + code: chr(code) for code in (*range(0x21, 0x7B), *range(0xA1, 0x100))}
    | _run(0xF639, "023456789")
    | _run(0xF643, _DIGITS)
    | _run(0xF6B1, _DIGITS)
    | {0xF6DC: "1", 0xF642: "%", 0xF6D9: "©", 0xF6DA: "®", 0xF6DB: "™"}
)
# Word exports a symbol font's own codes, plus 0xF000.
_PLAIN = {0xF000 + code: chr(code) for code in range(0x20, 0x7F)}
_SYMBOL = (
    _run(0xF020, " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼")
    | _run(0xF0A0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…")
    | _run(0xF0D2, "®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑")
)
# No dingbat with one of these codes is in common use.
_SIGNS = {code: sign for code, sign in _SYMBOL.items() if sign in "•−μ≤≥±°×≈"}
_DINGBATS = {
    "wingdings2": dict.fromkeys("PR", _TICK) | dict.fromkeys("OQST", _CROSS),
    "wingdings3": {},
    "wingdings": dict(zip("üþûýàèáéâêßç", "✓✓✗✗→→↑↑↓↓←←", strict=True)),
    "webdings": {"a": _TICK, "r": _CROSS},
    # MuPDF reads the glyph names a19 to a24 as codes.
    "dingbat": dict.fromkeys("34\x13\x14✓✔", _TICK) | dict.fromkeys("5678\x15\x16\x17\x18✕✖✗✘", _CROSS),
}
_UNKNOWN = re.compile(r"[\x00-\x1f\x7f-\x9f\ue000-\uf8ff]")


def decoded(text: str, font: str) -> str:
    kind = _kind_of(font)
    if not kind and text.isascii() and text.isprintable():
        return text
    if kind in _DINGBATS and len(inked := text.strip(" \t\x07\xa0")) == 1:
        # A dingbat can have any character's code.
        return _DINGBATS[kind].get(chr(ord(inked) & 0xFF) if inked >= "\uf000" else inked, "•") + " "
    if kind == "courier" and text.strip() == "o":
        return "• "
    text = text.translate(_EVERY_FONT)
    if kind == "symbol" or (kind not in _DINGBATS and len(text.strip()) < 3):
        # A font that is embedded without its name is most often Symbol, if it prints a sign at a time.
        text = text.translate(_SYMBOL if kind == "symbol" else _SIGNS)
    elif kind not in _DINGBATS:
        text = text.translate(_PLAIN)
    return unicodedata.normalize("NFC", _UNKNOWN.sub("\ufffd", text))


@lru_cache(maxsize=1024)
def _kind_of(font: str) -> str:
    name = re.sub(r"[\W_]", "", font.lower())
    return next((kind for kind in (*_DINGBATS, "symbol", "courier") if kind in name), "")
