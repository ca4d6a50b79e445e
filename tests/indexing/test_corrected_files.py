import shutil

import pytest

import gridx
from gridx.spreadsheets.writer import write_rows
from tests.reports import write_report

TREES = "We planted {} trees along the river beside the northern quarry during the spring."


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    folder = tmp_path_factory.mktemp("versions")
    return [write_report(folder / f"{count}.pdf", 1, [TREES.format(count)]) for count in (400, 450)]


@pytest.fixture
def pdf(tmp_path, versions):
    return shutil.copy(versions[0], tmp_path / "acme.pdf")


@pytest.fixture
def store(tmp_path, pdf):
    """With a label added to the paragraph that stays, and to the one that is corrected."""
    store = gridx.Store(tmp_path / "store")
    store.index(pdf, company="Acme", year=2024, policy="permissive")
    first, *_, last = store.show("acme.pdf")
    row = {"verdict": "add", "report": "acme.pdf", "pdf_page": 1, "gri": "2-7", "reviewer": "first"}
    write_rows([row | {"text": paragraph.text} for paragraph in (first, last)], tmp_path / "review.csv")
    store.import_review(tmp_path / "review.csv")
    return store


def assert_superseded(store):
    [report] = store.reports()
    assert (report.report, report.company, report.year) == ("acme.pdf", "Acme", 2024)
    assert store.show("acme.pdf")[-1].text == TREES.format(450)
    assert [hit.position for hit in store.search(gri="2-7", verdict="accepted")] == [0]
    assert [(review["text"], review["reviewer"]) for review in store.reviews(unplaced=True)] == [
        (TREES.format(400), "first")
    ]


def test_a_corrected_file_supersedes_the_old_one(store, pdf, versions, run):
    shutil.copy(versions[1], pdf)
    notices = run("index", pdf, "--store", store.path, "--no-validate").stderr
    assert "supersedes acme.pdf#" in notices
    assert "review list --unplaced" in notices
    assert_superseded(store)
    assert store.reports()[0].settings.policy == "permissive"


def test_the_correction_may_have_been_indexed_under_another_name(store, pdf, versions):
    store.index(versions[1])
    shutil.copy(versions[1], pdf)
    store.index(pdf)
    assert_superseded(store)


def test_restoring_the_old_file_restores_its_reviews(store, pdf, versions):
    before = store.reviews()
    for version in reversed(versions):
        store.index(shutil.copy(version, pdf))
    assert store.reviews() == before


def test_a_file_given_as_another_years_report_is_no_correction(store, pdf, versions, caplog):
    store.index(shutil.copy(versions[1], pdf), year=2025)
    assert sorted(report.year for report in store.reports()) == [2024, 2025]
    assert "both are kept" in caplog.text


def test_a_file_that_names_another_year_is_no_correction(tmp_path):
    store, says = gridx.Store(tmp_path / "store"), "In {} we planted trees along the {} beside the northern quarry."
    for year in (2023, 2024):
        store.index(
            write_report(tmp_path / "latest.pdf", 1, [says.format(year, it) for it in ("river", "road", "canal")])
        )
    assert sorted((report.year, "year" in report.inferred) for report in store.reports()) == [
        (2023, True),
        (2024, True),
    ]


def test_an_old_file_that_was_only_renamed_stays(store, pdf, versions):
    kept = shutil.copy(pdf, pdf.with_name("acme-old.pdf"))
    store.index([shutil.copy(versions[1], pdf), kept])
    old, new = store.reports()
    assert (old.report, old.company, new.report, new.company) == ("acme-old.pdf", "Acme", "acme.pdf", None)


def test_an_unreadable_file_supersedes_nothing(store, pdf):
    pdf.write_text("<html>Not found</html>")
    assert store.index(pdf)[0].failed
    assert store.show("acme.pdf")[-1].text == TREES.format(400)


def test_what_a_person_gave_or_cleared_is_not_inferred_again(store, sample_pdf):
    store.index(sample_pdf)
    assert (store.reports()[1].year, "year" in store.reports()[1].inferred) == (2024, True)
    store.set_metadata("sample.pdf", company="Other", year=None)
    store.relabel(policy="permissive")
    assert store.reports()[1].model_dump(include={"company", "year", "inferred"}) == {
        "company": "Other",
        "year": None,
        "inferred": [],
    }
