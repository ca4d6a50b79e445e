"""The documents that an index names, and which of them is the report in hand."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from gridx.reading.content_index.names import plain
from gridx.reading.numbering import Numbering
from gridx.reading.pages import Page

Kind = Literal["this", "sustainability", "annual", "part", "outside", "titled"]

_MARGIN = 0.1
_RUNNING_SHARE = 0.25
_LATEST_FIRST_PAGE = 5
_LONGEST_TITLE = 80

_KINDS: dict[Kind, str] = {
    "this": r"(?i:this (?:report|document)|(?:questo|presente) (?:documento|bilancio)|este informe|ce rapport)",
    "sustainability": (
        r"(?i:(?:sustainability|sustainable development|CSR|ESG|(?:corporate|social) responsibility) report"
        r"|non-financial (?:statement|report|declaration)|(?:bilancio|rapporto|report) di sostenibilità"
        r"|dichiarazione (?:consolidata )?(?:di carattere )?non finanziari[ao]|nachhaltigkeitsbericht"
        r"|(?:informe|memoria|reporte) de sostenibilidad|relatório de sustentabilidade|rapport RSE)"
        r"|SR|SDR|DNF|DCNF|NFS|NFR|NFD|DPEF|EINF|BdS|NB"
    ),
    "annual": (
        r"(?i:(?:annual|integrated)(?: financial| integrated| annual)? reports?(?: (?:and|&) accounts)?"
        r"|(?:universal )?registration document|relazione (?:finanziaria(?: annuale)?|annuale)|geschäftsbericht"
        r"|bilancio integrato|rapport annuel|document (?:de référence|d.enregistrement universel)"
        r"|(?:informe|memoria|relatório) anual)|I?AR|ARA|AFR|IR|URD|RFA|GB"
    ),
    "part": (
        r"(?i:(?:corporate governance|remuneration|compensation|management|directors.|financial) report"
        r"|report on (?:corporate governance|operations|remuneration)|(?:consolidated )?financial statements"
        r"|corporate governance statement|relazione (?:sul governo societario|sulla (?:gestione|remunerazione))"
        r"|bilancio (?:consolidato|d.esercizio)|cuentas anuales)|CGR"
    ),
    "outside": r"(?i:(?:form )?(?:10-K|20-F|40-F)|proxy(?: statement)?|information circular|annual information form)|CDP",
    "titled": (
        r"(?:(?!See|Refer|The|Our|About|This)[A-Z][\w&-]+ ){1,3}Report"
        r"|(?i:modern slavery statement|(?:ESG )?(?:data|fact) ?(?:book|pack)|ESG supplement)"
    ),
}
_YEAR = r"(?:FY ?)?20\d\d(?:[/-](?:20)?\d\d(?!\d))?|FY ?\d\d"
_MENTION = re.compile(
    rf"(?<!\w)(?:(?:{_YEAR}) )?(?:{'|'.join(f'(?P<{kind}>{names})' for kind, names in _KINDS.items())})"
    rf"(?:,? ?(?:{_YEAR})|(?<=[A-Z])[12]\d(?=[:,]? ?[(p]))?(?![^\W\d])".replace(" ?", r"\s?").replace(" ", r"\s")
)
_WEB = re.compile(r"https?:|www\.|\.(?:com|org|net|it|sg)\b|\b(?:web ?site|sito|sitio web|site web)\b", re.IGNORECASE)


class Mention(NamedTuple):
    start: int
    end: int
    kind: Kind
    name: str
    years: frozenset[str]


def mentions(text: str) -> list[Mention]:
    return [_mention(match) for match in _MENTION.finditer(text)]


def names_a_website(text: str) -> bool:
    return bool(_WEB.search(text))


def _mention(match: re.Match[str]) -> Mention:
    kind = next(kind for kind in _KINDS if match[kind])
    name = match[kind]
    if kind == "titled":
        # "Acme Annual Report" is an annual report.
        kind = next((known for known, names in _KINDS.items() if re.search(rf"\b(?:{names})$", name)), kind)
    return Mention(match.start(), match.end(), kind, plain(name), frozenset(re.findall(r"20\d\d", match[0])))


class Identity:
    """What a report calls itself, on its cover and in its running heads."""

    def __init__(self, pages: Sequence[Page], numbering: Numbering, index_pages: set[int]) -> None:
        self._pages = pages
        self._body = [page for page in pages if page.number not in index_pages]
        self._is_extract = min(numbering.printed_pages, default=1) > _LATEST_FIRST_PAGE

    def is_own(self, mention: Mention) -> bool:
        """Whether the mention is of this file, or of a chapter in it."""
        if mention.kind == "this":
            return True
        years = {year for own in self._own_names if own.kind == mention.kind for year in own.years}
        if mention.years and years and max(mention.years) < min(years):
            return False
        if mention.kind == "sustainability" or any(own.name == mention.name for own in self._own_names):
            return True
        is_annual = self._is_extract or any(own.kind == "annual" for own in self._own_names)
        if mention.kind == "annual":
            return is_annual
        if mention.kind == "part" and is_annual:
            return True
        return mention.kind != "outside" and any(title.endswith(mention.name) for title in self._titles)

    @cached_property
    def _own_names(self) -> list[Mention]:
        running = Counter(text for page in self._pages for text in _margin_texts(page))
        counts: Counter[Mention] = Counter()
        for text, count in running.items():
            counts.update({mention._replace(start=0, end=0): count for mention in mentions(text)})
        least = max(2, _RUNNING_SHARE * len(self._pages))
        cover = [line for line in self._pages[0].lines if len(line.text) < _LONGEST_TITLE]
        largest = max((line.size for line in cover), default=0)
        title = " ".join(line.text for line in cover if line.size >= largest / 3 and len(cover) < 30)
        return [*mentions(title), *(mention for mention, count in counts.items() if count >= least)]

    @cached_property
    def _titles(self) -> set[str]:
        """Lines that could be headings."""
        lines = (line for page in self._body for line in page.lines if len(line.text) < _LONGEST_TITLE)
        return {plain(line.text) for line in lines if line.bold or line.size > 12 or line.text.isupper()}


def _margin_texts(page: Page) -> set[str]:
    """The text at the head, at the foot, and running up the sides."""
    head = [line.text for line in page.lines if line.y1 < _MARGIN * page.height]
    foot = [line.text for line in page.lines if line.y0 > (1 - _MARGIN) * page.height]
    sides = [line.text for line in page.lines if not line.upright]
    return {" ".join(text for text in texts if len(text) < 2 * _LONGEST_TITLE) for texts in (head, foot, sides)}
