"""The settings of a training."""

from dataclasses import dataclass

from gridx.errors import UsageError


@dataclass(frozen=True)
class Recipe:
    encoder: str = "sentence-transformers/all-mpnet-base-v2"
    epochs: int = 5
    contrastive: bool = False
    adversarial: bool = False
    hard_sentences: bool = True
    """Whether gridx's own denials, conditions and the like join the training set."""
    seed: int = 0
    batch_size: int = 16
    learning_rate: float = 1.2e-4
    head_learning_rate: float = 1e-3
    frozen_share: float = 1 / 3
    """Of the encoder's layers, counted from the input."""
    action_weight: float = 3.0
    """Against the spans' loss, whose gradient otherwise drowns that of the actions."""
    action_smoothing: float = 0.1
    contrastive_weight: float = 0.3
    adversarial_weight: float = 1.0

    def __post_init__(self) -> None:
        if self.epochs < 1:
            raise UsageError(f"Cannot train for {self.epochs} epochs. Give 1 or more.")
