import pytest
from openpyxl import Workbook

from gridx.errors import GridxError
from gridx.taxonomy.catalog import load_catalog
from gridx.taxonomy.own_texts import catalog_with_texts

TABLE = """code,edition,text
GRI 305-1,,"Gross emissions, in tonnes."
305-1-b,2016,Gases included.
303-3,2016,Água reciclada.
16.10,,Access to information.
2,,Hunger.
"""


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "texts.csv"
    path.write_text(TABLE, encoding="utf-8")
    return path


def test_a_users_rows_replace_the_texts_of_their_codes_only(catalog, table):
    own = catalog_with_texts(table)
    assert {key: texts for key, texts in own.texts.items() if texts != catalog.texts[key]} == {
        "305-1:2016": ["Gross emissions, in tonnes.", "Gases included."],
        "303-3:2016": ["Água reciclada."],
        "16.10": ["Access to information."],
        "2": ["Hunger."],
    }
    assert own.disclosure("305-1", "2016").description == "Gross emissions, in tonnes. Gases included."


def test_a_saved_catalog_loads_with_the_same_texts_and_fingerprint(catalog, table, tmp_path):
    own = catalog_with_texts(table)
    own.save(tmp_path / "saved")
    loaded = load_catalog(tmp_path / "saved")
    assert loaded.texts == own.texts
    assert loaded.fingerprint == own.fingerprint != catalog.fingerprint


def test_saving_over_a_folder_drops_its_old_texts(catalog, table, tmp_path):
    catalog_with_texts(table).save(tmp_path / "saved")
    catalog.save(tmp_path / "saved")
    assert load_catalog(tmp_path / "saved").fingerprint == catalog.fingerprint


def test_saving_beside_the_users_table_leaves_it_alone(table):
    catalog_with_texts(table).save(table.parent)
    assert table.read_text(encoding="utf-8") == TABLE


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("305-9,,Text", r"texts\.csv, row 2: .*Did you mean 305-7"),
        ("305-1,2020,Text", "row 2: .*no 2020 edition"),
        ("305-1,latest,Text", "row 2: .*not a year"),
        ("305-1,,", "row 2: .*has no text"),
        ("", "has no rows"),
    ],
)
def test_a_bad_table_is_refused_with_its_row(table, row, message):
    table.write_text(f"code,edition,text\n{row}\n", encoding="utf-8")
    with pytest.raises(GridxError, match=message):
        catalog_with_texts(table)


def test_a_target_that_a_spreadsheet_may_have_shortened_is_refused(tmp_path):
    book = Workbook()
    for row in (["code", "text"], [13.1, "Adaptation."], [16.10, "Information."]):
        book.active.append(row)
    book.save(tmp_path / "texts.xlsx")
    with pytest.raises(GridxError, match=r"row 3: .*16\.1 or 16\.10"):
        catalog_with_texts(tmp_path / "texts.xlsx")


@pytest.mark.parametrize("content", [None, "code,title\n13,Climate\n", "code,title,description\n13\n"])
def test_a_damaged_folder_names_the_file_and_the_remedy(catalog, tmp_path, content):
    catalog.save(tmp_path)
    (tmp_path / "sdgs.csv").unlink()
    if content:
        (tmp_path / "sdgs.csv").write_text(content, encoding="utf-8")
    with pytest.raises(GridxError, match=r"sdgs\.csv.*gridx taxonomy build"):
        load_catalog(tmp_path)
