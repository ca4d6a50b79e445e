import csv
import json
import time
from datetime import datetime

import pytest
from openpyxl import load_workbook

import gridx
from gridx.analysis.review import ReviewSummary
from gridx.records import Labels
from gridx.store.records import Review


def by_person(store, *fields):
    rows = [row for row in store.rows(include_rejected=True) if row["verdict_by"] == "person"]
    return [tuple(row[field] for field in fields) for row in rows]


def test_a_workbook_goes_out_and_comes_back_with_verdicts(store, run, tmp_path):
    path = tmp_path / "review.xlsx"
    assert run("review", "export", "--out", path, "--store", store.path).exit_code == 0
    first, second, *rest = store.rows()
    book = load_workbook(path)
    book.active["A2"], book.active["A3"], book.active["B3"] = "Accept", " REJECT ", "off topic"
    book.save(path)

    result = run("review", "import", path, "--store", store.path, "--format", "json")

    assert ReviewSummary(**json.loads(result.stdout)[0]) == ReviewSummary(accepted=1, rejected=1, blank=len(rest))
    assert by_person(store, "text", "gri", "verdict", "reason") == [
        (first["text"], first["gri"], "accepted", None),
        (second["text"], second["gri"], "rejected", "off topic"),
    ]


def test_every_exported_csv_row_finds_its_own_label(store, tmp_path):
    count = store.export_review(tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    with (tmp_path / "back.csv").open("w", encoding="utf-16", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["My review"], [], header, *(["no", *row[1:]] for row in rows)])
    assert store.import_review(tmp_path / "back.csv") == ReviewSummary(rejected=count)
    assert list(store.rows()) == []


@pytest.mark.parametrize(
    ("gri", "sdg", "expected"),
    [
        ("303-3", "6.4", ("303-3", "2018", 6, "6.4", "official")),
        ("303-3", "6,4", ("303-3", "2018", 6, "6.4", "official")),
        ("GRI 2-1", "", ("2-1", "2021", None, None, "none")),
        ("303-3", "", ("303-3", "2018", 6, "6.4", "official")),
        ("305-5", "", ("305-5", "2016", 13, "13.1", "official")),
        ("303-3", "none", ("303-3", "2018", None, None, "none")),
        ("418-1", "16.10", ("418-1", "2016", 16, "16.10", "official")),
        ("303-3", "goal 6", ("303-3", "2018", 6, None, "official")),
        ("305-7", "13.1", ("305-7", "2016", 13, "13.1", "standard-level")),
        ("303-3", "SDG 16.1", ("303-3", "2018", 16, "16.1", "none")),
    ],
)
def test_an_added_label_gets_its_edition_and_link(store, sheet, gri, sdg, expected):
    assert store.import_review(sheet({"verdict": "add", "gri": gri, "sdg": sdg})) == ReviewSummary(added=1)
    assert by_person(store, "gri", "gri_edition", "sdg", "sdg_target", "link", "origin") == [(*expected, "person")]


def test_an_excerpt_and_a_bare_disclosure_find_the_label(store, sheet, emissions):
    store.import_review(sheet({"verdict": "reject", "sdg": "", "text": "greenhouse gas emissions fell by 6%"}))
    assert (emissions["text"], emissions["sdg"]) in by_person(store, "text", "sdg_target")


def test_importing_twice_adds_nothing(store, sheet):
    path = sheet({"verdict": "reject"}, {"verdict": "add", "gri": "2-7", "sdg": ""})
    assert store.import_review(path) == ReviewSummary(rejected=1, added=1)
    assert store.import_review(path) == ReviewSummary(unchanged=2)
    assert len(store._snapshot().reviews()) == 2


