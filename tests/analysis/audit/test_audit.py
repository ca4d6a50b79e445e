import json

import pandas
import pymupdf
import pytest
from openpyxl import load_workbook

from gridx.analysis.audit.auditor import Auditor
from gridx.records import ContentIndex, IndexEntry, Place
from gridx.spreadsheets.writer import write_rows


def by_code(findings):
    return {finding.gri: finding for finding in findings}


@pytest.fixture(scope="module")
def sample(peers):
    return by_code(peers.audit("sample.pdf").findings)


@pytest.fixture(scope="module")
def quarry(peers):
    return by_code(peers.audit("quarry.pdf").findings)


@pytest.fixture(scope="module")
def audit_with(sample_store):
    """Audits the sample's text against these index entries."""
    snapshot, scorer = sample_store._snapshot(), sample_store._scorer
    report = snapshot.report("sample.pdf")
    evidence = Auditor.of_stored(snapshot, report, snapshot.paragraphs_of(report), [], scorer).evidence

    def audit(*entries):
        return Auditor(report, ContentIndex(pdf_pages=[], entries=list(entries)), evidence, scorer.catalog).findings()

    return audit


def located(code, *pages, **fields):
    return IndexEntry(code=code, status="located", places=[Place(pdf_page=page) for page in pages], **fields)


def test_a_supported_disclosure_has_its_quote_and_both_page_numbers(sample):
    finding = sample["305-1"]
    assert (finding.status, finding.lead, finding.pdf_page, finding.printed_page) == ("supported", False, 4, 2)
    assert "18,240" in finding.quote


def test_siblings_on_one_page_each_get_their_own_figure(sample):
    assert "412,000" in sample["302-1"].quote
    assert "21,500" in sample["302-4"].quote


def test_the_samples_only_doubtful_claim_is_biodiversity(sample):
    doubted = {code: finding.status for code, finding in sample.items() if finding.lead and finding.cited_pdf_pages}
    assert doubted == {"304-2": "not-found"}
    assert sample["304-2"].quote is None


@pytest.mark.parametrize(
    ("code", "status", "page"),
    [
        ("305-2", "supported", 2),
        ("205-3", "supported", 6),
        ("404-1", "other-pages", 4),
        ("403-2", "no-figure", 3),
        ("305-1", "not-disclosed", 2),
        ("304-3", "not-found", None),
        ("204-1", "not-claimed", 7),
        ("302-1", "omitted", None),
        ("201-1", "other-document", None),
        ("405-1", "unreadable", None),
    ],
)
def test_each_outcome(quarry, code, status, page):
    assert (quarry[code].status, quarry[code].pdf_page) == (status, page)


def test_a_g4_code_is_audited_as_its_successor_and_marked_as_inferred(quarry):
    finding = quarry["303-1"]
    assert (finding.status, finding.cited_as, finding.cited_as_link) == ("supported", "G4-EN8", "inferred")


def test_findings_do_not_rest_on_the_labels_that_the_index_suggested(store, sample_pdf, sample):
    store.index(sample_pdf, ignore_content_index=True)
    assert {row["origin"] for row in store.rows()} == {"alternative"}
    assert by_code(store.audit("sample.pdf").findings) == sample


def test_rows_for_one_disclosure_are_merged(audit_with):
    findings = audit_with(located("305-1", 7), located("305-1", 4), IndexEntry(code="305-1", status="omitted"))
    assert [(it.status, it.cited_pdf_pages) for it in findings if it.gri == "305-1"] == [("supported", [4, 7])]


def test_a_whole_standard_is_one_finding_that_claims_all_its_disclosures(audit_with):
    findings = audit_with(located("305", 4))
    assert [(it.gri, it.status) for it in findings if it.gri.startswith("305")] == [("305", "supported")]


def test_water_cited_as_consumption_is_not_missed_as_withdrawal(audit_with):
    assert by_code(audit_with(located("305-1", 4)))["303-3"].status == "not-claimed"
    assert "303-3" not in by_code(audit_with(located("303-5", 5)))


def test_a_management_row_is_held_against_its_topic(audit_with):
    water, safety = audit_with(located("3-3", 5, topic="303"), located("3-3", 4, topic="403"))[:2]
    assert (water.status, water.gri_title) == ("supported", "Management of material topics: Water and Effluents")
    assert (safety.status, safety.pdf_page) == ("other-pages", 6)


