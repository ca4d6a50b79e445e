"""Fits every preset that ships: python -m training DATASETS [--network NAME] [--from-round N] [--keep-weights]

DATASETS holds passages/ and osdg/; docs/training.md says what they are, and how long this takes.
"""

import argparse
import logging
from pathlib import Path

from gridx.classifiers.leading_goal import LEADING_GOAL_FILE
from gridx.labelling.building import build_indexes, replacing_indexes
from gridx.labelling.evidence import WEIGHTS_FILE, Weights
from gridx.labelling.manifest import PAPER_FOLDER
from gridx.labelling.scorer import Scorer
from gridx.labelling.terms import TERMS_FILE
from gridx.locations import INDEXES
from gridx.models.encoder import load_encoder
from gridx.models.network import NAME_PREFIX, NETWORKS
from gridx.progress import silent
from gridx.taxonomy.catalog import load_catalog
from training.corpus import outputs_of, training_texts
from training.export import export_network
from training.fine_tuning import fine_tune
from training.leading_goal import fit_leading_goal
from training.measures import measures, tally
from training.network import Network
from training.pointing import pointing
from training.recipes import RECIPES
from training.terms import fit_terms
from training.weighing import cross_validated, fit_weights, held_out_reports

_MPNET = "sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130"

log = logging.getLogger("training")


def fit_network(name: str, data: Path, first_round: int) -> None:
    catalog, recipe, folder = load_catalog(), RECIPES[name], NETWORKS / name
    outputs = outputs_of(catalog)
    texts = [text for text in training_texts(data, catalog, outputs) if recipe.language in (None, text.language)]
    for number, round_ in list(enumerate(recipe.rounds, 1))[first_round - 1 :]:
        network = fine_tune(
            Network(recipe.base, outputs, catalog), round_, texts, outputs, folder if number > 1 else None
        )
        export_network(network, outputs, folder, recipe.levels, whole=recipe.embeds)
    fit_terms(texts, outputs, folder / TERMS_FILE)
    if recipe.embeds:
        fit_leading_goal(texts, load_encoder(NAME_PREFIX + name)).save(folder / LEADING_GOAL_FILE)


def build_preset(name: str) -> None:
    recipe = RECIPES[name]
    with replacing_indexes(INDEXES / name) as draft:
        encoders = {draft: load_encoder(recipe.base.name, recipe.base.revision)}
        if recipe.embeds:
            encoders = {draft: load_encoder(NAME_PREFIX + name), draft / PAPER_FOLDER: load_encoder(*_MPNET)}
        for folder, encoder in encoders.items():
            folder.mkdir(exist_ok=True)
            build_indexes(folder, load_catalog(), encoder, recipe.language, [], silent)


def weigh(name: str, data: Path) -> None:
    file = NETWORKS / name / WEIGHTS_FILE
    file.write_text(Weights(discloses={}, discusses={}, on_topic={}, goals={}).model_dump_json())
    scorer = Scorer.load(name)
    reports = list(held_out_reports(data, scorer))
    file.write_text(fit_weights(reports, scorer).model_dump_json(indent=2, exclude_none=True) + "\n")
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
    parser.add_argument("--keep-weights", action="store_true", help="Only index, weigh and measure: no fine-tuning.")
    parser.add_argument("--from-round", type=int, default=1, help="Go on from the shipped weights with this round.")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    for network in arguments.network or RECIPES:
        if not arguments.keep_weights:
            fit_network(network, arguments.data, arguments.from_round)
        build_preset(network)
        weigh(network, arguments.data)
