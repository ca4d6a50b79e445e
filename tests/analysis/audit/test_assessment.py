"""The audit's rules, on chances that are given, so that they do not move with the labeller's weights."""

import numpy as np
import pytest

from gridx.analysis.audit.auditor import Auditor
from gridx.analysis.audit.evidence import Evidence
from gridx.figures.records import Figure
from gridx.labelling.evidence import Chances
from gridx.records import Annotation, ContentIndex, IndexEntry, Place, Span
from gridx.store.records import Report, StoredParagraph
from gridx.taxonomy.catalog import load_catalog

SCOPE_1, BENEFITS, HEADQUARTERS = "305-1:2016", "401-2:2016", "2-1:2021"
# A page's text, and its chances of disclosing and of discussing.
FIGURE = ("Scope 1 emissions were 885 tCO2e.", 0.95, 0.95)
PERCENTAGES = ("Scope 1 emissions fell by 6%.", 0.9, 0.9)
TALK = ("We care about this.", 0.01, 0.9)
CHART = ("Scope 1 emissions (tCO2e)", 0.3, 0.9)
TITLES_WORDS = "Full-time and part-time employees get these benefits."
OTHER = ("The canteen was painted.", 0, 0)


def finding(id_, *pages, cited=(1,), figures=(), labels=(), row=None, heights=(), **facts):
    """`cited` is empty for an index that lacks the disclosure, and None for a report without an index."""
    catalog = load_catalog()
    report = Report(report="a.pdf", report_id="a", path="a.pdf", **facts)
    common = {"report": "a.pdf", "report_id": "a", "goals": [], "disclosures": [], "annotations": list(labels)}
    paragraphs = [StoredParagraph(text=it[0], pdf_page=at + 1, position=at, **common) for at, it in enumerate(pages)]
    for paragraph, height in zip(paragraphs, heights, strict=False):
        paragraph.spans = [Span(pdf_page=paragraph.pdf_page, box=(0, 0, 500, height))]
    ids = list(catalog.disclosures)
    discloses, discusses = np.zeros((2, len(pages), len(ids)))
    discloses[:, ids.index(id_)], discusses[:, ids.index(id_)] = np.array([page[1:] for page in pages]).T
    evidence = Evidence(
        paragraphs, Chances(ids, discloses, discusses, discusses, discloses, discloses), figures, catalog
    )
    code = id_.partition(":")[0] if cited else "2-3"
    entry = IndexEntry(code=code, status="located", places=[Place(pdf_page=page) for page in cited or [1]])
    entry = entry.model_copy(update=row)
    index = None if cited is None else ContentIndex(pdf_pages=[], entries=[entry])
    return Auditor(report, index, evidence, catalog).finding_on(catalog.disclosures[id_])


@pytest.mark.parametrize(
    ("id_", "pages", "status", "page"),
    [
        (SCOPE_1, [FIGURE], "supported", 1),
        (SCOPE_1, [PERCENTAGES], "no-figure", 1),
        (SCOPE_1, [TALK], "no-figure", 1),
        (SCOPE_1, [TALK, FIGURE], "figure-elsewhere", 2),
        (SCOPE_1, [OTHER, FIGURE], "other-pages", 2),
        (SCOPE_1, [OTHER], "not-found", None),
        (SCOPE_1, [CHART], "unconfirmed", 1),
        (BENEFITS, [TALK], "unconfirmed", 1),
        (BENEFITS, [(TITLES_WORDS, 0, 0.06)], "unconfirmed", 1),
        (HEADQUARTERS, [OTHER], "unconfirmed", None),
    ],
)
def test_a_claim_on_the_first_page(id_, pages, status, page):
    found = finding(id_, *pages)
    assert (found.status, found.pdf_page) == (status, page)
    assert found.lead == (status not in ("supported", "unconfirmed"))


@pytest.mark.parametrize(
    "row",
    [
        {"resolved_by": "section"},
        {"resolved_by": "link", "location": "Climate"},
        {"location": "p. 1; the rest is in the chapter on climate of our other report, p. 9"},
        {"location": "1, AR 34"},
        {"location": "1 et seq."},
    ],
)
def test_only_a_plain_page_reference_is_faulted(row):
    assert finding(SCOPE_1, OTHER, FIGURE, row=row).status == "unconfirmed"


def test_a_measurement_may_stand_in_a_chart():
    assert finding(SCOPE_1, ("The chart below shows them.", 0, 0.9)).status == "unconfirmed"
    assert finding(SCOPE_1, TALK, ("Stationary fuels", 0, 0), cited=(1, 2)).status == "unconfirmed"


def test_a_page_with_little_text_may_be_full_of_charts():
    assert finding(SCOPE_1, TALK, OTHER, heights=(90, 700)).status == "unconfirmed"
    assert finding(SCOPE_1, TALK, OTHER, heights=(600, 700)).status == "no-figure"


def test_a_titles_words_on_a_page_about_something_else_do_not_bear_a_topic_out():
    assert finding(BENEFITS, (TITLES_WORDS, 0, 0)).status == "not-found"


def test_a_doubtful_paragraph_is_drafted_if_the_report_spends_many_on_its_topic():
    doubtful = (FIGURE[0], 0.25, 0.9)
    assert finding(SCOPE_1, doubtful, cited=None).status == "absent"
    assert finding(SCOPE_1, doubtful, *[TALK] * 8, cited=None).status == "draft"


def test_finding_nothing_is_no_lead_in_another_language_or_on_an_unread_page():
    assert finding(SCOPE_1, OTHER, language="fr").status == "unconfirmed"
    assert finding(SCOPE_1, OTHER, unreadable_pages=[1]).status == "unreadable"


@pytest.mark.parametrize(
    ("chance", "with_index", "without"), [(0.95, "not-claimed", "draft"), (0.7, "unconfirmed", "draft")]
)
def test_faulting_an_index_takes_more_than_drafting_one(chance, with_index, without):
    page = (FIGURE[0], chance, 0.95)
    assert finding(SCOPE_1, page, cited=()).status == with_index
    assert finding(SCOPE_1, page, cited=None).status == without


def test_the_headline_figure_is_evidence_and_is_the_quote():
    whole = "In all they came to 9,100 t."
    figure = Figure(indicator="scope1", unit="t", gri="305-1", value=9100, printed="9,100", quote=whole, pdf_page=2)
    found = finding(SCOPE_1, FIGURE, (whole, 0, 0), cited=(1, 2), figures=[figure])
    assert (found.status, found.quote) == ("supported", whole)


@pytest.mark.parametrize(
    ("verdict", "role", "chance", "is_supported"),
    [("accepted", "discloses", 0, True), ("accepted", "discusses", 1, False), ("rejected", "discloses", 1, False)],
)
def test_a_persons_verdict_outranks_the_labeller(verdict, role, chance, is_supported):
    codes = {"gri_standard": "305", "gri": "305-1", "gri_edition": "2016", "sdg": None, "sdg_target": None}
    label = Annotation(**codes, score=1, link="none", origin="person", role=role, verdict=verdict, verdict_by="person")
    assert (finding(SCOPE_1, (FIGURE[0], chance, chance), labels=[label]).status == "supported") == is_supported
