"""The rows of a review sheet that accept, reject or add labels."""

import re
from collections.abc import Sequence
from functools import cache, partial
from itertools import product
from typing import cast, get_args

from gridx.analysis.export import sdg_code
from gridx.analysis.review.entries import Entry, decision_in, withdrawal
from gridx.errors import GridxError
from gridx.labelling.scorer import Scorer
from gridx.records import Annotation, Link, Role
from gridx.spreadsheets.reader import Row
from gridx.store.codes import TypedCodes
from gridx.store.records import Report, Review, StoredParagraph, sdg_codes
from gridx.store.reviews import PAGE_SLACK, Quote, place
from gridx.store.snapshot import Snapshot
from gridx.taxonomy.entries import Disclosure, Sdg

_PAGE = re.compile(r"\d{1,6}")
_DAY_NUMBER = re.compile(r"\d{5}")
# Fewer words than this could stand for any paragraph on the page.
_SHORTEST_EXCERPT = 5
_NO_SDG = "none"


class LabelRows:
    def __init__(self, snapshot: Snapshot, scorer: Scorer, has_cell_types: bool) -> None:
        self._snapshot = snapshot
        self._scorer, self._catalog = scorer, scorer.catalog
        self._has_cell_types = has_cell_types
        self._unplaced = snapshot.unplaced_reviews()
        self._report = cache(snapshot.report)
        self._paragraphs = cache(lambda name: snapshot.paragraphs_of(snapshot.report(name)))
        self._embedded = cache(lambda name: snapshot.embedded(snapshot.report(name)))
        self._standing: dict[tuple[object, ...], set[str]] = {}

    def read(self, row: Row) -> list[Entry]:
        gri, sdg, page = row.code("gri"), row.code("sdg").replace(",", "."), row.code("pdf_page")
        try:
            if not (row["report"] and row["text"] and _PAGE.fullmatch(page)):
                raise GridxError("it needs the report, the pdf_page as one number, and the paragraph's text.")
            return self._entries(row, self._disclosure(gri, self._report(row["report"])), sdg, int(page))
        except GridxError as error:
            raise row.error(str(error)) from error

    def mark_whole_rejections(self, reviews: Sequence[Review]) -> None:
        """Note on each of a sheet's rejections whether the sheet leaves its paragraph any label of that disclosure."""
        for review in reviews:
            if review.verdict == "rejected":
                self._standing[_disclosure_on_paragraph(review)].discard(review.label.pair)
        for review in reviews:
            if review.verdict == "rejected":
                review.whole_disclosure = not self._standing[_disclosure_on_paragraph(review)]

    def _entries(self, row: Row, disclosure: Disclosure, typed_sdg: str, page: int) -> list[Entry]:
        verdict, report = decision_in(row), self._report(row["report"])
        lost = [
            review
            for review in self._unplaced
            if (review.report_id, review.pdf_page, review.label.gri_id) == (report.report_id, page, disclosure.id)
            and review.quote.split() == row["text"].split()
        ]
        if lost and verdict == "withdrawn":
            return [Entry(row, withdrawal(review), review) for review in lost]
        copies = self._locate(row["report"], page, row["text"])
        earlier = [review for review in self._snapshot.reviews_of(copies[0]) if review.label.gri_id == disclosure.id]
        held = [label for copy in copies for label in copy.annotations if label.gri_id == disclosure.id]
        is_exact = self._has_cell_types and not row.is_number("sdg")
        target = self._sdg(typed_sdg, held + [review.label for review in earlier], is_exact)
        if verdict == "withdrawn" and earlier:
            meant = _meant([review.label for review in earlier], target) or [review.label for review in earlier]
            return [Entry(row, withdrawal(review), review) for review in earlier if review.label in meant]
        labels = _meant(held, target)
        if not labels and verdict == "rejected" and not any(it.verdict_by == "person" for it in held):
            # The sheet was exported before a relabelling gave the disclosure another target.
            labels = held
        if not labels and verdict == "accepted" and not typed_sdg:
            target = self._linked_target(disclosure, row["report"], copies[0])
        review = partial(Review, report_id=report.report_id, pdf_page=copies[0].pdf_page, quote=copies[0].text)
        latest, role = {review.label.pair: review for review in earlier}, _role(row["role"])
        entries = []
        for label in labels or [self._new_label(disclosure, target)]:
            given = review(label=label.model_copy(update={"role": role or label.role}), verdict=verdict)
            given.note = row["note"] or None
            self._standing[_disclosure_on_paragraph(given)] = {it.pair for it in held if it.verdict != "rejected"}
            entries.append(Entry(row, given, latest.get(label.pair), not labels))
        return entries

    def _locate(self, name: str, page: int, text: str) -> list[StoredParagraph]:
        """The paragraph, of which a page can hold several copies."""
        paragraphs = self._paragraphs(name)
        quotes = [Quote(p.position, p.pdf_page, p.text) for p in paragraphs if abs(p.pdf_page - page) <= PAGE_SLACK]
        found = [paragraphs[position] for position in place(page, text, quotes)]
        if not found or (text.split() != found[0].text.split() and len(text.split()) < _SHORTEST_EXCERPT):
            raise GridxError(
                f"no paragraph on PDF page {page} of {name} has this text. "
                f"Copy the paragraph, or at least {_SHORTEST_EXCERPT} words of it."
            )
        return found

    def _disclosure(self, typed: str, report: Report) -> Disclosure:
        if not typed:
            raise GridxError("gri is empty. Give a disclosure, such as 305-1.")
        if _DAY_NUMBER.fullmatch(typed):
            raise GridxError(f"gri is {typed}, a spreadsheet's number for a date. Type the code again, as text.")
        found = TypedCodes(self._catalog, report.editions).meant(typed)
        if len(found) != 1:
            raise GridxError(f"{typed} is not one disclosure. Choose from {', '.join(d.code for d in found)}.")
        return found[0]

    def _sdg(self, typed: str, held: list[Annotation], is_exact: bool) -> Sdg | None:
        if typed.casefold() in ("", _NO_SDG):
            return None
        sdg = self._catalog.find_sdg(typed)
        longer = f"{typed}0"
        is_confirmed = {typed, longer} & {label.sdg_target for label in held} == {typed}
        if sdg.is_target and longer in self._catalog.sdgs and not (is_exact or is_confirmed):
            raise GridxError(
                f"sdg is the number {typed}, which is also what a spreadsheet makes of {longer}. "
                f'Write "SDG {typed}" or "SDG {longer}".'
            )
        return sdg

    def _linked_target(self, disclosure: Disclosure, report: str, paragraph: StoredParagraph) -> Sdg | None:
        """Of the targets that the mapping gives the disclosure, that whose goal and text best fit the paragraph."""
        probes, windows = self._scorer.probes, self._embedded(report)[paragraph.position]

        def fit(target: Sdg) -> tuple[bool, float]:
            pairs = product((target.code, str(target.goal)), (windows, probes(disclosure.id)))
            return target.goal in paragraph.goals, sum(float((probes(code) @ to.T).max()) for code, to in pairs)

        return max((self._catalog.sdgs[code] for code in self._catalog.links[disclosure.id]), key=fit, default=None)

    def _new_label(self, disclosure: Disclosure, sdg: Sdg | None) -> Annotation:
        return Annotation(
            gri_standard=disclosure.standard,
            gri=disclosure.code,
            gri_edition=disclosure.edition,
            sdg=sdg.goal if sdg else None,
            sdg_target=sdg.code if sdg and sdg.is_target else None,
            score=1.0,
            link=self._link(disclosure, sdg) if sdg else "none",
            origin="person",
            role="discloses",
        )

    def _link(self, disclosure: Disclosure, sdg: Sdg) -> Link:
        links = self._catalog.links
        for target, link in links[disclosure.id].items():
            if sdg.code in (target, target.partition(".")[0]):
                return link
        siblings = self._catalog.resolve(disclosure.standard, disclosure.edition, {})
        official = (target for d in siblings for target, link in links[d.id].items() if link == "official")
        return "standard-level" if any(self._catalog.sdgs[target].goal == sdg.goal for target in official) else "none"


def _role(typed: str) -> Role | None:
    if typed and typed.casefold() not in get_args(Role):
        raise GridxError(f"{typed!r} is no role. Write {' or '.join(get_args(Role))}, or leave the cell empty.")
    return cast(Role, typed.casefold()) or None


def _meant(held: list[Annotation], sdg: Sdg | None) -> list[Annotation]:
    """The label with exactly this SDG code, else all those that a goal or an empty cell covers."""
    exact = [label for label in held if sdg_code(label) == (sdg.code if sdg else "")]
    return exact or [label for label in held if sdg is None or sdg.code in sdg_codes(label)]


def _disclosure_on_paragraph(review: Review) -> tuple[object, ...]:
    return review.report_id, review.pdf_page, review.quote, review.label.gri_id
