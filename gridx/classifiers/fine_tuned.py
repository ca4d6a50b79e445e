"""A fine-tuned encoder. The defaults are the recipe of the GRI-SDG annotation paper."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from gridx.classifiers.families import Fit, Runtime, Scores, Settings, Targets
from gridx.classifiers.records import ModelCard, Parameters
from gridx.classifiers.splitting import hold_out
from gridx.errors import UsageError
from gridx.labelling.arrays import sigmoid
from gridx.models.hub import model_folder
from gridx.models.torch_runtime import has_fast_bfloat16, torch_device
from gridx.progress import Progress, silent

_ENCODER = "google-bert/bert-base-cased"
_EPOCHS, _BATCH = 5, 16
_LEARNING_RATE, _WEIGHT_DECAY, _WARM_UP = 2e-5, 0.1, 0.1
_MAX_TOKENS = 512
# The paper's four texts a pass at full length. Shorter texts go more at a time, for the same gradient.
_TOKENS_A_PASS = 4 * _MAX_TOKENS
# The held-out texts only set the threshold, so few are enough.
_HELD_OUT_SHARE = 0.1

Window = list[int]


@dataclass(frozen=True)
class FineTunedModel:
    tokenizer: Any
    network: Any
    max_tokens: int

    def scores(self, texts: Sequence[str], progress: Progress) -> Scores:
        """A long text's logits are the mean over its windows, weighted by their lengths."""
        of_texts = [self.windows(text) for text in texts]
        windows = [window for pieces in of_texts for window in pieces]
        logits = np.zeros((len(windows), self.network.config.num_labels), dtype=np.float32)
        done = 0
        with torch.inference_mode():
            for rows, of_rows in self.passes(windows):
                logits[rows] = of_rows.cpu().numpy()
                progress("Classifying", done := done + len(rows), len(windows))
        starts = np.cumsum([0, *map(len, of_texts[:-1])])
        lengths = np.array([[len(window)] for window in windows])
        return sigmoid(np.add.reduceat(logits * lengths, starts) / np.add.reduceat(lengths, starts))

    def windows(self, text: str) -> list[Window]:
        return self.tokenizer(text, truncation=True, max_length=self.max_tokens, return_overflowing_tokens=True)[
            "input_ids"
        ]

    def passes(self, windows: Sequence[Window]) -> Iterator[tuple[list[int], torch.Tensor]]:
        """Rows of `windows` and their logits. Windows of like length go together, which spares padding."""
        device = self.network.device
        waiting = sorted(range(len(windows)), key=lambda row: -len(windows[row]))
        while waiting:
            count = max(_TOKENS_A_PASS // len(windows[waiting[0]]), 1)
            rows, waiting = waiting[:count], waiting[count:]
            batch = self.tokenizer.pad({"input_ids": [windows[row] for row in rows]}, return_tensors="pt")
            with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device.type)):
                logits = self.network(**batch.to(device)).logits
            yield rows, logits.float()

    def save(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)


def fit(texts: Sequence[str], targets: Targets, settings: Settings) -> Fit:
    name = settings.encoder or _ENCODER
    if not isinstance(name, str):
        raise UsageError("Fine-tuning takes the name or folder of an encoder.")
    torch.manual_seed(settings.seed)
    train, held_out = hold_out(targets, settings.seed, _HELD_OUT_SHARE)
    model = _open(
        model_folder(name),
        settings.max_tokens or _MAX_TOKENS,
        settings.runtime,
        num_labels=targets.shape[1],
        problem_type="multi_label_classification",
        ignore_mismatched_sizes=True,
    )
    _start_at_base_rates(model.network, targets[train])
    epochs, learning_rate = settings.epochs or _EPOCHS, settings.learning_rate or _LEARNING_RATE
    _train(model, [model.windows(texts[row]) for row in train], targets[train], epochs, learning_rate, settings)
    parameters: Parameters = {
        "encoder": name,
        "epochs": epochs,
        "learning_rate": learning_rate,
        "batch": _BATCH,
        "weight_decay": _WEIGHT_DECAY,
        "warm_up": _WARM_UP,
        "max_tokens": model.max_tokens,
    }
    return Fit(model, parameters, held_out, model.scores([texts[row] for row in held_out], silent))


def load(folder: Path, card: ModelCard, runtime: Runtime) -> FineTunedModel:
    return _open(folder, int(card.parameters["max_tokens"]), runtime)


def _open(folder: Path, max_tokens: int, runtime: Runtime, **head: object) -> FineTunedModel:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    data_only = {"local_files_only": True, "trust_remote_code": False}
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **data_only)
    network = transformers.AutoModelForSequenceClassification.from_pretrained(
        folder, use_safetensors=True, dtype=torch.float32, **data_only, **head
    )
    longest = min(tokenizer.model_max_length, getattr(network.config, "max_position_embeddings", max_tokens))
    return FineTunedModel(tokenizer, network.to(torch_device(runtime.device)).eval(), min(max_tokens, longest))


def _start_at_base_rates(network: Any, targets: Targets) -> None:
    """Otherwise a small data set spends most of its steps learning that each goal is rare."""
    output = [layer for layer in network.modules() if isinstance(layer, torch.nn.Linear)][-1]
    if output.bias is not None:
        output.bias.data.copy_(torch.logit(torch.tensor(targets.mean(axis=0))))


def _train(
    model: FineTunedModel,
    texts: list[list[Window]],
    targets: Targets,
    epochs: int,
    learning_rate: float,
    settings: Settings,
) -> None:
    parameters = list(model.network.train().parameters())
    groups = [
        {"params": [weights for weights in parameters if weights.ndim > 1], "weight_decay": _WEIGHT_DECAY},
        {"params": [weights for weights in parameters if weights.ndim <= 1], "weight_decay": 0},
    ]
    optimizer = torch.optim.AdamW(groups, learning_rate, fused=True)
    steps = epochs * math.ceil(len(texts) / _BATCH)
    schedule = transformers.get_linear_schedule_with_warmup(optimizer, int(_WARM_UP * steps), steps)
    truth = torch.tensor(targets, dtype=torch.float, device=model.network.device)
    for step, (batch, windows) in enumerate(_batches(texts, epochs, settings.seed), 1):
        for rows, logits in model.passes(windows):
            loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, truth[batch][rows])
            (loss * len(rows) / len(batch)).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        settings.progress("Fine-tuning", step, steps)
    model.network.eval()


def _batches(texts: list[list[Window]], epochs: int, seed: int) -> Iterator[tuple[list[int], list[Window]]]:
    """Each epoch shows one window of every text, drawn by length, so that long texts do not outweigh short ones."""
    random = np.random.default_rng(seed)
    for _ in range(epochs):
        order = random.permutation(len(texts)).tolist()
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            yield batch, [_draw(texts[row], random) for row in batch]


def _draw(windows: list[Window], random: np.random.Generator) -> Window:
    lengths = np.array([len(window) for window in windows])
    return windows[random.choice(len(windows), p=lengths / lengths.sum())]
