import csv
import re
from collections import Counter

import pytest


@pytest.fixture
def reference(shared):
    def read(name):
        with (shared / "reference" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    return read


def triples(pairs):
    return {(source, end, link) for source, ends in pairs.items() for end, link in ends.items()}


def phrases(text, length=7):
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[start : start + length]) for start in range(len(words) - length + 1)}


def test_codes_and_titles_match_the_reference(catalog, reference):
    assert {key: (d.standard, d.standard_title, d.title) for key, d in catalog.disclosures.items()} == {
        row["id"]: (row["standard"], row["standard_title"], row["title"]) for row in reference("gri_disclosures")
    }


def test_sdg_codes_and_goal_names_match_the_reference(catalog, reference):
    assert {code: "" if sdg.is_target else sdg.title for code, sdg in catalog.sdgs.items()} == {
        row["code"]: row["short_name"] for row in reference("sdg")
    }


def test_links_match_the_reference(catalog, reference):
    link = {"gri-linkage-2021-03": "official", "derived": "derived", "unverified": "inferred"}
    # GRI's table skips these two retired editions, so gridx infers their links.
    retired = {link for link in triples(catalog.links) if link[0].endswith(":2016") and link[0][:3] in ("303", "403")}
    assert {kind for *_, kind in retired} == {"inferred"}
    assert triples(catalog.links) - retired == {
        (f"{row['code']}:{row['edition']}", row["sdg_target"], link[row["source"]])
        for row in reference("gri_sdg_mapping") + reference("unverified_gri_sdg_mapping")
    }


def test_successors_match_the_reference(catalog, reference):
    expected = {
        (f"{row['old_code']}:{row['old_edition']}".removesuffix(":G4"), f"{row['new_code']}:{row['new_edition']}", link)
        for name, link in (("gri_legacy", "official"), ("unverified_gri_legacy", "inferred"))
        for row in reference(name)
        if row["new_code"]
    }
    management_approach = {("G4-DMA", f"103-{number}:2016", "inferred") for number in (1, 2, 3)}
    assert triples(catalog.successors) == expected | management_approach


def test_descriptions_do_not_repeat_the_un_wording(catalog, reference):
    copied = [
        row for row in reference("sdg") if phrases(row["text_en"]) & phrases(catalog.sdgs[row["code"]].description)
    ]
    assert [row["code"] for row in copied] == []


def test_the_tables_are_complete(catalog):
    assert len(catalog.disclosures) == 216
    assert Counter(sdg.is_target for sdg in catalog.sdgs.values()) == {False: 17, True: 169}
    assert Counter(link for *_, link in triples(catalog.links)) == {"official": 253, "derived": 15, "inferred": 68}


def test_every_pair_joins_known_codes(catalog):
    assert catalog.links.keys() == catalog.disclosures.keys()
    assert all(catalog.sdgs[target].is_target for _, target, _ in triples(catalog.links))
    assert {new for _, new, _ in triples(catalog.successors)} <= catalog.disclosures.keys()


def test_every_code_has_a_description_of_one_to_three_sentences(catalog):
    for entry in (*catalog.disclosures.values(), *catalog.sdgs.values()):
        assert 1 <= len(re.findall(r"\.(?: |$)", entry.description)) <= 3, entry
        assert len(entry.description.split()) >= 10, entry


def test_only_a_successor_shares_a_description(catalog):
    sharing = {
        (first.id, second.id)
        for first in catalog.disclosures.values()
        for second in catalog.disclosures.values()
        if first.description == second.description and (first.edition, first.id) < (second.edition, second.id)
    }
    assert sharing <= {(old, new) for old, new, _ in triples(catalog.successors)}
    assert len({sdg.description for sdg in catalog.sdgs.values()}) == len(catalog.sdgs)


def test_the_2016_general_disclosures_are_not_a_topic_but_climate_change_is(catalog):
    keys = ("2-7:2021", "102-5:2016", "103-2:2016", "102-5:2025", "305-1:2016")
    assert [catalog.disclosures[key].is_topic for key in keys] == [False, False, False, True, True]


def test_quantities_need_a_figure_and_policies_do_not(catalog):
    assert catalog.disclosure("306-3", "2020").needs_figure
    assert not catalog.disclosure("306-2", "2020").needs_figure
