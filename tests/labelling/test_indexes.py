import json
import shutil

import pytest

import gridx
from gridx.fingerprints import fingerprint
from gridx.labelling.descriptions import label_texts
from gridx.labelling.encoded import encode
from gridx.labelling.index import LabelIndex
from gridx.labelling.manifest import PRESETS, indexes_folder
from gridx.labelling.scorer import Scorer
from gridx.models.encoder import load_encoder
from gridx.taxonomy.catalog import load_catalog

EMISSIONS = "Our Scope 1 emissions were 5,210 tonnes of CO2e."
OWN_TEXT = "Fumes from the kilns that we run ourselves."


@pytest.fixture(scope="module")
def own_indexes(tmp_path_factory, encoder):
    folder = tmp_path_factory.mktemp("indexes")
    (folder / "texts.csv").write_text(f"code,text\nGRI 305-1,{OWN_TEXT}\n")
    gridx.Taxonomy.build(folder / "ünï", texts=folder / "texts.csv", encoder=encoder)
    return folder / "ünï"


@pytest.fixture
def copied(tmp_path, own_indexes):
    return shutil.copytree(own_indexes, tmp_path / "indexes")


@pytest.mark.parametrize("preset", PRESETS)
def test_shipped_indexes_match_the_tables(preset):
    manifest, texts = Scorer.load(preset).manifest, label_texts(load_catalog())
    assert (manifest.taxonomy, manifest.texts) == (load_catalog().fingerprint, fingerprint(texts))
    assert set(LabelIndex.read(indexes_folder(preset)).texts) == set(texts)
    assert len(manifest.encoder.revision) == 40


@pytest.mark.parametrize("preset", ["english", "mpnet"])
def test_shipped_vectors_are_the_encoders(preset):
    scorer = Scorer.load(preset)
    index = scorer.index
    fresh = load_encoder(scorer.encoder.name, scorer.encoder.revision).encode([row.text for row in index.texts[::300]])
    assert (fresh * index.vectors[::300]).sum(axis=1).min() > 0.999


def test_every_code_has_an_example_and_every_example_a_known_code():
    catalog = load_catalog()
    codes = {code for text in label_texts(catalog) if text.is_example for code in text.codes}
    assert codes == set(catalog.texts)


def test_own_texts_replace_the_description(own_indexes, encoder):
    [labels] = gridx.Labeller(own_indexes, method="paper", encoder=encoder).label(OWN_TEXT, explain=True)
    assert labels.annotations[0].gri == "305-1"
    assert labels.explanations[0].disclosure_text == OWN_TEXT
    assert gridx.Taxonomy(own_indexes).show("305-1")[0].description == OWN_TEXT


def test_indexes_of_own_texts_serve_both_english_encoders(own_indexes, tmp_path):
    gridx.Taxonomy.build(tmp_path / "both", texts=own_indexes.parent / "texts.csv")
    for preset in ("english", "mpnet"):
        scorer = Scorer.load(tmp_path / "both", encoder=Scorer.load(preset).encoder)
        assert (scorer.encoder, scorer.catalog.texts["305-1:2016"]) == (Scorer.load(preset).encoder, [OWN_TEXT])


def test_a_folder_of_format_1_labels_with_the_networks_confidence(copied):
    expected = gridx.Labeller(copied).label(EMISSIONS)
    manifest = json.loads((copied / "manifest.json").read_text())
    manifest |= {"format": 1, "calibration": {"slope": 0.1, "intercept": -3, "annotations": 700}}
    (copied / "manifest.json").write_text(json.dumps(manifest))
    assert gridx.Labeller(copied).label(EMISSIONS) == expected
    assert expected[0].annotations[0].confidence > 0.5


def test_own_examples_of_a_goal_draw_texts_to_it(tmp_path, scorer):
    texts = [f"The {season} regatta was rowed on the estuary." for season in ("spring", "summer", "autumn")]
    (tmp_path / "goals.csv").write_text("text,sdg\n" + "".join(f"{text},14\n" for text in texts))
    gridx.Taxonomy.build(tmp_path / "out", train=tmp_path / "goals.csv", encoder=scorer.network)
    encoded = encode(["The winter regatta was rowed on the estuary."], scorer.network)
    assert Scorer.load(tmp_path / "out").nearness(["14"], encoded) > scorer.nearness(["14"], encoded)


def test_calibration_learns_how_often_labels_are_right(tmp_path, encoder):
    examples = [text for text in label_texts(load_catalog()) if text.is_example and text.codes[0].startswith("40")]
    rows = [{"text": row.text, "gri": row.codes[0] if at % 2 else ""} for at, row in enumerate(examples)]
    (tmp_path / "checked.jsonl").write_text("\n".join(map(json.dumps, rows)))
    gridx.Taxonomy.build(tmp_path / "out", calibrate=tmp_path / "checked.jsonl", encoder=encoder)
    labelled = gridx.Labeller(tmp_path / "out", encoder=encoder).label([it.text for it in examples])
    best = [labels.annotations[0].confidence for labels in labelled if labels.annotations]
    assert sum(best) / len(best) == pytest.approx(0.5, abs=0.1)


def test_a_failed_build_leaves_the_old_indexes(copied, tmp_path, encoder):
    (tmp_path / "checked.csv").write_text(f"text,gri\n{OWN_TEXT},305-1\n")
    before = {path.name: path.read_bytes() for path in copied.iterdir()}
    with pytest.raises(gridx.GridxError, match="Add texts"):
        gridx.Taxonomy.build(copied, calibrate=tmp_path / "checked.csv", encoder=encoder)
    assert {path.name: path.read_bytes() for path in copied.iterdir()} == before


def test_a_rebuild_without_own_texts_forgets_them(copied, encoder):
    gridx.Taxonomy.build(copied, encoder=encoder)
    assert Scorer.load(copied).catalog.fingerprint == load_catalog().fingerprint


def test_a_folder_of_other_files_is_not_built_into(tmp_path, run):
    (tmp_path / "mapping.csv").write_text("mine")
    result = run("taxonomy", "build", "--out", tmp_path)
    assert result.exit_code == 2
    assert "something other than label indexes" in result.stderr
    assert (tmp_path / "mapping.csv").read_text() == "mine"


@pytest.mark.parametrize("name", ["manifest.json", "labels.faiss", "texts.json.gz"])
def test_a_truncated_file_is_reported_with_the_remedy(copied, encoder, name):
    (copied / name).write_bytes((copied / name).read_bytes()[:100])
    with pytest.raises(gridx.GridxError, match=r"damaged\. Run `gridx taxonomy build`"):
        gridx.Labeller(copied, encoder=encoder).label(OWN_TEXT)


def test_tables_edited_after_the_build_are_refused(copied):
    (copied / "replacements.csv").write_text("code,text\n305-1:2016,Other words.\n")
    with pytest.raises(gridx.GridxError, match="tables have changed"):
        Scorer.load(copied)


def test_an_unknown_preset_names_the_known_ones(run):
    result = run("taxonomy", "show", "305-1", "--indexes", "french")
    assert result.exit_code == 2
    assert "english or multilingual" in result.stderr
