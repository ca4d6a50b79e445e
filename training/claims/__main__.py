"""Fits the claims model that ships: python -m training.claims DATASETS [--keep DIR]

labelled_sentences.csv holds model-labelled claims as offsets into the paragraphs of DATASETS/passages. A sentence that
shares half its runs of four words with a statement of A3CG is not among them. Run it again whenever the English
labelling network's word embeddings change, since the model reads them.
"""

import argparse
import csv
import logging
import random
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from pydantic import TypeAdapter

from gridx.claims.card import CARD, GRAPH, SHIPPED, TOKENIZER, ShippedCard
from gridx.claims.conversion import saved_network, write_graph
from gridx.claims.dataset import Statement
from gridx.claims.fitting import examples_of, fit
from gridx.claims.hard_sentences import hard_sentences, marked_statements
from gridx.claims.network import SpanNetwork, pretrained_encoder
from gridx.claims.recipe import Recipe
from gridx.claims.training import train_model
from gridx.claims.windows import WINDOW_TOKENS, load_tokenizer
from gridx.fingerprints import file_sha256
from gridx.models.hub import model_folder
from gridx.models.network import load_network
from gridx.progress import silent
from training.corpus import report_rows
from training.export import round_weights

RECIPE = Recipe(epochs=3, learning_rate=2e-4, frozen_share=0)
BALANCING = replace(RECIPE, epochs=1, learning_rate=7e-5, head_learning_rate=2e-4)
_REHEARSED = 400
# Both were chosen on A3CG's validation split. Balancing in full unlearns some of what the reports taught.
_BALANCED_SHARE, _EAGERNESS = 0.6, -0.5
VALIDATION_REPORTS = ("sembcorp-industries-ltd-2020-sus.pdf", "sembcorp-industries-ltd-2021-sus.pdf")
# Fewer levels than eight bits hold let the wheel's compression save a fifth.
_LEVELS = 50


def labelled_statements(data: Path) -> Iterator[tuple[str, Statement]]:
    """Each with its report."""
    paragraphs = {row["id"]: row for row in report_rows(data)}
    with (Path(__file__).parent / "labelled_sentences.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            paragraph = paragraphs[int(row["id"])]
            text = paragraph["text"][int(row["start"]) : int(row["end"])]
            claims = (claim.split(":") for claim in row["claims"].split())
            aspects = {text[int(start) : int(end)]: [action] for start, end, action in claims}
            yield paragraph["report"], Statement(text=text, aspects=aspects)


def train(data: Path, folder: Path) -> None:
    labelled = list(labelled_statements(data))
    with TemporaryDirectory(prefix="gridx-") as scratch:
        files = Path(scratch, "train.json"), Path(scratch, "validation.json")
        for file, validates in zip(files, (False, True), strict=True):
            _write(file, [it for report, it in labelled if (report in VALIDATION_REPORTS) == validates])
        train_model(*files, folder, replace(RECIPE, encoder=str(_base(Path(scratch, "base")))), "auto", silent)


def balanced(data: Path, folder: Path) -> SpanNetwork:
    """Reports have few short sentences, and most of the hard ones are talk, so a short deed would pass for talk."""
    torch.manual_seed(0)
    labelled = [statement for report, statement in labelled_statements(data) if report not in VALIDATION_REPORTS]
    short = list(marked_statements(Path(__file__).parent / "short_sentences.txt"))
    statements = [*short * 3, *hard_sentences([]), *random.Random(0).sample(labelled, _REHEARSED)]
    network, unbalanced = saved_network(folder), saved_network(folder)
    fit(network, examples_of(statements, load_tokenizer(folder / TOKENIZER)), BALANCING, silent)
    for weights, before in zip(network.parameters(), unbalanced.parameters(), strict=True):
        weights.data = torch.lerp(before.data, weights.data, _BALANCED_SHARE)
    return network


def ship(network: SpanNetwork) -> None:
    positions = network.encoder.embeddings.position_embeddings.weight
    positions.data = positions.data[: WINDOW_TOKENS + 2].clone()
    write_graph(network, SHIPPED / GRAPH, takes_ids=False)
    round_weights(SHIPPED / GRAPH, _LEVELS)
    card = ShippedCard(eagerness=_EAGERNESS, graph_sha256=file_sha256(SHIPPED / GRAPH))
    (SHIPPED / CARD).write_text(card.model_dump_json() + "\n", encoding="utf-8")


def _base(folder: Path) -> Path:
    """The English labelling network's base, with that network's word embeddings, which stay frozen."""
    english = load_network("english")
    encoder = pretrained_encoder(model_folder(english.card.base.name, english.card.base.revision))
    words = encoder.get_input_embeddings().weight
    words.data = torch.from_numpy(english.embed_tokens(np.arange(len(words))))
    encoder.save_pretrained(folder)
    shutil.copy(english.tokenizer_file, folder / "tokenizer.json")
    return folder


def _write(file: Path, statements: Sequence[Statement]) -> None:
    file.write_bytes(TypeAdapter(Sequence[Statement]).dump_json(statements))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="Keep the model of the first stage in this folder.")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    with TemporaryDirectory(prefix="gridx-") as scratch:
        train(arguments.data, folder := arguments.keep or Path(scratch))
        ship(balanced(arguments.data, folder))


if __name__ == "__main__":
    main()
