import subprocess
import sys

import pytest

from gridx.models.embedding import embed, with_heading

EMISSIONS = "Boilers and company vans released 5,210 tonnes of CO2e, our Scope 1 emissions."
WATER = "The mills withdrew 410 megalitres of water, most of it from the river and from wells."
VOLUNTEERING = "Colleagues gave 800 hours as volunteers and raised money for neighbourhood charities."
ACCOUNTING = "Goodwill is not amortised but is tested annually for impairment, and losses are not reversed."


@pytest.fixture
def label(scorer, encoder):
    def label(text, cited=(), editions=None, **options):
        candidates = [cited if isinstance(cited, dict) else {id_: id_.partition(":")[0] for id_ in cited}]
        editions = editions or scorer.catalog.editions()
        return scorer.label([text], embed(encoder, [text]), candidates=candidates, editions=editions, **options)[0]

    return label


def pairs(labels):
    return [(annotation.gri, annotation.sdg_target, annotation.origin) for annotation in labels.annotations]


def test_a_plain_disclosure_gets_its_linked_target_and_goal(label):
    labels = label(EMISSIONS)
    assert pairs(labels) == [("305-1", "13.1", "alternative")]
    assert labels.annotations[0].link == "official"
    assert 13 in labels.goals
    assert labels.disclosures[0] == "305-1"
    assert len(labels.disclosures) == 10


@pytest.mark.parametrize(
    "text",
    [
        ACCOUNTING,
        "Deferred tax assets are reviewed at each reporting date and reduced when recovery is no longer probable.",
        "These statements speak only as of today, and readers should not place undue reliance on them.",
        "Marinate the chicken overnight, then grill it for ten minutes on each side.",
        "See page 41.",
        "14 | 2021 | 3.5%",
    ],
)
def test_boilerplate_and_debris_get_no_label_even_on_a_cited_page(label, text):
    labels = label(text, cited=["201-1:2016", "207-1:2019"], policy="permissive")
    assert (labels.goals, labels.annotations) == ([], [])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Of the €90 million of value that we generated, €31 million was distributed to staff and the state.", "201-1"),
        ("We pay tax where our profits are earned and never use artificial schemes to avoid it.", "207-1"),
    ],
)
def test_real_economic_and_tax_disclosures_are_not_taken_for_accounting_notes(label, text, code):
    assert label(text).annotations[0].gri == code


def test_a_disclosure_without_a_target_has_no_sdg(label):
    [annotation] = label(VOLUNTEERING).annotations
    assert (annotation.gri, annotation.sdg, annotation.sdg_target, annotation.link) == ("413-1", None, None, "none")


def test_a_general_disclosure_takes_the_reports_edition(label, scorer):
    text = "We belong to the national dairy federation and four other trade associations."
    editions = {standard: edition for standard, edition in scorer.catalog.editions().items() if len(standard) == 3}
    assert label(text).annotations[0].gri_id == "2-28:2021"
    assert label(text, editions=editions | {"102": "2016"}).annotations[0].gri_id == "102-13:2016"


def test_a_candidate_wins_a_close_call(label):
    text = "Our Scope 1 and Scope 2 emissions together came to 9,000 tonnes of CO2e."
    assert pairs(label(text, cited=["305-1:2016"]))[0] == ("305-1", "13.1", "candidate")
    assert pairs(label(text, cited=["305-2:2016"]))[0] == ("305-2", "13.1", "candidate")


def test_a_hopeless_candidate_is_dropped(label):
    labels = label(WATER, cited=["205-3:2016"])
    assert pairs(labels) == [("303-3", "6.4", "alternative")]
    assert labels.cited


def test_the_cited_code_is_kept(label):
    assert label(EMISSIONS, cited={"305-1:2016": "G4-EN15"}).annotations[0].cited_as == "G4-EN15"


