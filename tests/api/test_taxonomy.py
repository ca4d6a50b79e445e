import json

import gridx


def test_a_code_with_two_meanings_shows_both():
    shown = [(entry.edition, entry.title) for entry in gridx.Taxonomy().show("GRI 303–3")]
    assert shown == [("2016", "Water recycled and reused"), ("2018", "Water withdrawal")]


def test_a_goal_comes_with_its_targets_and_their_disclosures():
    entries = gridx.Taxonomy().show("sdg13")
    assert [entry.code for entry in entries] == ["13", "13.1", "13.2", "13.3", "13.a", "13.b"]
    assert ("305-1:2016", "official") in [(other.code, other.link) for other in entries[1].links]


def test_a_g4_code_shows_its_successor(run):
    [entry] = json.loads(run("taxonomy", "show", "G4-EN15", "--format", "json").stdout)
    assert entry["code"] == "305-1"


def test_inferred_links_are_marked_in_the_table(run):
    table = run("taxonomy", "show", "102-5:2025").stdout
    assert "(inferred)" in table
    assert "(official)" not in table


def test_an_unknown_code_suggests_near_ones(run):
    result = run("taxonomy", "show", "305-9")
    assert result.exit_code == 2
    assert "305-" in result.stderr.partition("not a GRI code")[2]
