import subprocess
import sys

import pytest

from gridx.labelling.encoded import encode
from gridx.models.encoder import load_encoder
from gridx.records import ContentIndex, IndexEntry

EMISSIONS = "Boilers and company vans released 5,210 tonnes of CO2e, our Scope 1 emissions."
WATER = "The mills withdrew 410 megalitres of water, most of it from the river and from wells."
VOLUNTEERING = "Colleagues gave 800 hours as volunteers and raised money for neighbourhood charities."
ACCOUNTING = "Goodwill is not amortised but is tested annually for impairment, and losses are not reversed."
TABLE = """Environment | Unit | 2023 | 2024
Floor area | m2 | 8,100 | 8,300
Total energy consumption | MWh | 9,120 | 8,870
Scope 1 emissions | tCO2e | 1,310 | 1,245
Total water withdrawal | m3 | 20,400 | 19,950"""


def disclosed(labels):
    return {annotation.gri: annotation for annotation in labels.annotations if annotation.role == "discloses"}


def editions_citing(scorer, *ids):
    entries = [IndexEntry(code=id_.partition(":")[0], edition=id_.partition(":")[2]) for id_ in ids]
    return scorer.catalog.editions(ContentIndex(pdf_pages=[], entries=entries))


def pairs(labels):
    return [(annotation.gri, annotation.sdg_target, annotation.origin) for annotation in labels.annotations]


def test_a_plain_disclosure_gets_its_linked_target_and_goal(label):
    labels = label(EMISSIONS)
    assert list(disclosed(labels)) == ["305-1"]
    assert pairs(labels)[0] == ("305-1", "13.1", "alternative")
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
    labels = label(text, cited=["201-1:2016", "207-1:2019"])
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


def test_each_disclosure_of_a_mixed_paragraph_keeps_to_its_own_goal(label):
    mixed = (
        "Scope 1 emissions were 5,210 tCO2e and Scope 2 emissions 8,400 tCO2e, as we work towards net zero. "
        "The plants consumed 21,300 MWh of electricity."
    )
    goals = {code: it.sdg for code, it in disclosed(label(mixed)).items()}
    assert (goals["305-1"], goals["302-1"]) == (13, 7)


def test_a_disclosure_without_a_target_has_no_sdg(label):
    annotation = label(VOLUNTEERING).annotations[0]
    assert (annotation.gri, annotation.sdg, annotation.sdg_target, annotation.link) == ("413-1", None, None, "none")


def test_a_general_disclosure_takes_the_reports_edition(label, scorer):
    text = "We belong to the national dairy federation and four other trade associations."
    editions = {standard: edition for standard, edition in scorer.catalog.editions().items() if len(standard) == 3}
    assert label(text).annotations[0].gri_id == "2-28:2021"
    assert label(text, editions=editions | {"102": "2016"}).annotations[0].gri_id == "102-13:2016"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (
            "Our stakeholder groups are employees, customers, suppliers, investors and communities.",
            "102-40",
        ),
        (
            "We engage with investors at quarterly briefings, and with employees in yearly surveys.",
            "102-43",
        ),
        ("This report has been prepared in accordance with the GRI Standards: Core option.", "102-54"),
    ],
)
def test_the_text_chooses_among_the_codes_of_2016(label, scorer, text, code):
    assert next(iter(disclosed(label(text, editions=editions_citing(scorer, "102-1:2016"))))) == code


@pytest.mark.parametrize(
    ("text", "id_"),
    [
        (WATER, "303-1:2016"),
        (EMISSIONS, "102-5:2025"),
        ("In total our sites consumed 8,870 MWh of energy, of which 5,100 MWh was electricity.", "103-2:2025"),
    ],
)
def test_a_topic_takes_the_edition_that_the_report_cites(label, scorer, text, id_):
    labels = label(text, editions=editions_citing(scorer, "2-1:2021", "2-2:2021", id_))
    assert [annotation.gri_id for annotation in disclosed(labels).values()] == [id_]


def test_a_paragraph_gets_every_disclosure_that_it_gives(label):
    labels = label("Scope 1 emissions were 4,100 tCO2e and Scope 2 emissions 2,950 tCO2e. No case of corruption arose.")
    assert {"305-1", "305-2"} <= disclosed(labels).keys()


@pytest.mark.parametrize("scope", [1, 2, 3])
def test_one_scope_does_not_disclose_the_others(label, scope):
    assert list(disclosed(label(f"Our Scope {scope} emissions were 5,210 tonnes of CO2e."))) == [f"305-{scope}"]


