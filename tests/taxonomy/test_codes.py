import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridx.errors import UsageError
from gridx.taxonomy.catalog import load_catalog
from gridx.taxonomy.codes import printed_codes


def ids(disclosures):
    return [disclosure.id for disclosure in disclosures]


@pytest.mark.parametrize(
    "typed",
    [
        *("305-1", "GRI 305-1", "305–1", "305 1", "305.1", " gri305 - 1 ", "GRI\u00a0305‑1", "305-01", "305-1-a"),
        *("305-1a", "Disclosure 305-1", "305-1:2016", "305-1 (2016)", "GRI 305-1 Direct (Scope 1) GHG emissions"),
        *("G4-EN15", "EN15", "g4 en 15", "GRI G4-EN15"),
    ],
)
def test_a_disclosure_is_found_as_people_type_it(catalog, typed):
    assert ids(catalog.find(typed)) == ["305-1:2016"]


@pytest.mark.parametrize("typed", ["305", "gri305", "GRI 305: Emissions", "GRI 305: Emissions 2016", "305 2016"])
def test_a_standard_is_all_its_disclosures(catalog, typed):
    assert ids(catalog.find(typed)) == [f"305-{number}:2016" for number in range(1, 8)]


@pytest.mark.parametrize(
    ("typed", "editions", "first"),
    [
        ("303-3", {"303": "2016"}, "303-3:2016"),
        ("303-3:2018", {"303": "2016"}, "303-3:2018"),
        ("GRI 102: Climate Change", None, "102-1:2025"),
        ("GRI 101", {"102": "2016"}, "101-1:2024"),
    ],
)
def test_what_is_typed_outranks_the_reports_edition(catalog, typed, editions, first):
    assert catalog.find(typed, editions)[0].id == first


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("305-1 | Direct emissions | 5,210", ["305-1"]),
        ("Workforce (GRI 2-7, 405–1a)", ["2-7", "405-1"]),
        ("2-7 days, call 301-25-1000, 205-3.5 t, 302-4%, ISO 14064-1, 2019-20", []),
    ],
)
def test_printed_codes_are_told_from_ranges_and_numbers(text, codes):
    assert printed_codes(text) == codes


@pytest.mark.parametrize("typed", ["E1-6", "ESRS S1-14"])
def test_an_esrs_code_is_named_as_one(catalog, typed):
    with pytest.raises(UsageError, match="does not read ESRS yet"):
        catalog.find(typed)


def test_every_id_and_sdg_code_finds_itself(catalog):
    assert all(ids(catalog.find(key)) == [key] and not catalog.is_sdg(key) for key in catalog.disclosures)
    assert all(catalog.find_sdg(code).code == code and catalog.is_sdg(code) for code in catalog.sdgs)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("sdg13", "13"),
        ("SDG 13.1", "13.1"),
        ("Goal 7", "7"),
        ("SDG 07", "7"),
        ("13.A", "13.a"),
        ("SDG target 13a", "13.a"),
        ("sdg 16–10", "16.10"),
        ("SDG 13: Climate action", "13"),
        ("SDG 3 Good health", "3"),
        ("SDG 16.1 Less violence", "16.1"),
    ],
)
def test_an_sdg_is_found_as_people_type_it(catalog, typed, code):
    assert catalog.is_sdg(typed)
    assert catalog.find_sdg(typed).code == code


@pytest.mark.parametrize("typed", ["305", "305.1", "2-7", "GRI 2", "EN15"])
def test_gri_codes_are_not_taken_for_sdgs(catalog, typed):
    assert not catalog.is_sdg(typed)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("305-9", "Did you mean 305-7 (Nitrogen oxides"),
        ("309", "Did you mean 308 (Supplier Environmental Assessment)"),
        ("3051", "305-1 (Direct (Scope 1) GHG emissions)"),
        ("emisions", "Did you mean 305 (Emissions)"),
        ("parental", "Did you mean 401-3 (Parental leave)"),
        ("G4-EN35", "Did you mean G4-EN34"),
        ("G4-EN27", "has no successor"),
        ("305-1:2018", "Use 305-1:2016"),
        ("13.1", "is SDG 13.1 (Climate resilience and adaptation), not a GRI code"),
        ("305-1, 305-2", "is not a GRI code"),
        ("305, 306", "is not a GRI code"),
        ("305 306", "is not a GRI code"),
        ("EN15, EN16", "is not a GRI code"),
        ("", "Give one such as 305 or 305-1"),
    ],
)
def test_an_unknown_gri_code_says_what_to_type(catalog, typed, message):
    with pytest.raises(UsageError) as error:
        catalog.find(typed)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("13.9", "Did you mean 13.3 (Climate awareness and capacity)"),
        ("sdg18", "Did you mean 17 (Partnerships for the goals)"),
        ("climate", "Did you mean 13 (Climate action)"),
        ("sdg131", "is not an SDG goal or target"),
        ("sdg 7, 13", "is not an SDG goal or target"),
    ],
)
def test_an_unknown_sdg_says_what_to_type(catalog, typed, message):
    with pytest.raises(UsageError) as error:
        catalog.find_sdg(typed)
    assert message in str(error.value)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from(["GRI", "G4", "EN", "101", "102", "3", "1", "2016", "-", ":", " ", "'", "²"])).map("".join)
)
def test_any_text_finds_disclosures_or_is_a_usage_error(typed):
    with contextlib.suppress(UsageError):
        assert load_catalog().find(typed)
