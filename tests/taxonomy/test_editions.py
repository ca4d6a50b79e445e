import pytest

from gridx.records import ContentIndex, IndexEntry


def index(*rows):
    """Each row is "code", "code:edition" or either followed by a title."""
    entries = []
    for row in rows:
        key, _, title = row.partition(" ")
        code, _, edition = key.partition(":")
        entries.append(IndexEntry(code=code, edition=edition or None, title=title))
    return ContentIndex(pdf_pages=[1], entries=entries)


def label_space(catalog, *rows):
    return {disclosure.id for disclosure in catalog.in_force(catalog.editions(index(*rows)))}


def test_no_evidence_gives_gri_2_and_3_and_the_current_series(catalog):
    editions = catalog.editions(None)
    assert editions.items() >= {"2": "2021", "3": "2021", "303": "2018", "304": "2016", "306": "2020"}.items()
    assert not editions.keys() & {"101", "102", "103", "307", "412", "419"}


@pytest.mark.parametrize(
    ("rows", "inside", "outside"),
    [
        (["102-1", "102-8"], "102-56:2016 103-2:2016 307-1:2016 412-1:2016 419-1:2016", "2-1:2021 3-3:2021 102-1:2025"),
        (["G4-1", "G4-EN8"], "102-14:2016 303-1:2016 306-2:2016 403-2:2016", "2-22:2021 303-3:2018 403-9:2018"),
        (["101 Foundation", "102-1"], "304-1:2016", "101-1:2024"),
        (["102-1", "102-2", "102-45", "2-3"], "102-50:2016", "2-3:2021"),
        (["2-1", "2-2", "103-2:2016"], "3-3:2021 302-1:2016", "103-1:2016 103-1:2025"),
        (["2-1", "307-1"], "2-27:2021 307-1:2016", "419-1:2016"),
        (["2-1", "101-2"], "101-8:2024", "304-1:2016"),
        (["2-1", "102-5:2025"], "102-6:2025 305-7:2016 201-1:2016 302-1:2016", "305-1:2016 201-2:2016 102-5:2016"),
        (["2-1", "102-5:2025", "305-7", "201-1"], "305-6:2016", "305-1:2016 201-2:2016"),
        (["2-1", "102-5:2025", "305-1"], "102-5:2025 305-1:2016 305-2:2016", "201-2:2016"),
        (["2-1", "102-5", "103-2"], "102-5:2025 103-2:2025", "302-1:2016 103-2:2016"),
        (["2-1", "103-4"], "103-2:2025", "302-1:2016"),
        (["2-1", "306-3:2016"], "306-3:2016 306-3:2020", "306-2:2016"),
        (["102-1", "306-3:2016"], "306-2:2016", "306-3:2020"),
    ],
)
def test_the_label_space_follows_what_the_report_cites(catalog, rows, inside, outside):
    space = label_space(catalog, *rows)
    assert set(inside.split()) <= space
    assert not set(outside.split()) & space


@pytest.mark.parametrize(
    ("rows", "standard", "edition"),
    [
        (["403-2:2016"], "403", "2016"),
        (["403-2", "403-9"], "403", "2018"),
        (["403-2 Types of injury and rates of injury"], "403", "2016"),
        (["303-1 Water withdrawal by source"], "303", "2016"),
        (["303-3 Water withdrawal by source"], "303", "2018"),
        (["306-3:2016 Waste generated"], "306", "2020"),
        (["306-2:2016 Rifiuti per tipo e metodo di smaltimento"], "306", "2016"),
        (["303:2016 Water and Effluents"], "303", "2016"),
        (["303-3:2021"], "303", "2018"),
        (["403-1:2016", "403-2:2018"], "403", "2018"),
    ],
)
def test_a_standard_takes_the_edition_that_its_rows_show(catalog, rows, standard, edition):
    assert catalog.editions(index(*rows))[standard] == edition


def test_each_standard_has_its_own_edition(catalog):
    editions = catalog.editions(index("102-1", "303-1:2016", "403-9"))
    assert (editions["303"], editions["403"]) == ("2016", "2018")


@pytest.mark.parametrize(
    ("code", "edition", "editions", "expected"),
    [
        ("303-3", None, {"303": "2016"}, "303-3:2016"),
        ("303-3", None, {}, "303-3:2018"),
        ("306-3", "2016", {"306": "2020"}, "306-3:2016"),
        ("403-9", "2016", {"403": "2016"}, "403-9:2018"),
        ("102-5", None, {"102": "2025"}, "102-5:2025"),
        ("102-5", None, {"2": "2021"}, "102-5:2016"),
        ("307-1", None, {"2": "2021"}, "307-1:2016"),
        ("G4-EN8", "G4", {"303": "2018"}, "303-1:2016"),
        ("G4-32", None, {}, "102-54:2016 102-55:2016"),
        ("303", None, {"303": "2016"}, "303-1:2016 303-2:2016 303-3:2016"),
        ("101", None, {"102": "2016"}, ""),
        ("G4-EN27", None, {}, ""),
        ("11.1.5", None, {}, ""),
    ],
)
def test_resolve(catalog, code, edition, editions, expected):
    assert [disclosure.id for disclosure in catalog.resolve(code, edition, editions)] == expected.split()


def test_a_title_finds_spills_beside_the_waste_standard(catalog):
    (spills,) = catalog.resolve("306-3", None, {"306": "2020"}, title="Significant spills")
    assert spills.id == "306-3:2016"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("303-3", "303-3:2018 303-1:2016"),
        ("303-3:2016", "303-3:2016"),
        ("305-1", "305-1:2016 102-5:2025"),
        ("102-5", "102-5:2016 2-1:2021"),
        ("102-5:2025", "102-5:2025 305-1:2016"),
        ("2-27", "2-27:2021 307-1:2016 419-1:2016"),
        ("G4-LA6", "403-2:2016 403-9:2018 403-10:2018"),
        ("103", "103-1:2016 103-2:2016 103-3:2016 3-3:2021 2-25:2021"),
        (
            "303",
            "303-1:2018 303-2:2018 303-3:2018 303-4:2018 303-5:2018 "
            "303-1:2016 303-2:2016 303-3:2016 306-1:2016 306-5:2016",
        ),
    ],
)
def test_a_filter_spans_editions_by_meaning(catalog, typed, expected):
    assert catalog.equivalents(typed) == set(expected.split())


@pytest.mark.parametrize("standard", ["102", "103"])
@pytest.mark.parametrize("edition", ["2016", "2025"])
def test_a_reused_number_never_merges_its_editions(catalog, standard, edition):
    matched = [catalog.disclosures[key] for key in catalog.equivalents(f"{standard}:{edition}")]
    assert {disclosure.edition for disclosure in matched if disclosure.standard == standard} == {edition}
