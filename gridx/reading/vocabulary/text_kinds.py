"""What the wording of a line says about its place in a paragraph, a list or a table."""

import re
import unicodedata
from functools import lru_cache

from gridx.reading.vocabulary.languages import words

BULLETS = "•●○◦▪▫■□◆◇♦❖▶►▸▷➢➤➔→⇒✓✔✗❯›‣·∙⚫\ufffd\ue000-\uf8ff"
BULLET = re.compile(rf"(?:[{BULLETS}]\s*)+")
# These also start wrapped lines of running text, so they need the layout's support.
ENUMERATOR = re.compile(r"(?:[-–—−>»*+]|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})\)|(?:\d{1,2}|[a-z]|[ivx]{2,4})\.)(?:\s+|$)")
SECTION_NUMBER = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*|[A-Z]|[IVX]{2,4})\.|\d{1,2}(?:\.\d{1,2})+")
NUMBERED_TITLE = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.? [A-ZÀ-Þ]\S* \S")
CAPTION = re.compile(rf"{words('caption')}\s*\d", re.IGNORECASE)
# Accounts set these apart, at the left of the figure's column.
CURRENCIES = frozenset("$€£¥")
# "<30" and "30-50" name rows and columns, although they look like figures.
AGE_GROUP = re.compile(r"(?:[<>≤≥] ?[2-6]\d|[1-5]\d ?[-–] ?[2-6]\d)(?: [a-z]+)?")
_SENTENCE_END = re.compile(r"[.!?…。][\"”’»')\]\s*†¹²³⁴⁵⁶⁷⁸⁹⁰]*$")
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|vs|approx|incl|No|Mr|Mrs|Ms|Dr|Prof|St|art|n)\.$")
_LINKING_WORD = re.compile(rf"(?:,| {words('linking')})$")
_WORD = re.compile(r"[^\W\d_]{2,}")
_IDEOGRAPH = re.compile(r"[\u3040-\u9fff]")
_FIGURE = re.compile(
    r"[(\[]?(?:[-–−+<>≤≥~≈±] ?)?(?:(?:[A-Z]{0,3}[$€£¥]|RM|FY|CY) ?)?[-–−(]?\d[\d.,'’ ]*(?:/\d{2,4})?"
    r" ?(?:%|[€$£]|pts?|pp|x|[kKmM]|bn|[kMGT]Wh?|[GT]J|t|kg|m[23²³]|tCO[2₂]e?)?[)\]]? ?%?[*†^#]*"
)
_QUANTITY = re.compile(rf"(?:{_FIGURE.pattern}) (?![A-Z][a-z]{{3}})[^\s\d]\S{{0,11}}(?<![.,:;])")
_PLACEHOLDER = re.compile(r"[-–—−]+|[nN][./]?[adAD]\.?|Nil|NIL|nil|[✓✔✗✘✕✖☑☒]")
_VALUE = re.compile("|".join(pattern.pattern for pattern in (_FIGURE, _QUANTITY, _PLACEHOLDER)))
_YEAR = re.compile(
    r"(?:FY|CY) ?\d{2,4}(?:/\d{2,4})?\W*|(?:\d\d?[./]\d\d?[./])?(?:19|20)\d\d(?:/\d{2,4}|[./-]\d\d[./-]\d\d)?\W*"
)

# Each step of the layout asks again about the lines of the page in hand.
_remembered = lru_cache(maxsize=4096)


@_remembered
def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-12:])) and not _ABBREVIATION.search(text[-9:])


def is_closed(text: str) -> bool:
    return ends_sentence(text) or text.endswith(":")


def breaks_off(text: str) -> bool:
    """Whether the text stops at a word that nothing ends with."""
    return bool(_LINKING_WORD.search(text[-6:]))


@_remembered
def starts_lower(text: str) -> bool:
    """Whether the text starts in the middle of a sentence. "iPhone" and "a) first" do not."""
    word = text.lstrip("(“‘\"'«[ ")
    return word[:1].islower() and not word[1:2].isupper() and not ENUMERATOR.match(text)


@_remembered
def word_count(text: str) -> int:
    """Words of letters. Chinese and Japanese, which have no spaces, count a word for every two characters."""
    return len(_WORD.findall(text)) + (0 if text.isascii() else len(_IDEOGRAPH.findall(text)) // 2)


def is_figure(text: str) -> bool:
    """Whether the text is one number, with perhaps a sign, a currency or a short unit."""
    return len(text) < 24 and bool(_FIGURE.fullmatch(text))


@_remembered
def is_value(text: str) -> bool:
    """What a table's cell holds: a figure, perhaps with its unit, or what stands for a missing one."""
    return len(text) < 24 and bool(_VALUE.fullmatch(text))


def is_amount(text: str) -> bool:
    """A value that is neither missing nor a year."""
    return is_value(text) and not (_PLACEHOLDER.fullmatch(text) or is_year(text.partition(" ")[0]) or is_year(text))


@_remembered
def is_year(text: str) -> bool:
    return bool(_YEAR.fullmatch(text))


def plain(text: str) -> str:
    """Lower-case words without accents, punctuation or "and"."""
    letters = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return " ".join(word for word in re.findall(r"\w+", letters) if word != "and")