def test_an_aim_with_a_number_discloses_nothing(label):
    assert disclosed(label("Next year we plan to give each employee an average of 30 hours of training.")) == {}


def test_an_aim_discusses_what_a_figure_discloses(label):
    labels = label("We aim to halve our Scope 1 emissions by 2030.")
    assert {(annotation.gri_standard, annotation.role) for annotation in labels.annotations} == {("305", "discusses")}


def test_a_table_gets_a_label_for_each_row_and_names_the_row(label):
    lines = {code: annotation.lines for code, annotation in disclosed(label(TABLE)).items()}
    assert lines.items() >= {"302-1": [2], "305-1": [3], "303-3": [4]}.items()
    assert "305-2" not in lines


@pytest.mark.parametrize("evidence", [{"cited": ["305-1:2016"]}, {"tags": ["305-1"]}, {"heading": "GRI 305-1"}])
def test_the_reports_own_word_is_evidence(label, evidence):
    def confidence(**given):
        found = disclosed(label("Emissions from our own fuel came to 900 tonnes.", policy="permissive", **given))
        return found["305-1"].confidence if "305-1" in found else 0

    assert confidence(**evidence) > confidence()


def test_a_row_that_begins_with_a_code_gets_it(label):
    labels = label("Indicator | 2023 | 2024\n305-1 | Direct emissions | 5,480 | 5,210\nReporting units | 4 | 4")
    assert {code: annotation.lines for code, annotation in disclosed(labels).items()} == {"305-1": [1]}


def test_the_permissive_policy_only_adds(label):
    text = "We train our managers to spot bribery, and review how much energy and water each site uses."
    few, many = ({it.gri for it in label(text, policy=policy).annotations} for policy in ("conservative", "permissive"))
    assert few <= many != set()


def test_a_hopeless_candidate_is_dropped(label):
    labels = label(WATER, cited=["205-3:2016"])
    assert pairs(labels)[0] == ("303-3", "6.4", "alternative")
    assert {annotation.gri_standard for annotation in labels.annotations} == {"303"}
    assert labels.cited


def test_the_cited_code_is_kept(label):
    assert label(EMISSIONS, cited={"305-1:2016": "G4-EN15"}).annotations[0].cited_as == "G4-EN15"


def test_a_clear_paragraph_has_a_high_confidence(label):
    assert disclosed(label(WATER))["303-3"].confidence > 0.8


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


def test_the_paper_score_is_the_product_of_its_own_encoders_cosines_to_the_descriptions(label, scorer):
    encoder = load_encoder("sentence-transformers/all-mpnet-base-v2", scorer.for_paper.encoder.revision)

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
    assert {"withdrew", "water"} & set(explanation.words)
    assert "water" in explanation.disclosure_text.lower()
    assert min(explanation.disclosure_cosine, explanation.target_cosine) > 0.2


@pytest.mark.parametrize("method", ["default", "paper"])
def test_nearness_ranks_the_specific_paragraph_first(scorer, encoder, method):
    texts = [ACCOUNTING, "Our topics are emissions, water, energy and communities.", EMISSIONS, WATER, VOLUNTEERING]
    near = scorer.nearness(["305-1:2016", "303-3:2018", "413-1:2016"], encode(texts, encoder), method)
    assert near.argmax(axis=0).tolist() == [2, 3, 4]
    assert 0 <= near.min() < near.max() <= 1


def test_nearness_to_a_goal_counts_its_targets(scorer, encoder):
    texts = [ACCOUNTING, "Our topics are emissions, water, energy and communities.", EMISSIONS, WATER]
    assert scorer.nearness(["6"], encode(texts, encoder)).argmax() == 3


def test_a_heading_alone_does_not_make_a_scrap_a_sure_disclosure(label):
    assert all(it.confidence < 0.6 for it in disclosed(label("31.5 All", heading="Our people")).values())
    sentence = label("We hired 40 people last year, and 22 left the company.", heading="Our people")
    assert disclosed(sentence)["401-1"].confidence >= 0.8


def test_labelling_imports_no_heavy_library():
    code = (
        "import sys, gridx; gridx.Labeller().label('We withdrew water.');"
        "print(*{'torch', 'openvino', 'sklearn', 'scipy', 'pandas', 'pyarrow'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"


def test_a_footnote_is_doubted_unless_it_restates(label):
    def confidences(text, code):
        return [disclosed(label(text, is_footnote=it))[code].confidence for it in (False, True)]

    in_text, in_note = confidences(EMISSIONS, "305-1")
    assert in_note < in_text
    in_text, in_note = confidences("The 2022 figures have been restated to correct an error in the calculation.", "2-4")
    assert in_note == in_text
