"""Which of the documents that an index names is the report in hand."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import inf

from gridx.reading.content_index.citations import citations
from gridx.reading.content_index.documents import ANOTHER, THIS, YEAR, Mention, mentions
from gridx.reading.content_index.rows import IndexRow, Location
from gridx.reading.content_index.section_names import SectionNames
from gridx.reading.layout.numbering import Numbering
from gridx.reading.pdf.page import Page
from gridx.reading.vocabulary.languages import COMMON_WORDS, whole_words, words
from gridx.reading.vocabulary.text_kinds import plain
from gridx.records import Place

_MARGIN, _RUNNING_SHARE = 0.1, 0.25
_LATEST_FIRST_PAGE, _LONGEST_CHAPTER, _SHORTEST_ANNUAL = 5, 15, 60
_LONGEST_TITLE, _FEWEST_CITATIONS = 80, 3

_ACCOUNTS = whole_words("accounts")
_NO_DOCUMENT = whole_words("page", "numbered", "chapter", "part_of_report", "month")
_INITIALS = r"[A-Z][A-Za-z&]?[A-Z]{1,4}"
# Before pages or a section's name, or in brackets after pages.
_CITED_INITIALS = re.compile(
    rf"(?:^|[;,•] ?)({_INITIALS})(?: ?(?:{YEAR}))?(?::|[ ,(]+(?i:(?:{words('page')}|p|S)\.? ?)?\d)"
    rf"|\d \(({_INITIALS})\)",
    re.MULTILINE,
)


class Identity:
    """What a report calls itself, on its cover and in its running heads, and what its index calls it."""

    def __init__(self, pages: Sequence[Page], numbering: Numbering, names: SectionNames, rows: list[IndexRow]) -> None:
        index = names.index_pages
        # A chapter's title may stand only in its running head.
        body = (page for page in pages if page.number not in index)
        self._chapters = {(plain(line.text), page.number) for page in body for line in page.lines if line.furniture}
        self._chapters |= {(name, it.page) for name, found in names.by_name.items() for it in found}
        self._titles = {title for title, _ in self._chapters}
        self._pages, self.is_only_an_index = pages, len(pages) - len(index) <= 1 < len(index)
        self._key = "\n".join(it.text for page in pages if {page.number, page.number + 1} & index for it in page.lines)
        self._is_extract = numbering.lowest > _LATEST_FIRST_PAGE
        self._cells = [row.text for row in rows if row.codes]
        self._cited = [mention for cell in self._cells for mention in mentions(cell)]
        cover = [line for line in pages[0].lines if len(line.text) < _LONGEST_TITLE]
        least = max(line.size for line in cover) / 3 if 0 < len(cover) < 30 else inf
        self._cover = " ".join(line.text for line in cover if line.size >= least)
        self._margins = Counter(text for page in pages for text in _margin_texts(page))
        running = Counter(it._replace(start=0, end=0) for text in self._margins.elements() for it in mentions(text))
        often = max(2, _RUNNING_SHARE * len(pages))
        self._own_names = [*mentions(self._cover), *(mention for mention, count in running.items() if count >= often)]
        self._aliases = self._volumes() | self._initials()

    def with_plain_names(self, row: IndexRow) -> IndexRow:
        """The row with THIS or ANOTHER for each title or abbreviation that only this index uses."""
        locations = [Location(*map(self._plain_names, location)) for location in row.locations]
        return replace(row, locations=locations, names=self._plain_names(row.names), notes=self._plain_names(row.notes))

    def _plain_names(self, text: str) -> str:
        for name in sorted(self._aliases, key=len, reverse=True):
            pattern = r"\W+".join(re.findall(r"\w+", name))
            text = re.sub(rf"(?<!\w){pattern}(?![^\W\d])", THIS if self._aliases[name] else ANOTHER, text)
        return text

    def is_own(self, mention: Mention, cited: Sequence[Place] = ()) -> bool:
        """Whether the mention is of this file, or of a chapter in it that holds the cited places."""
        if mention.kind == "this":
            return True
        years = {year for own in self._own_names if own.kind == mention.kind for year in own.years}
        if mention.years and years and max(mention.years) < min(years):
            return False
        if mention.kind != "annual" and any(own.name == mention.name for own in self._own_names):
            return True
        if mention.kind == "sustainability":
            return not self._is_companion
        if mention.kind in ("annual", "part") and self._is_annual:
            return True
        if mention.kind in ("annual", "outside"):
            return False
        starts = [page for title, page in self._chapters if f" {title}".endswith(f" {mention.name}")]
        return any(0 <= place.pdf_page - start < _LONGEST_CHAPTER for start in starts for place in cited)

    def _volumes(self) -> dict[str, bool]:
        """The titles that stand before pages again and again, and whether each is this report's."""
        cited = (citation for cell in self._cells for citation in citations(cell) if not citation.document)
        labels = Counter(citation.label.rpartition("\n")[2] for citation in cited)
        titles = [label for label, count in labels.items() if count >= _FEWEST_CITATIONS and " " in plain(label)]
        own = [title for title in titles if self._is_title(title)]
        # "Acme 2021" is another volume where "Acme 2021 - Data" is this one.
        own = [title for title in own if not any(title != other and title in other for other in own)]
        return {title: title in own for title in titles if title in own or (own and plain(title) not in self._titles)}

    def _initials(self) -> dict[str, bool]:
        """Abbreviations are of other documents, unless a key or the cover shows otherwise, or all rows use one."""
        cited = Counter(it for cell in self._cells for it in {a or b for a, b in _CITED_INITIALS.findall(cell)})
        paged = [cell for cell in self._cells if citations(cell)]
        spelled = "".join(word[0] for word in plain(self._cover).split() if word not in COMMON_WORDS)
        in_titles = {word for name in self._titles for word in name.split()}
        found: dict[str, bool] = {}
        usual: list[str] = []
        for initials, count in cited.most_common():
            if keyed := self._keyed(initials):
                found[initials] = self._is_title(keyed) or any(map(self._is_own_name, mentions(keyed)))
            elif not (mentions(initials) or _NO_DOCUMENT.fullmatch(initials) or initials.lower() in in_titles):
                found[initials] = initials.lower() in spelled
                usual += [initials] * (2 * count > len(paged))
        is_named = any(found.values()) or any(it.kind in ("sustainability", "this") for it in self._cited)
        return found if is_named else found | dict.fromkeys(usual[:1], True)

    def _keyed(self, initials: str) -> str:
        """What a key such as "CR = Climate Report" or "Climate Report (CR)" says, if it is an unusual meaning."""
        key = re.search(rf"\b{initials} ?= ?([^\n,;|=]+)|([^\n,;.()]+) \({initials}\)", self._key)
        name = key[1] or " ".join(key[2].split()[-len(initials) - 2 :]) if key else ""
        kinds = [it.kind for it in mentions(name)]
        is_usual = bool(mentions(initials)) and (not kinds or mentions(initials)[0].kind in kinds)
        return name if not is_usual and (kinds or (key and key[1]) or self._is_title(name)) else ""

    def _is_own_name(self, mention: Mention) -> bool:
        return not self._is_annual if mention.kind == "sustainability" else self.is_own(mention)

    def _is_title(self, name: str) -> bool:
        running = (text for text, count in self._margins.items() if count >= max(2, len(self._pages) / 2))
        name, *titles = (plain(re.sub(YEAR, "", text)) for text in (name, self._cover, *running))
        return " " in name and any(name in title for title in titles)

    @cached_property
    def _is_companion(self) -> bool:
        """Whether the index cites this file under another title, and no part of it is a sustainability report."""
        named = {it.name for it in self._own_names if it.kind == "titled"}
        is_cited = any(it.name in named or (it.kind == "annual" and self._is_annual) for it in self._cited)
        if self._is_extract or not (is_cited or any(is_own and " " in it for it, is_own in self._aliases.items())):
            return False
        titled = (mention for title in self._titles for mention in mentions(title))
        return not any(mention.kind == "sustainability" for mention in (*self._own_names, *titled))

    @cached_property
    def _is_annual(self) -> bool:
        kinds = {own.kind for own in self._own_names}
        is_long = len(self._pages) > _SHORTEST_ANNUAL
        # A short sustainability report can keep the running head of the annual report that it goes with.
        is_named = "annual" in kinds and ("sustainability" not in kinds or is_long)
        return self._is_extract or is_named or (is_long and any(map(_ACCOUNTS.fullmatch, self._titles)))


def _margin_texts(page: Page) -> set[str]:
    """The text at the head, at the foot, and running up the sides, without page numbers."""
    head = [line.text for line in page.lines if line.y1 < _MARGIN * page.height]
    foot = [line.text for line in page.lines if line.y0 > (1 - _MARGIN) * page.height]
    sides = [line.text for line in page.lines if not line.upright]
    joined = (" ".join(text for text in texts if len(text) < 2 * _LONGEST_TITLE) for texts in (head, foot, sides))
    return {re.sub(r"(?<!\S)\d{1,3}(?!\S)", "", text).strip() for text in joined}
