"""The labelling network in PyTorch, and how it is fine-tuned."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from gridx.labelling.outputs import Outputs
from gridx.models.embedding import with_heading
from gridx.models.network_input import spelled
from gridx.taxonomy.catalog import Catalog
from training.corpus import Labelled

_MAX_TOKENS, _BATCH_TOKENS, _BATCH_TEXTS = 192, 1536, 32
_RATE, _HEAD_RATE, _WORD_RATE, _WARM_UP = 2e-4, 3e-3, 4e-4, 0.04
_LOSS_WEIGHTS = {"discloses": 1.0, "discusses": 0.4, "topics": 0.6, "goals": 0.6}
_VECTOR_WEIGHT = 6.0
_QUERIES = 5000
_HEADING_DROPOUT, _TOKEN_DROPOUT = 0.15, 0.04
# Texts with no label are many and soon learned, so an epoch takes only this share of them.
_BLANK_SHARE = 0.5
_MASKED = -1e4

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recipe:
    base: str
    revision: str
    language: str | None
    """The one language that it reads, if it reads only one."""
    epochs: int
    frozen_layers: int = 0
    english_share: float = 1.0
    """How much of the English texts an epoch takes."""
    levels: int = 127
    """Steps on each side of zero that weights are rounded to. Fewer make the wheel smaller."""
    embeds: bool = False
    """Whether it ships whole, words included, and learns to give its base's sentence vector, which serves search."""


class Network(nn.Module):
    """An encoder whose logit for each output adds one from the whole text to a soft maximum over its tokens."""

    def __init__(self, recipe: Recipe, outputs: Outputs, catalog: Catalog) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(recipe.base, revision=recipe.revision)
        settings = {"attn_implementation": "eager", "attention_probs_dropout_prob": 0.0, "hidden_dropout_prob": 0.05}
        self.bert = AutoModel.from_pretrained(recipe.base, revision=recipe.revision, **settings).eval()
        for frozen in (self.bert.embeddings, self.bert.pooler, self.bert.encoder.layer[: recipe.frozen_layers]):
            frozen.requires_grad_(False)
        self.bert.embeddings.word_embeddings.requires_grad_(recipe.embeds).sparse = True
        width = self.bert.config.hidden_size
        self.shares = _shared_parts(outputs, catalog)
        self.parts = nn.Parameter(torch.zeros(2, self.shares.shape[1], width))
        self.bias = nn.Parameter(torch.zeros(len(outputs.columns)))
        self.to_vector = nn.Linear(width, width)
        nn.init.eye_(self.to_vector.weight)
        nn.init.zeros_(self.to_vector.bias)
        # A code with few examples starts out pointing at its description.
        described = self.base_vectors([self.tokenized(_description(code, catalog)) for _, code in outputs.columns])
        self.parts.data[:, : len(described)] = 0.4 * (described - described.mean(0))

    def tokenized(self, text: str) -> list[int]:
        return self.tokenizer(spelled(text), truncation=True, max_length=_MAX_TOKENS)["input_ids"]

    def forward(self, words: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """From word embeddings to the texts' vectors and logits."""
        return self.with_heads(words, mask, *(self.shares @ self.parts))

    def with_heads(self, words: Tensor, mask: Tensor, of_text: Tensor, of_token: Tensor) -> tuple[Tensor, Tensor]:
        tokens = self._tokens(words, mask)
        mean = _mean(tokens, mask)
        token_logits = (tokens @ of_token.T).float() + _MASKED * (1 - mask[..., None])
        soft_maximum = token_logits.logsumexp(1) - mask.sum(1, keepdim=True).log()
        return self.to_vector(mean), mean @ of_text.T + soft_maximum + self.bias

    def inputs(self, token_ids: Sequence[list[int]]) -> tuple[Tensor, Tensor]:
        # Few distinct shapes let oneDNN reuse its kernels.
        padded = self.tokenizer.pad({"input_ids": token_ids}, pad_to_multiple_of=8, return_tensors="pt")
        return self.bert.embeddings.word_embeddings(padded["input_ids"]), padded["attention_mask"].float()

    @torch.no_grad()
    def base_vectors(self, token_ids: Sequence[list[int]]) -> Tensor:
        vectors = torch.zeros(len(token_ids), self.bert.config.hidden_size)
        for rows in batches([len(ids) for ids in token_ids]):
            words, mask = self.inputs([token_ids[row] for row in rows])
            with autocast():
                vectors[rows] = _mean(self._tokens(words, mask), mask).float()
        return nn.functional.normalize(vectors)

    def _tokens(self, words: Tensor, mask: Tensor) -> Tensor:
        given = self.bert.embeddings
        places = given.position_embeddings.weight[: words.shape[1]] + given.token_type_embeddings.weight[0]
        tokens, hidden = given.LayerNorm(words + places), _MASKED * (1 - mask[:, None, None])
        for layer in self.bert.encoder.layer:
            tokens = layer(tokens, hidden)
        return tokens


def fine_tune(recipe: Recipe, texts: Sequence[Labelled], outputs: Outputs, catalog: Catalog) -> Network:
    chance = random.Random(0)
    torch.manual_seed(0)
    network = Network(recipe, outputs, catalog)
    texts = [*texts, *(_queries(texts, chance) if recipe.embeds else [])]
    truth, weights = _targets(texts, outputs)
    network.bias.data = ((truth.sum(0) + 1) / (weights > 0).sum(0)).logit()
    headed = [network.tokenized(with_heading(text.text, text.heading)) for text in texts]
    wanted_vectors = network.base_vectors(headed) if recipe.embeds else None

    steps = [step for _ in range(recipe.epochs) for step in _epoch(network, texts, headed, recipe, chance)]

    tuned = [parameter for parameter in network.bert.encoder.parameters() if parameter.requires_grad]
    groups = [
        {"params": [*tuned, *network.to_vector.parameters()], "lr": _RATE},
        {"params": [network.parts, network.bias], "lr": _HEAD_RATE},
    ]
    optimisers: list[torch.optim.Optimizer] = [torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)]
    if recipe.embeds:
        optimisers.append(torch.optim.SparseAdam([network.bert.embeddings.word_embeddings.weight], _WORD_RATE))

    def share_of_rate(step: int) -> float:
        done = (step + 0.5) / (len(steps) + 1)
        return min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))

    schedules = [torch.optim.lr_scheduler.LambdaLR(optimiser, share_of_rate) for optimiser in optimisers]
    network.train()
    for step, (rows, token_ids) in enumerate(steps):
        with autocast():
            vectors, logits = network(*network.inputs(token_ids))
        loss = nn.functional.binary_cross_entropy_with_logits(
            logits.float(), truth[rows], weights[rows], reduction="sum"
        )
        if wanted_vectors is not None:
            loss += _VECTOR_WEIGHT * (1 - torch.cosine_similarity(vectors.float(), wanted_vectors[rows])).sum()
        loss.backward()
        for stepper in (*optimisers, *schedules):
            stepper.step()
        network.zero_grad()
        if step % 100 == 0:
            log.info("Step %d of %d: loss %.2f", step, len(steps), loss.item() / len(rows))
    return network.eval()


