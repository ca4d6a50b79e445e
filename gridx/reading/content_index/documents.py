"""The documents that an index names, and which of them is the report in hand."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from gridx.reading.content_index.names import plain
from gridx.reading.layout.numbering import Numbering
from gridx.reading.pdf.page import Page
from gridx.records import Place

Kind = Literal["this", "sustainability", "annual", "part", "outside", "titled"]

_MARGIN = 0.1
_RUNNING_SHARE = 0.25
_LATEST_FIRST_PAGE = 5
_LONGEST_TITLE = 80
_LONGEST_CHAPTER = 15
_BODY_SIZE = 11
_SHORTEST_ANNUAL = 60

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
    "outside": r"(?i:(?:form )?(?:10-K|[24]0-F)|proxy(?: statement)?|information circular|annual information form)|CDP",
    "titled": (
        r"(?:(?!See|Refer|The|Our|About|This)[A-Z][\w&-]+ ){1,3}(?<!Assurance )(?<!Audit )Report"
        r"|(?i:modern slavery statement|(?:ESG )?(?:data|fact) ?(?:book|pack)|ESG (?:supplement|data cent(?:re|er)))"
    ),
}
_YEAR = r"(?:FY ?)?20\d\d(?:[/-](?:20)?\d\d(?!\d))?|FY ?\d\d"
_MENTION = re.compile(
    rf"(?<!\w)(?:(?:{_YEAR}) )?(?:{'|'.join(f'(?P<{kind}>{names})' for kind, names in _KINDS.items())})"
    rf"(?:,? ?(?:{_YEAR})|(?<=[A-Z])[12]\d(?=,? ?[(pP]|:|[\x20]\d))?(?![^\W\d])".replace(" ?", r"\s?").replace(
        " ", r"\s"
    )
)
_THEN_CHAPTER = re.compile(r" ?[-–—:>(]\s?")
_ACCOUNTS = re.compile(
    r"notes to (?:the )?(?:consolidated )?financial statements|(?:consolidated )?statements? of cash flows"
    r"|rendiconto finanziario(?: consolidato)?"
)
_WEB = re.compile(r"https?:|www\.|\b(?:web ?site|sito|sitio web|site web)\b", re.IGNORECASE)


class Mention(NamedTuple):
    start: int
    end: int
    kind: Kind
    name: str
    years: frozenset[str]


def mentions(text: str) -> list[Mention]:
    """In "AR - Corporate Governance Report", the second name is only a chapter of the first."""
    found: list[Mention] = []
    for mention in map(_mention, _MENTION.finditer(text)):
        is_chapter = mention.kind in ("part", "titled") and found and found[-1].kind in ("annual", "sustainability")
        if not (is_chapter and _THEN_CHAPTER.fullmatch(text, found[-1].end, mention.start)):
            found.append(mention)
    return found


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

    def is_own(self, mention: Mention, cited: Sequence[Place] = ()) -> bool:
        """Whether the mention is of this file, or of a chapter in it that holds the cited places."""
        if mention.kind == "this":
            return True
        years = {year for own in self._own_names if own.kind == mention.kind for year in own.years}
        if mention.years and years and max(mention.years) < min(years):
            return False
        is_named = mention.kind != "annual" and any(own.name == mention.name for own in self._own_names)
        if mention.kind == "sustainability" or is_named:
            return True
        if mention.kind in ("annual", "part") and self._is_annual:
            return True
        if mention.kind in ("annual", "outside"):
            return False
        starts = [page for title, page in self._titles if f" {title}".endswith(f" {mention.name}")]
        return any(0 <= place.pdf_page - start < _LONGEST_CHAPTER for start in starts for place in cited)

    @cached_property
    def _is_annual(self) -> bool:
        kinds = {own.kind for own in self._own_names}
        # A short sustainability report can keep the running head of the annual report that it goes with.
        is_named = "annual" in kinds and ("sustainability" not in kinds or len(self._pages) > _SHORTEST_ANNUAL)
        is_long = len(self._pages) > _SHORTEST_ANNUAL
        return self._is_extract or is_named or (is_long and any(_ACCOUNTS.fullmatch(it) for it, _ in self._titles))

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
    def _titles(self) -> set[tuple[str, int]]:
        """Lines that could be headings, each with its PDF page."""
        return {
            (plain(line.text), page.number)
            for page in self._body
            for line in page.lines
            if len(line.text) < _LONGEST_TITLE
            and (line.bold or line.size > _BODY_SIZE or line.text.isupper() or line.furniture)
        }


def _margin_texts(page: Page) -> set[str]:
    """The text at the head, at the foot, and running up the sides."""
    head = [line.text for line in page.lines if line.y1 < _MARGIN * page.height]
    foot = [line.text for line in page.lines if line.y0 > (1 - _MARGIN) * page.height]
    sides = [line.text for line in page.lines if not line.upright]
    return {" ".join(text for text in texts if len(text) < 2 * _LONGEST_TITLE) for texts in (head, foot, sides)}
