"""Teaches a network that ships to answer as the teachers do."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor

from gridx.labelling.outputs import Outputs
from gridx.models.embedding import Vectors
from training.corpus import Labelled
from training.fine_tuning import LOSS_WEIGHTS, Cases, Schedule, fine_tune, targets
from training.network import Network
from training.teachers import with_gaps

_REPEATS = 2
"""How often an epoch has each text in a language that the teachers do not read."""
_SURE = 1e-4


def distil(
    network: Network,
    schedule: Schedule,
    exercises: Sequence[str],
    answers: Tensor,
    foreign: Sequence[Labelled],
    outputs: Outputs,
    words: Vectors | None,
) -> None:
    """`answers` are the teachers' logits for the exercises. The `foreign` texts are learned from their own labels.

    `words` take the place of the base's word embeddings.
    """
    chance = random.Random(schedule.seed)
    weights = answers.new_tensor([LOSS_WEIGHTS[kind] for kind, _ in outputs.columns]).expand_as(answers)
    if foreign := [*foreign] * _REPEATS:
        truth, known = targets(foreign, outputs)
        answers, weights = torch.cat([answers, truth.logit(_SURE)]), torch.cat([weights, known])
    tokens = network.tokenized([*exercises, *(with_gaps(text, chance) for text in foreign)])
    vectors = network.read(tokens)[0] if schedule.vector_weight else None
    if words is not None:
        network.bert.get_input_embeddings().weight.data = answers.new_tensor(words)
    cases = Cases(tokens, (answers / schedule.temperature).sigmoid(), weights, vectors)
    fine_tune(network, schedule, lambda epoch: cases)
