import pytest

import gridx
from gridx.spreadsheets.writer import write_rows
from tests.reports import write_report

RECYCLED = "We recycled and reused 35% of our process water, a total of 80 megalitres, in closed cooling loops."


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """In 2016, 303-3 was recycled water and 303-1 withdrawal. Since 2018, 303-3 is withdrawal."""
    folder = tmp_path_factory.mktemp("editions")
    store = gridx.Store(folder / "store")
    for number, (edition, codes) in enumerate([("2016", ["303-1", "303-3"]), ("2018", ["303-3"])], 1):
        (folder / "index.csv").write_text("code,pages\n" + "".join(f"{code}:{edition},1\n" for code in codes))
        store.index(write_report(folder / f"{edition}.pdf", number, [RECYCLED]), content_index=folder / "index.csv")
    assert [report.editions["303"] for report in store.reports()] == ["2016", "2018"]
    labels = [("2016.pdf", 1, "303-1"), ("2016.pdf", 3, "303-3"), ("2018.pdf", 1, "303-3")]
    rows = [{"report": name, "text": store.show(name)[at].text, "gri": code} for name, at, code in labels]
    write_rows([row | {"verdict": "add", "pdf_page": 1} for row in rows], folder / "review.csv")
    store.import_review(folder / "review.csv")
    return store


@pytest.mark.parametrize("option", ["gri", "near"])
def test_a_code_means_one_thing_across_reports(editions, option, caplog):
    assert ["withdrew" in hit.text for hit in editions.search(per_report=1, **{option: "303-3"})] == [True, True]
    assert "write 303-3:2016" in caplog.text


@pytest.mark.parametrize("option", ["gri", "near"])
@pytest.mark.parametrize(("code", "word"), [("303-3", "recycled"), ("303-3:2018", "withdrew")])
def test_within_one_named_report_it_means_what_it_does_there(editions, option, code, word):
    assert word in editions.search(report="2016.pdf", **{option: code})[0].text
