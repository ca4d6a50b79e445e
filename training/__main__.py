"""Fits every preset that ships: python -m training DATASETS [--network NAME] [--answers FILE] [--keep-weights]

DATASETS holds passages/ and osdg/; docs/training.md says what they are, and how long this takes.
"""

import argparse
import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from gridx.classifiers.leading_goal import LEADING_GOAL_FILE
from gridx.labelling.building import build_indexes, replacing_indexes
from gridx.labelling.evidence import WEIGHTS_FILE, Weights
from gridx.labelling.manifest import PAPER_FOLDER
from gridx.labelling.scorer import Scorer
from gridx.labelling.terms import TERMS_FILE
from gridx.locations import INDEXES
from gridx.models.encoder import load_encoder
from gridx.models.network import NAME_PREFIX, NETWORKS, load_network
from gridx.progress import silent
from gridx.taxonomy.catalog import load_catalog
from training.batches import device
from training.corpus import outputs_of, training_texts
from training.exercises import exercises_from
from training.export import export_network
from training.leading_goal import fit_leading_goal
from training.measures import measures, tally
from training.network import Network
from training.pointing import pointing
from training.recipes import MODERNBERT, MPNET, RECIPES, TEACHERS
from training.students import distil
from training.teachers import learn_labels
from training.terms import fit_terms
from training.weighing import cross_validated, fit_weights, held_out_reports

log = logging.getLogger("training")


def answered_exercises(data: Path, kept: Path | None) -> tuple[list[str], Tensor]:
    """The exercises, and the mean of the teachers' logits for them."""
    if kept and kept.exists():
        return torch.load(kept, map_location=device())
    catalog = load_catalog()
    outputs = outputs_of(catalog)
    texts = [text for text in training_texts(data, catalog, outputs) if text.language == "en"]
    exercises, answers = exercises_from(texts, MODERNBERT), []
    for base, schedule in TEACHERS:
        learn_labels(teacher := Network(base, outputs, catalog), schedule, texts, outputs)
        answers.append(teacher.read(teacher.tokenized(exercises))[1])
    answered = exercises, torch.stack(answers).mean(0)
    if kept:
        torch.save(answered, kept)
    return answered


def fit_network(name: str, data: Path, exercises: Sequence[str], answers: Tensor) -> None:
    catalog, recipe, folder = load_catalog(), RECIPES[name], NETWORKS / name
    outputs = outputs_of(catalog)
    texts = [text for text in training_texts(data, catalog, outputs) if recipe.language in (None, text.language)]
    network = Network(recipe.base, outputs, catalog)
    foreign = [text for text in texts if text.language != "en"]
    # The claims model reads the same word embeddings, so they stay as they are.
    words = load_network(name).embed_tokens(np.arange(len(network.tokenizer))) if recipe.embeds else None
    distil(network, recipe.schedule, exercises, answers, foreign, outputs, words)
    export_network(network, outputs, folder, recipe.levels)
    load_network.cache_clear()
    fit_terms(texts, outputs, folder / TERMS_FILE)
    if recipe.embeds:
        fit_leading_goal(texts, load_network(name)).save(folder / LEADING_GOAL_FILE)


def build_preset(name: str) -> None:
    recipe = RECIPES[name]
    with replacing_indexes(INDEXES / name) as draft:
        encoders = {draft: load_encoder(recipe.base.name, recipe.base.revision)}
        if recipe.embeds:
            encoders = {
                draft: load_encoder(NAME_PREFIX + name),
                draft / PAPER_FOLDER: load_encoder(MPNET.name, MPNET.revision),
            }
        for folder, encoder in encoders.items():
            folder.mkdir(exist_ok=True)
            build_indexes(folder, load_catalog(), encoder, recipe.language, [], silent)


def weigh(name: str, data: Path) -> None:
    file = NETWORKS / name / WEIGHTS_FILE
    file.write_text(Weights(discloses={}, discusses={}, on_topic={}, goals={}).model_dump_json())
    scorer = Scorer.load(name)
    reports = list(held_out_reports(data, scorer))
    file.write_text(fit_weights(reports, scorer).model_dump_json(indent=2) + "\n")
    for policy in ("conservative", "permissive"):
        labelled = list(zip(reports, cross_validated(reports, scorer, policy), strict=True))
        for group in sorted({(it.rows[0]["language"], it.edition) for it in reports}):
            chosen = [tally(it, labels) for it, labels in labelled if (it.rows[0]["language"], it.edition) == group]
            log.info("%s, %s, %s: %s", name, policy, group, measures(chosen))
        if policy == "conservative":
            log.info("%s, explanations: %s", name, pointing(labelled, scorer))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--network", choices=list(RECIPES), action="append", help="Only this one.")
    parser.add_argument("--answers", type=Path, help="Keep the teachers' answers in this file, or take them from it.")
    parser.add_argument("--keep-weights", action="store_true", help="Only index, weigh and measure: no fine-tuning.")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    taught = None if arguments.keep_weights else answered_exercises(arguments.data, arguments.answers)
    for network in arguments.network or RECIPES:
        if taught:
            fit_network(network, arguments.data, *taught)
        build_preset(network)
        weigh(network, arguments.data)