def test_the_latest_verdict_counts(store, sheet):
    for verdict in ("accept", "reject", "accept"):
        store.import_review(sheet({"verdict": verdict}))
    assert by_person(store, "verdict") == [("accepted",)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"verdict": "maybe"}, "'maybe' is no verdict"),
        ({"verdict": "reject"}, "row 2 gives this label the opposite verdict"),
        ({"gri": "305-99"}, "not a GRI code"),
        ({"gri": "305"}, "305 is not one disclosure"),
        ({"gri": "07-Feb"}, "gri is the date 07-Feb"),
        ({"gri": "45695"}, "number for a date"),
        ({"sdg": "16.1"}, "also what a spreadsheet makes of 16.10"),
        ({"sdg": "18"}, "not an SDG goal or target"),
        ({"role": "denies"}, "'denies' is no role"),
        ({"reviewed_at": "yesterday"}, "reviewed_at is no time"),
        ({"report": "other.pdf"}, "has no report other.pdf"),
        ({"pdf_page": "four"}, "pdf_page as one number"),
        ({"text": "Words that the report never printed at all"}, "no paragraph on PDF page 4"),
        ({"text": "greenhouse gas"}, "at least 5 words"),
    ],
)
def test_a_bad_row_is_named_and_nothing_changes(store, sheet, emissions, change, message):
    with pytest.raises(gridx.GridxError, match=f"review.csv, row 3: .*{message}"):
        store.import_review(
            sheet(dict.fromkeys(change.keys() - emissions, "") | {"verdict": "accept"}, {"verdict": "accept"} | change)
        )
    assert store.reviews() == []


def test_a_workbooks_dates_and_numbers_are_noticed_and_its_text_is_trusted(store, sheet):
    cells = [{"gri": datetime(2025, 2, 7)}, {"sdg": 16.10}, {"sdg": "16.1"}, {"sdg": 6.4}]
    with pytest.raises(gridx.GridxError) as error:
        store.import_review(sheet(*({"verdict": "add"} | cell for cell in cells), name="review.xlsx"))
    date, number, outcome = str(error.value).splitlines()
    assert "row 2: gri is the date 2025-02-07" in date
    assert "row 3: sdg is the number 16.1" in number
    assert outcome == "Nothing was imported."


def test_a_plain_export_is_not_taken_for_a_persons_verdicts(store, tmp_path):
    store.export(tmp_path / "all.csv")
    with pytest.raises(gridx.GridxError, match="may be the judge's"):
        store.import_review(tmp_path / "all.csv")


def test_a_sheet_is_never_overwritten(sample_store, sheet):
    with pytest.raises(gridx.GridxError, match="not imported yet"):
        sample_store.export_review(sheet({"verdict": "accept"}))


def test_verdicts_survive_indexing_and_relabelling(store, sheet, sample_pdf):
    store.import_review(sheet({"verdict": "reject"}, {"verdict": "add", "gri": "2-7", "sdg": ""}))
    given = by_person(store, "gri", "sdg_target", "verdict")
    store.index(sample_pdf, ignore_content_index=True)
    store.relabel(policy="permissive", ignore_content_index=False)
    assert by_person(store, "gri", "sdg_target", "verdict") == given
    assert [verdict for *_, verdict in given] == ["rejected", "accepted"]


def test_a_person_outranks_the_judge(store, sheet, ollama):
    def validate():
        store.validate(gridx.OllamaJudge(ollama.model, host=ollama.host), judge_all=True, rejudge=True, gri="303")

    validate()
    judged = next(store.rows(gri="303", include_rejected=True))
    assert judged["verdict_by"].startswith("judge:")
    opposite = "accepted" if judged["verdict"] == "rejected" else "rejected"
    label = {field: judged[field] for field in ("pdf_page", "text", "gri")} | {"sdg": judged["sdg_target"]}
    store.import_review(sheet(label | {"verdict": opposite}))
    validate()
    assert by_person(store, "text", "verdict") == [(judged["text"], opposite)]


def test_reviews_that_a_new_parse_lost_are_listed(store, sheet, run):
    store.import_review(sheet({"verdict": "reject"}))
    [given] = store._snapshot().reviews()
    store._db.add_decisions([Review(**given.model_dump() | {"quote": "As an older reader garbled it"})])
    result = run("review", "list", "--unplaced", "--store", store.path, "--format", "json")
    assert [row["text"] for row in json.loads(result.stdout)] == ["As an older reader garbled it"]
    assert "rejected (unplaced)" in run("review", "list", "--store", store.path).stdout


def test_the_list_of_verdicts_is_a_sheet_too(store, sheet, run, tmp_path):
    store.import_review(sheet({"verdict": "reject"}, {"verdict": "add", "gri": "2-7", "sdg": ""}))
    listed = run("review", "list", "--store", store.path, "--format", "csv").stdout
    (tmp_path / "listed.csv").write_text(listed, encoding="utf-8")
    assert store.import_review(tmp_path / "listed.csv") == ReviewSummary(unchanged=2)


