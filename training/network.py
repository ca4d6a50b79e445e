"""The labelling network in PyTorch."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from gridx.labelling.label_space import standard_of
from gridx.labelling.outputs import Outputs
from gridx.models.network_input import spelled
from gridx.records import EncoderIdentity
from gridx.taxonomy.catalog import Catalog

MAX_TOKENS, _BATCH_TOKENS, _BATCH_TEXTS = 192, 1536, 32
_MASKED = -1e4


class Network(nn.Module):
    """An encoder whose logit for each output adds one from the whole text to a soft maximum over its tokens."""

    def __init__(self, base: EncoderIdentity, outputs: Outputs, catalog: Catalog) -> None:
        super().__init__()
        self.base = base
        self.tokenizer = AutoTokenizer.from_pretrained(base.name, revision=base.revision)
        settings = {"attn_implementation": "eager", "attention_probs_dropout_prob": 0.0, "hidden_dropout_prob": 0.05}
        self.bert = AutoModel.from_pretrained(base.name, revision=base.revision, **settings).eval()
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
        return self.tokenizer(spelled(text), truncation=True, max_length=MAX_TOKENS)["input_ids"]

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
        standard = standard_of(code)
        shared = [("code", it) for it in (code, *catalog.successors.get(code, ())) if it in outputs.discloses]
        shared += [("standard", standard)] * (kind != "goals" and standard in outputs.topics)
        uses += [(column, parts.setdefault(key, len(parts))) for key in [(kind, code), *shared]]
    shares = torch.zeros(len(outputs.columns), len(parts))
    shares[tuple(zip(*uses, strict=True))] = 1
    return shares / shares.sum(1, keepdim=True).sqrt()
