"""The A3CG paper's two extra objectives, which shape sentence vectors by their aspects' categories.

`categories` is [sentence, category], true where the sentence has an aspect of that category.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from gridx.claims.spans import IMPOSSIBLE

TEMPERATURE = 0.1


def contrastive_loss(vectors: Tensor, categories: Tensor) -> Tensor:
    """Supervised contrastive loss: low when the sentences that share a category are each other's nearest."""
    itself = torch.eye(len(vectors), dtype=torch.bool, device=vectors.device)
    positives = (categories[:, None] & categories[None]).any(-1) & ~itself
    unit = functional.normalize(vectors, dim=-1)
    log_chances = (unit @ unit.T / TEMPERATURE).masked_fill(itself, IMPOSSIBLE).log_softmax(-1)
    per_anchor = -(log_chances * positives).sum(-1) / positives.sum(-1).clamp(min=1)
    return per_anchor.sum() / positives.any(-1).sum().clamp(min=1)


def adversarial_loss(discriminator: nn.Module, vectors: Tensor, categories: Tensor) -> Tensor:
    """The discriminator learns to tell the categories, while the reversed gradient teaches the encoder to hide them."""
    reversed_gradient = 2 * vectors.detach() - vectors
    return functional.binary_cross_entropy_with_logits(discriminator(reversed_gradient), categories.float())
