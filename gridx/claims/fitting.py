"""Fine-tunes a span network on labelled statements."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from gridx.claims.dataset import ACTIONS, Statement, mentions
from gridx.claims.network import Output, SpanNetwork, store_for_speed
from gridx.claims.objectives import adversarial_loss, contrastive_loss
from gridx.claims.recipe import Recipe
from gridx.claims.spans import log_partition
from gridx.claims.windows import MAX_SPAN_TOKENS, Window, windows_of
from gridx.progress import Progress

WARM_UP_SHARE = 0.1
WEIGHT_DECAY = 0.01
MAX_GRADIENT_NORM = 1.0
# Batches hold sentences of about one length, which saves padding. The jitter varies them between epochs.
LENGTH_JITTER = 4


@dataclass(frozen=True)
class Example:
    window: Window
    spans: list[tuple[int, int, int]]
    """Each aspect's last token, width - 1 and action."""
    categories: list[bool]


def examples_of(statements: Sequence[Statement], tokenizer: Tokenizer) -> list[Example]:
    names = sorted({name for statement in statements for name in statement.aspect_categories})
    examples = []
    for window in windows_of([statement.text for statement in statements], tokenizer):
        statement = statements[window.sentence]
        categories = [name in statement.aspect_categories for name in names]
        examples.append(Example(window, _token_spans(statement, window), categories))
    return examples


def _token_spans(statement: Statement, window: Window) -> list[tuple[int, int, int]]:
    """Every mention of every aspect, and the longer where two overlap."""
    spans = []
    taken: set[int] = set()
    for aspect, action in sorted(statement.pairs, key=lambda pair: (-len(pair[0]), pair)):
        for start, end in mentions(aspect, statement.text):
            if start in window.opens and end in window.closes:
                tokens = range(window.opens.index(start), window.closes.index(end) + 1)
                if 0 < len(tokens) <= MAX_SPAN_TOKENS and taken.isdisjoint(tokens):
                    taken.update(tokens)
                    spans.append((tokens[-1], len(tokens) - 1, ACTIONS.index(action)))
    return spans


def fit(network: SpanNetwork, examples: Sequence[Example], recipe: Recipe, progress: Progress) -> None:
    chance = random.Random(recipe.seed)
    batches = [batch for _ in range(recipe.epochs) for batch in _shuffled_batches(examples, recipe.batch_size, chance)]
    discriminator = nn.Linear(network.span_head.in_features, max(len(examples[0].categories), 1))
    discriminator.to(network.width_scores.device)
    network.train()
    _freeze_lowest(network, recipe.frozen_share)
    optimizer = _optimizer(network, discriminator, recipe)
    warm_up = math.ceil(WARM_UP_SHARE * len(batches))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / warm_up, (len(batches) - step) / (len(batches) - warm_up + 1))
    )
    for done, batch in enumerate(batches, 1):
        output = network([example.window for example in batch])
        loss = _task_loss(output, batch, recipe) + _category_loss(output, batch, recipe, discriminator)
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), MAX_GRADIENT_NORM)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        progress("Training", done, len(batches))
    network.eval()


def _shuffled_batches(examples: Sequence[Example], size: int, chance: random.Random) -> Iterator[list[Example]]:
    ordered = sorted(examples, key=lambda example: len(example.window.ids) + chance.uniform(0, LENGTH_JITTER))
    starts = range(0, len(ordered), size)
    return (ordered[start : start + size] for start in chance.sample(starts, len(starts)))


def _freeze_lowest(network: SpanNetwork, share: float) -> None:
    layers = next(module for module in network.encoder.modules() if isinstance(module, nn.ModuleList))
    frozen = int(share * len(layers))
    network.encoder.requires_grad_(False)
    layers[frozen:].requires_grad_(True)
    store_for_speed(layers[:frozen].eval())


def _optimizer(network: SpanNetwork, discriminator: nn.Module, recipe: Recipe) -> torch.optim.Optimizer:
    heads = [weight for name, weight in network.named_parameters() if not name.startswith("encoder.")]
    groups = [
        {"params": [weight for weight in network.encoder.parameters() if weight.requires_grad]},
        {"params": [*heads, *discriminator.parameters()], "lr": recipe.head_learning_rate},
    ]
    return torch.optim.AdamW(groups, lr=recipe.learning_rate, weight_decay=WEIGHT_DECAY, fused=True)


def _task_loss(output: Output, batch: Sequence[Example], recipe: Recipe) -> Tensor:
    """The negative log-likelihood of the labelled spans and of their actions, per sentence."""
    gold = [(row, *span) for row, example in enumerate(batch) for span in example.spans]
    rows, lasts, widths, actions = torch.tensor(gold, dtype=torch.long, device=output.span_scores.device).view(-1, 4).T
    spans = log_partition(output.span_scores).sum() - output.span_scores[rows, lasts, widths].sum()
    logits = output.action_logits[rows, lasts, widths]
    wrong_actions = functional.cross_entropy(logits, actions, reduction="sum", label_smoothing=recipe.action_smoothing)
    return (spans + recipe.action_weight * wrong_actions) / len(batch)


def _category_loss(output: Output, batch: Sequence[Example], recipe: Recipe, discriminator: nn.Module) -> Tensor:
    vectors = output.sentence_vectors
    categories = torch.tensor([example.categories for example in batch], device=vectors.device)
    loss = vectors.new_zeros(())
    if recipe.contrastive:
        loss = loss + recipe.contrastive_weight * contrastive_loss(vectors, categories)
    if recipe.adversarial:
        loss = loss + recipe.adversarial_weight * adversarial_loss(discriminator, vectors, categories)
    return loss
