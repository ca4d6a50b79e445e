"""The company that a report is about, read from its own words.

A company goes by a word that its report never writes in lower case, uses on many pages, and treats as a speaker.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from math import log1p

from gridx.records import Document

_LEGAL_FORM = (
    r"(?:(?i:(?:pte\.? |pty\.? |co\.,? )?ltd|plc|inc|corp|llc|gmbh|kgaa|s\.p\.a|s\.r\.l|s\.a\.s|s\.a|n\.v|b\.v)"
    r"|Limited|LIMITED|Corporation|CORPORATION|Berhad|Bhd|Tbk|AG|SE|SpA|Srl|SA|NV|AB|Oyj|A/S)(?![\w-])"
)
_GROUP_AFTER = r"(?:Group|GROUP|Gruppe|Konzerns?|Holdings?|HOLDINGS?)\b"
_GROUP_BEFORE = r"(?i:gruppo|groupe|grupo)"
_WORD = r"[^\W\d_](?:\w|[.&](?=\w))*"
_CAPITALISED = rf"(?<![\w.&])(?!{_LEGAL_FORM})(?=[a-z]{{0,2}}[A-ZÀ-Þ]){_WORD}"
_NAME = rf"{_CAPITALISED}(?:(?:[ -]| (?:&|and|di) ){_CAPITALISED}){{0,5}}"
_FIRM = re.compile(rf"(?P<name>{_NAME})\.?,? {_LEGAL_FORM}")
# Such as: Acme Limited (the "Company"), or Acme Limited and its subsidiaries.
_INTRODUCED = re.compile(
    rf"{_FIRM.pattern}\.?(?:[’']s)? (?:\([^)]{{0,50}}(?:[“\"‘«]|\bthe )(?:Company|Group|Società|Capogruppo|Société)\W"
    r"|(?:\([^)]{0,40}\),? )?(?:and|together with) its subsidiaries)"
)
_AS_SPEAKER = re.compile(
    rf"(?P<name>{_NAME})(?:[’']s\b|[ -]{_GROUP_AFTER}|,? {_LEGAL_FORM}|,? (?:we|nous|wir)\b"
    r"| (?:has|is committed|believes|also|continues|aims|will|ha|si impegna|s.engage|hat)\b)"
    rf"|\b{_GROUP_BEFORE} (?P<group>{_WORD})"
)
_AS_PLACE = re.compile(rf"\b(?:[Ii]n|en) (?:the )?((?>{_NAME}))(?![’']| {_LEGAL_FORM})")
_ADDRESS = re.compile(r"(?:www\.|@|https?://)([\w.-]+)")
# What every report names, and so none is named after.
_EVERYONES = frozenset(
    re.findall(
        r"\S+",
        """
        gri esg sdg sdgs ghg csr rse iso tcfd sasb esrs csrd cdp ifrs eu un us uk ceo co2 co2e covid scope
        group gruppo groupe grupo gruppe konzern company società société compañía unternehmen gesellschaft
        board committee directors director vorstand aufsichtsrat management manager sustainability report
        annual disclosure parent capogruppo holding holdings the our we it this at as in for il la le die der about
        """,
    )
)
_LEAST_SCORE = 0.6
_DECLARED_BONUS = 6
_MOST_MENTIONS, _ALWAYS = 0.6, 0.9


def company_name(document: Document) -> str | None:
    """Without its legal form, which one year's report spells out and the next does not."""
    text = "\n".join(paragraph.text for paragraph in document.paragraphs)
    # The names that the report declares as its own: the first in its text, and the first on its cover.
    matches = (_INTRODUCED.search(text), _FIRM.search(document.cover))
    declared = [name for match in matches if match and (name := _trimmed(match["name"]))]
    scores = _scores(document, text, {word for name in declared for word in _words(name)})
    word = max(scores, key=scores.__getitem__, default="")
    if scores.get(word, 0) < _LEAST_SCORE:
        return _as_spelled(declared[0], text) if declared else _from_cover(document.cover, text)
    name = _as_spelled(_in_full(word, declared, text, document.cover), text)
    # A name that is hardly ever written without "'s" ends in it.
    possessives = re.findall(rf"{re.escape(name)}[’']s\b", text)
    return possessives[0] if len(possessives) > _ALWAYS * text.count(name) else name