def _epoch(
    network: Network, texts: Sequence[Labelled], headed: Sequence[list[int]], recipe: Recipe, chance: random.Random
) -> list[tuple[list[int], list[list[int]]]]:
    """Batches of row numbers and their tokens. Some texts lose their heading, and all a few tokens."""
    shares = [(1 if it.truth else _BLANK_SHARE) * (recipe.english_share if it.language == "en" else 1) for it in texts]
    rows, spellings = [row for row, share in enumerate(shares) if share == 1 or chance.random() < share], []
    for row in rows:
        first, *inner, last = network.tokenized(texts[row].text) if chance.random() < _HEADING_DROPOUT else headed[row]
        spellings.append([first, *(id_ for id_ in inner if chance.random() > _TOKEN_DROPOUT), last])
    groups = batches([len(ids) + 6 * chance.random() for ids in spellings])
    chance.shuffle(groups)
    return [([rows[at] for at in group], [spellings[at] for at in group]) for group in groups]


def batches(lengths: Sequence[float]) -> list[list[int]]:
    """Row numbers in groups of like length."""
    order, groups = sorted(range(len(lengths)), key=lambda row: -lengths[row]), []
    while order:
        size = min(_BATCH_TEXTS, int(_BATCH_TOKENS // lengths[order[0]]))
        groups.append(order[:size])
        order = order[size:]
    return groups


def autocast() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16")))


def _mean(tokens: Tensor, mask: Tensor) -> Tensor:
    return (tokens * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def _description(code: str, catalog: Catalog) -> str:
    titles = (it.standard_title for it in catalog.disclosures.values() if it.standard == code)
    return catalog.texts[code][0] if code in catalog.texts else next(titles)


def _shared_parts(outputs: Outputs, catalog: Catalog) -> Tensor:
    """(outputs, parts). An output's weights add parts of its own, of its code, and of its topic standard."""
    parts = dict(outputs.columns)
    uses = []
    for (kind, code), column in outputs.columns.items():
        standard = code.partition("-")[0]
        shared = [("code", it) for it in (code, *catalog.successors.get(code, ())) if it in outputs.discloses]
        shared += [("standard", standard)] * (kind != "goals" and standard in outputs.topics)
        uses += [(column, parts.setdefault(key, len(parts))) for key in [(kind, code), *shared]]
    shares = torch.zeros(len(outputs.columns), len(parts))
    shares[tuple(zip(*uses, strict=True))] = 1
    return shares / shares.sum(1, keepdim=True).sqrt()


def _queries(texts: Sequence[Labelled], chance: random.Random) -> list[Labelled]:
    """Headings and short runs of words, with no labels, so that a search query gets its base's vector too."""
    queries = []
    for text in chance.choices(texts, k=_QUERIES):
        words, length = text.text.split(), chance.randint(1, 7)
        start = chance.randint(0, max(0, len(words) - length))
        queries.append(
            text.heading if text.heading and chance.random() < 0.4 else " ".join(words[start : start + length])
        )
    return [Labelled(query, {}, known=()) for query in dict.fromkeys(queries)]


def _targets(texts: Sequence[Labelled], outputs: Outputs) -> tuple[Tensor, Tensor]:
    """The right answers and their weights, both (texts, outputs)."""
    truth, weights = torch.zeros(2, len(texts), len(outputs.columns))
    by_kinds = {
        known: torch.tensor([_LOSS_WEIGHTS[kind] * (kind in known) for kind, _ in outputs.columns])
        for known in {text.known for text in texts}
    }
    for row, text in enumerate(texts):
        weights[row] = by_kinds[text.known]
        for key, value in text.truth.items():
            (weights if value is None else truth)[row, outputs.columns[key]] = value or 0
    return truth, weights