def test_a_review_records_who_gave_it_and_when(store, sheet, run):
    rows = [{"gri": "2-1", "reviewer": "first", "reviewed_at": "2025-03-01T10:00+01:00"}, {"gri": "2-2"}]
    path = sheet(*({"verdict": "add", "sdg": ""} | row for row in rows))
    run("review", "import", path, "--reviewer", "second", "--store", store.path)
    first, second = store.reviews()
    assert (first["reviewer"], first["reviewed_at"], second["reviewer"]) == (
        "first",
        "2025-03-01T09:00:00+00:00",
        "second",
    )
    assert 0 <= time.time() - datetime.fromisoformat(second["reviewed_at"]).timestamp() < 600


def test_an_edited_row_of_the_list_is_signed_by_its_editor(store, sheet, tmp_path):
    store.import_review(sheet({"verdict": "accept"}), reviewer="first")
    store.import_review(sheet(store.reviews()[0] | {"verdict": "reject"}), reviewer="second")
    assert [(review["verdict"], review["reviewer"]) for review in store.reviews()] == [("rejected", "second")]


@pytest.mark.parametrize("way", ["sheet", "id"])
def test_withdrawing_restores_the_labels_as_they_were(store, sheet, run, way):
    before, rows = list(store.rows()), [{"verdict": "reject"}, {"verdict": "add", "gri": "2-7", "sdg": ""}]
    store.import_review(sheet(*rows))
    if way == "sheet":
        path = sheet(*(row | {"verdict": "withdraw"} for row in rows))
        assert [store.import_review(path) for _ in range(2)] == [ReviewSummary(withdrawn=2), ReviewSummary(unchanged=2)]
    else:
        assert "has no review nope" in run("review", "withdraw", "nope", "--store", store.path).stderr
        run("review", "withdraw", *(review["id"] for review in store.reviews()), "--store", store.path)
    assert (list(store.rows()), store.reviews()) == (before, [])


@pytest.mark.parametrize(("typed", "role"), [("", "discloses"), ("Discusses", "discusses")])
def test_an_added_label_discloses_unless_the_sheet_says_otherwise(store, sheet, typed, role):
    store.import_review(sheet({"verdict": "add", "gri": "2-7", "sdg": "", "role": typed}))
    found = {it: len(list(store.rows(gri="2-7", verdict="accepted", role=it))) for it in ("discloses", "discusses")}
    assert (found[role], sum(found.values())) == (1, 1)


def relabel_with_targets(store, emissions, *targets):
    """Stores the emissions paragraph's label once with each of these targets."""
    snapshot = store._snapshot()
    [report] = snapshot.reports()
    paragraphs = snapshot.paragraphs_of(report)
    paragraph = next(p for p in paragraphs if p.text == emissions["text"])
    label = next(a for a in paragraph.annotations if a.gri == emissions["gri"])
    paragraph.annotations = [label.model_copy(update={"sdg_target": target}) for target in targets]
    changed = report.model_copy(update={"generation": " ".join(targets)})
    labels = [Labels(**dict(paragraph)) for paragraph in paragraphs]
    store._db.put_report(changed, None, snapshot.parsed(report), labels, snapshot.embedded(report))


@pytest.mark.parametrize("targets", [["3.9"], ["13.1", "3.9"]])
def test_a_rejected_disclosure_stays_rejected_with_another_target(store, sheet, emissions, targets):
    relabel_with_targets(store, emissions, "13.1")
    store.import_review(sheet({"verdict": "reject", "sdg": "13.1"}))
    relabel_with_targets(store, emissions, *targets)
    assert by_person(store, "sdg_target", "verdict") == [(target, "rejected") for target in targets]


def test_rejecting_one_of_two_targets_leaves_the_other(store, sheet, emissions):
    relabel_with_targets(store, emissions, "13.1", "3.9")
    store.import_review(sheet({"verdict": "reject", "sdg": "3.9"}))
    assert by_person(store, "sdg_target", "verdict") == [("3.9", "rejected")]


def test_a_rejection_in_a_sheet_from_before_a_relabelling_holds(store, sheet, emissions):
    relabel_with_targets(store, emissions, "3.9")
    store.import_review(sheet({"verdict": "reject", "sdg": "13.1"}))
    assert by_person(store, "sdg_target", "verdict") == [("3.9", "rejected")]
