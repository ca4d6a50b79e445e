import pytest

import gridx
from gridx.classifiers.leading_goal import LEADING_GOAL_FILE, LeadingGoal
from gridx.labelling.encoded import encode
from gridx.models.network import NETWORKS, load_network
from gridx.taxonomy.catalog import load_catalog


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("Few rural pupils finish secondary school, as teachers are scarce and poor families cannot pay the fees.", 4),
        ("A third of rural families live below the poverty line, so the cash transfer now covers school fees too.", 1),
        ("Overfishing has halved the reef's stocks, and with them the incomes of the coastal villages.", 14),
    ],
)
def test_the_subject_leads_a_goal_that_is_only_touched(text, goal):
    model = LeadingGoal.read(NETWORKS / "english" / LEADING_GOAL_FILE)
    [shares] = model.shares(encode([text], load_network("english")))
    assert shares.argmax() + 1 == goal
    assert shares.sum() == pytest.approx(1, abs=0.1)


def test_labels_that_differ_from_the_labellers_overrule_it(tmp_path, write_table):
    catalog = load_catalog()
    shifted = [(catalog.texts[code][0], sdg.goal % 17 + 1) for code, sdg in catalog.sdgs.items()]
    file = write_table(tmp_path / "own.csv", ["text", "sdg"], shifted)
    classifier = gridx.SdgClassifier.train(file, out=tmp_path / "model", encoder="gridx/english")
    [result] = classifier.classify("Overfishing and ocean pollution have halved the reef's fish stocks.")
    assert (classifier.card.parameters["trust"], result.goals[0]) == (0, 15)
