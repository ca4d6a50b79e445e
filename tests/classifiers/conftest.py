import pytest

import gridx

# Model-written. Each text joins a subject and an ending of one goal.
SUBJECTS = {
    4: [
        "Teachers in primary schools",
        "Literacy lessons for pupils",
        "University scholarships",
        "New school classrooms",
    ],
    6: ["Drinking water wells", "Sewage treatment plants", "Household toilets and taps", "Wastewater pipes"],
    7: ["Solar panels", "Wind turbines", "Renewable electricity grids", "Geothermal power stations"],
}
ENDINGS = {
    4: ["raise pupils' exam results", "keep students in education", "improve learning", "help students", "cut dropout"],
    6: ["improve sanitation", "keep water safe", "reduce water leaks", "protect the aquifer", "improve hygiene"],
    7: ["supply clean energy", "replace diesel power", "cut electricity prices", "save energy", "charge batteries"],
}


@pytest.fixture(scope="session")
def labelled():
    return [(f"{s} {e}.", goal) for goal in SUBJECTS for s in SUBJECTS[goal] for e in ENDINGS[goal]]


@pytest.fixture(scope="session")
def training_file(tmp_path_factory, labelled, write_table):
    return write_table(tmp_path_factory.mktemp("data") / "train.csv", ["text", "sdg"], labelled)


@pytest.fixture(scope="session")
def tfidf_model(tmp_path_factory, training_file):
    folder = tmp_path_factory.mktemp("tfidf")
    gridx.SdgClassifier.train(training_file, out=folder, kind="tfidf-svm")
    return folder