def _scores(document: Document, text: str, declared: Collection[str]) -> dict[str, float]:
    """For each capitalised word, how much it behaves like the company's name."""
    pages: dict[str, set[int]] = defaultdict(set)
    uses: Counter[str] = Counter()
    capitalised: Counter[str] = Counter()
    for paragraph in document.paragraphs:
        for word in re.findall(_WORD, _ADDRESS.sub(" ", paragraph.text)):
            uses[folded := word.casefold()] += 1
            if not word.islower():
                capitalised[folded] += 1
                pages[folded].add(paragraph.pdf_page)
    as_speaker = Counter(word for it in _AS_SPEAKER.finditer(text) for word in _words(it["name"] or it["group"]))
    as_place = Counter(word for name in _AS_PLACE.findall(text) if name == _trimmed(name) for word in _words(name))
    domains = set(re.split(r"[ .-]", " ".join(_ADDRESS.findall(f"{document.cover}\n{text}")).casefold()))
    on_cover = set(_words(document.cover))
    page_count = len({paragraph.pdf_page for paragraph in document.paragraphs})

    def score(word: str) -> float:
        is_proper = (capitalised[word] / uses[word]) ** 3
        is_no_place = max(1 - 3 * as_place[word] / uses[word], 0.1)
        vouched_for = 1 + (word in on_cover) + (word in domains) + _DECLARED_BONUS * (word in declared)
        speaks = (0.2 + log1p(as_speaker[word])) ** 2
        return is_proper * is_no_place * speaks * vouched_for * len(pages[word]) / page_count

    common = re.compile(rf"(?i:{_LEGAL_FORM})|pte|pty|reit|banca|banque|bank|fy\d*|.")
    return {word: score(word) for word in capitalised if word not in _EVERYONES and not common.fullmatch(word)}


def _from_cover(cover: str, text: str) -> str | None:
    """For a report that says "we": the first name on its cover that is also the subject of one of its sentences."""
    for name in filter(None, map(_trimmed, re.findall(_NAME, cover))):
        spelled = _as_spelled(name, text)
        is_common = re.search(rf"\b{re.escape(spelled.split()[0].lower())}\b", _ADDRESS.sub(" ", text))
        if not is_common and re.search(rf"(?:^|[.!?,] ){re.escape(spelled)} [a-z]", text, re.MULTILINE):
            return spelled
    return None


def _in_full(word: str, declared: Sequence[str], text: str, cover: str) -> str:
    """The name that the word is part of or stands for."""
    for name in declared:
        if word in _words(name) or _abbreviates(word, name):
            return name
    defined = re.compile(rf"({_NAME})(?:,? {_LEGAL_FORM})?\.? \((?:the )?\W?(?i:{re.escape(word)})\b")
    names = [*defined.findall(text), *re.findall(_NAME, cover)]
    if spelled_out := next((name for name in names if _abbreviates(word, name)), None):
        return _trimmed(spelled_out)
    return _usual_name(word, text)


def _usual_name(word: str, text: str) -> str:
    """The longest run of capitalised words that most mentions have around it, as "Rio Tinto" for "tinto"."""
    runs: Counter[str] = Counter()
    for name in re.findall(_NAME, text):
        parts = name.split()
        at = next((at for at, part in enumerate(parts) if word in _words(part)), None)
        if at is not None:
            around = ((start, end) for start in range(at + 1) for end in range(at + 1, len(parts) + 1))
            runs.update({_trimmed(" ".join(parts[start:end])) for start, end in around})
    most = max(runs.values(), default=0)
    return max((run for run, count in runs.items() if count > _MOST_MENTIONS * most), key=len, default=word)


def _abbreviates(word: str, name: str) -> bool:
    """Whether the word's letters are initials of the name's words, in order, or of "Limited" after them."""
    letters, initials = re.sub(r"\W", "", word), [part[0] for part in _words(name) if part != "and"]
    remaining = iter([*initials, "l"])
    return len(initials) > 1 and initials[0] == letters[0] and all(letter in remaining for letter in letters)


def _trimmed(name: str) -> str:
    """Without the words around it that are no part of it, as in "The Acme Group Annual Report"."""
    parts = re.sub(rf"[ -]{_GROUP_AFTER}.*", "", name).split()
    own = [at for at, part in enumerate(parts) if part.casefold() not in {*_EVERYONES, "and", "&", "di"}]
    return " ".join(parts[own[0] : own[-1] + 1]) if own else ""


def _as_spelled(name: str, text: str) -> str:
    """A cover is often in capitals, so each word takes the spelling that the text gives it most."""

    def spelled(match: re.Match[str]) -> str:
        spellings = Counter(re.findall(rf"\b{re.escape(match[0])}\b", text, re.IGNORECASE))
        usual = max(spellings, key=spellings.__getitem__, default=match[0].title())
        return usual.title() if usual.islower() and usual != "and" else usual

    return re.sub(_WORD, spelled, name) if name.isupper() else name


def _words(text: str) -> list[str]:
    return re.findall(_WORD, text.casefold())