def test_a_reference_that_leads_nowhere_is_no_lead_but_gets_a_quote(audit_with):
    finding = audit_with(IndexEntry(code="404-1", location="See People"))[0]
    assert (finding.status, finding.lead, finding.pdf_page) == ("unlocated", False, 6)


def test_a_paragraph_that_a_person_rejected_is_no_evidence(store, tmp_path):
    row = next(row for row in store.rows(gri="404-1") if "26 hours" in row["text"])
    review = {field: row[field] for field in ("report", "pdf_page", "text", "gri")}
    write_rows([review | {"sdg": row["sdg_target"], "verdict": "reject"}], tmp_path / "review.csv")
    store.import_review(tmp_path / "review.csv")
    finding = by_code(store.audit("sample.pdf").findings)["404-1"]
    assert finding.lead
    assert "26 hours" not in (finding.quote or "")


def test_a_report_without_an_index_gets_a_draft(peers, tmp_path):
    audit = peers.audit("mill.pdf", out=tmp_path / "draft.xlsx")
    assert audit.is_draft
    assert {it.gri: (it.status, it.evidence_pdf_pages) for it in audit.findings} == {
        "305-1": ("draft", [1]),
        "306-3": ("draft", [2]),
    }
    rows = list(load_workbook(tmp_path / "draft.xlsx")["Draft content index"].values)
    assert rows[1][:5] == ("305-1", "2016", "Direct (Scope 1) GHG emissions", "1", "1")


def test_the_findings_go_into_a_data_frame(peers):
    audit = peers.audit("quarry.pdf")
    for table in (pandas.DataFrame(audit), pandas.DataFrame(audit.leads), audit.to_pandas()):
        assert table.set_index("gri").loc["404-1", "status"] == "other-pages"


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_file_that_is_only_an_index_is_analysed_beside_others(store, sample_pdf, tmp_path):
    with pymupdf.open(sample_pdf) as pdf:
        pdf.select([len(pdf) - 1])
        pdf.save(tmp_path / "index.pdf")
    (outcome,) = store.index(tmp_path / "index.pdf")
    assert (outcome.status, outcome.paragraphs) == ("indexed", 0)
    findings = store.audit("index.pdf").findings
    assert findings and not any(finding.quote for finding in findings)
    assert {row.report: bool(row.quote) for row in store.compare("305-1")} == {"sample.pdf": True, "index.pdf": False}
    assert store.html(tmp_path / "page.html") == 2


def test_claims_are_counted_by_standard_and_by_goal(peers):
    claims = {(row.scheme, row.code): row for row in peers.audit("sample.pdf").claims}
    assert (claims["gri", "302"].implemented, claims["gri", "305"].planning, claims["sdg", "13"].planning) == (1, 2, 2)
    assert claims["gri", "302"].statements[0].sentence.startswith("We installed heat recovery")


def test_the_command_words_findings_as_leads(run, peers):
    result = run("audit", "sample", "--store", peers.path)
    assert "Lead: Nothing found" in result.stdout
    assert "GRI 305 Emissions" in result.stdout
    assert "leads for review" in result.stderr
    assert "evidence to review" in result.stderr


def test_the_command_can_keep_to_leads(run, peers):
    rows = json.loads(run("audit", "quarry.pdf", "--leads", "--store", peers.path, "--format", "json").stdout)
    assert {row["status"] for row in rows} == {"other-pages", "no-figure", "not-disclosed", "not-found", "not-claimed"}
    sureness = [row["confidence"] for row in rows]
    assert sureness == sorted(sureness, reverse=True) and sureness[0] > sureness[-1]


def test_the_command_lists_claims_down_to_the_sentence(run, peers):
    rows = json.loads(run("audit", "sample.pdf", "--claims", "--store", peers.path, "--format", "json").stdout)
    row = next(row for row in rows if row["code"] == "302")
    assert (row["action"], row["aspect"], row["pdf_page"]) == ("implemented", "heat recovery", 4)


def test_a_mistyped_report_gets_a_suggestion(run, peers):
    result = run("audit", "quary.pdf", "--store", peers.path)
    assert result.exit_code == 1
    assert "Did you mean quarry.pdf" in result.stderr
