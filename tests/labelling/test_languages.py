import pytest

from gridx.labelling.scorer import Scorer

WATER = {
    "en": "The mills withdrew 410 megalitres of water, most of it from the river and from wells.",
    "it": "Le cartiere hanno prelevato 410 megalitri d'acqua, per lo più dal fiume e da pozzi.",
    "fr": "Les usines ont prélevé 410 mégalitres d'eau, surtout dans la rivière et dans des puits.",
    "de": "Die Werke entnahmen 410 Megaliter Wasser, überwiegend aus dem Fluss und aus Brunnen.",
    "es": "Las fábricas extrajeron 410 megalitros de agua, sobre todo del río y de pozos.",
    "pt": "As fábricas captaram 410 megalitros de água, sobretudo do rio e de poços.",
    "pl": "Zakłady pobrały 410 megalitrów wody, głównie z rzeki i ze studni.",
}
CORRUPTION = [
    "Im Berichtsjahr gab es keine bestätigten Korruptionsfälle.",
    "Durante el ejercicio no se confirmó ningún caso de corrupción.",
    "In het verslagjaar waren er geen bevestigde gevallen van corruptie.",
    "W roku sprawozdawczym nie potwierdzono żadnych przypadków korupcji.",
]
ACCOUNTING = [
    "Der Geschäfts- oder Firmenwert wird nicht abgeschrieben, sondern jährlich auf Wertminderung geprüft.",
    "El fondo de comercio no se amortiza, sino que se somete cada año a una prueba de deterioro.",
    "Wartość firmy nie podlega amortyzacji, lecz jest co roku testowana pod kątem utraty wartości.",
]


@pytest.fixture(scope="module")
def scorer():
    return Scorer.load("multilingual")


def disclosed(labels):
    return [annotation.gri for annotation in labels.annotations if annotation.role == "discloses"]


@pytest.mark.parametrize("language", WATER)
def test_a_figure_is_labelled_alike_in_any_language(label, language):
    labels = label(WATER[language])
    assert disclosed(labels) == ["303-3"]
    assert 6 in labels.goals


@pytest.mark.parametrize("text", CORRUPTION)
def test_a_count_of_none_discloses_in_any_language(label, text):
    assert disclosed(label(text)) == ["205-3"]


@pytest.mark.parametrize("text", ACCOUNTING)
def test_an_accounting_note_gets_nothing_in_any_language(label, text):
    labels = label(text)
    assert (labels.annotations, labels.goals) == ([], [])


def test_the_terms_count_less_in_a_language_that_they_never_met(scorer):
    english, polish, empty = scorer.learned.terms.strangeness([WATER["en"], WATER["pl"], ""])
    assert english < 0.5
    assert polish == empty == 1