def test_a_clear_passage_has_more_confidence_than_a_vague_one(label):
    clear, vague = label(WATER), label("We keep looking for ways to use resources better and care for the planet.")
    assert clear.annotations[0].confidence > 0.8 > 0.6 > vague.annotations[0].confidence


def test_the_end_of_a_long_text_counts(label, encoder):
    text = f"{VOLUNTEERING} " * 25 + f"{WATER} " * 18
    assert len(encoder.windows(text)) > 1
    assert "303-3" in label(text).disclosures[:3]


def test_the_paper_method_never_abstains_and_uses_only_linked_topic_standards(label):
    for text in (ACCOUNTING, VOLUNTEERING):
        labels = label(text, method="paper")
        [annotation] = labels.annotations
        assert int(annotation.gri_standard) > 200
        assert labels.goals == [annotation.sdg]
        assert annotation.confidence is None


def test_the_paper_method_keeps_a_poor_candidate_beside_a_better_alternative(label):
    labels = label(WATER, cited=["302-1:2016"], method="paper")
    assert [(a.gri_standard, a.origin) for a in labels.annotations] == [("303", "alternative"), ("302", "candidate")]


def test_the_paper_score_is_the_product_of_cosines_to_the_descriptions(label, scorer, encoder):
    def highest(belongs):
        texts = [text for code, texts in scorer.catalog.texts.items() if belongs(code) for text in texts]
        return (encoder.encode(texts) @ encoder.encode([EMISSIONS])[0]).max()

    [annotation] = label(EMISSIONS, method="paper").annotations
    expected = highest(lambda code: code.startswith("305-")) * highest(lambda code: code.split(".")[0] == "13")
    assert annotation.score == pytest.approx(expected, abs=1e-3)


def test_an_explanation_names_the_sentence_that_carries_the_match(label, scorer, encoder):
    text = f"The year was a busy one. {WATER} More detail follows below."
    explanation = scorer.explain(text, label(text).annotations[0], encoder)
    assert explanation.sentence == WATER
    assert "water" in explanation.disclosure_text.lower()
    assert explanation.disclosure_cosine > explanation.target_cosine > 0.2


@pytest.mark.parametrize("method", ["default", "paper"])
def test_nearness_ranks_the_specific_paragraph_first(scorer, encoder, method):
    texts = [ACCOUNTING, "Our topics are emissions, water, energy and communities.", EMISSIONS, WATER, VOLUNTEERING]
    near = scorer.nearness(["305-1:2016", "303-3:2018", "413-1:2016"], texts, embed(encoder, texts), method)
    assert near.argmax(axis=0).tolist() == [2, 3, 4]
    assert 0 <= near.min() < near.max() <= 1


def test_nearness_to_a_goal_counts_its_targets(scorer, encoder):
    texts = [ACCOUNTING, "Our topics are emissions, water, energy and communities.", EMISSIONS, WATER]
    assert scorer.nearness(["6"], texts, embed(encoder, texts)).argmax() == 3


def test_a_scrap_does_not_inherit_its_headings_label(scorer, encoder):
    def annotations(text):
        embedded = embed(encoder, [with_heading(text, "Our people")])
        return scorer.label([text], embedded, candidates=[{}], editions=scorer.catalog.editions())[0].annotations

    assert annotations("31.5 All") == []
    assert annotations("We hired 40 people last year, and 22 left the company.")[0].gri == "401-1"


def test_nearness_in_a_collection_of_one_is_a_number(scorer, encoder):
    assert scorer.nearness(["13.1"], [WATER], embed(encoder, [WATER])).tolist() == [[0.5]]


def test_labelling_imports_no_heavy_library():
    code = (
        "import sys; from gridx.labelling.scorer import Scorer; s = Scorer.load();"
        "s.label(['words'], [s.probes('13')], candidates=[{}], editions=s.catalog.editions());"
        "print(*{'torch', 'sklearn', 'scipy', 'pandas', 'pyarrow'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
