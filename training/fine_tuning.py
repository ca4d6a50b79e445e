"""Fine-tunes a network to give the chances that are wanted of it."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from gridx.labelling.outputs import Outputs
from training.batches import Tokens, device
from training.corpus import Labelled
from training.network import Network

LOSS_WEIGHTS = {"discloses": 1.0, "discusses": 0.4, "topics": 0.6, "goals": 0.6}
_HEAD_RATE = 15
"""A multiple of the schedule's rate."""
_WARM_UP = 0.05

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Schedule:
    epochs: int
    rate: float
    batch_tokens: int = 4096
    frozen_layers: int = 0
    temperature: float = 1.0
    """What the logits are divided by. Above 1, the order of the unlikely outputs counts too."""
    vector_weight: float = 0.0
    seed: int = 0


class Cases(NamedTuple):
    """An epoch's texts. `wanted` and its `weights` are (texts, outputs)."""

    tokens: Tokens
    wanted: Tensor
    weights: Tensor
    vectors: Tensor | None = None


def fine_tune(network: Network, schedule: Schedule, cases_of_epoch: Callable[[int], Cases]) -> None:
    torch.manual_seed(schedule.seed)
    optimiser = _optimiser(network, schedule)
    for epoch in range(schedule.epochs):
        tokens, wanted, weights, base_vectors = cases_of_epoch(epoch)
        if not epoch:
            network.bias.data = schedule.temperature * ((wanted.sum(0) + 1) / (len(wanted) + 2)).logit()
        network.train()
        seen = 0
        for rows, ids, mask in tokens.batches(schedule.batch_tokens, 1000 * schedule.seed + epoch):
            seen += len(rows)
            done = (epoch + seen / len(tokens)) / schedule.epochs
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            vectors, logits = network(ids, mask)
            loss = schedule.temperature * nn.functional.binary_cross_entropy_with_logits(
                logits / schedule.temperature, wanted[rows], weights[rows], reduction="sum"
            )
            if base_vectors is not None:
                loss -= schedule.vector_weight * torch.cosine_similarity(vectors, base_vectors[rows]).sum()
            loss.backward()
            # A batch of short texts has ten times the cases of one of long texts, and must not take ten times the step.
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
        log.info("%s: epoch %d of %d", network.base.name, epoch + 1, schedule.epochs)


def targets(texts: Sequence[Labelled], outputs: Outputs) -> tuple[Tensor, Tensor]:
    """The right answers and their weights, both (texts, outputs)."""
    by_kinds = {
        known: torch.tensor([LOSS_WEIGHTS[kind] * (kind in known) for kind, _ in outputs.columns])
        for known in {text.known for text in texts}
    }
    weights = torch.stack([by_kinds[text.known] for text in texts])
    truth = torch.zeros_like(weights)
    for row, text in enumerate(texts):
        for key, value in text.truth.items():
            (weights if value is None else truth)[row, outputs.columns[key]] = value or 0
    return truth.to(device()), weights.to(device())


def _optimiser(network: Network, schedule: Schedule) -> torch.optim.Optimizer:
    bert = network.bert
    bert.embeddings.requires_grad_(False)
    if schedule.frozen_layers:
        bert.encoder.layer[: schedule.frozen_layers].requires_grad_(False)
    tuned = [parameter for parameter in bert.parameters() if parameter.requires_grad]
    groups = [
        {"params": [*tuned, *network.to_vector.parameters()], "peak": schedule.rate},
        {"params": [network.parts, network.bias], "peak": _HEAD_RATE * schedule.rate},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
