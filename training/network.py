"""A labelling network in PyTorch: one that ships, or a teacher."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from gridx.labelling.label_space import standard_of
from gridx.labelling.outputs import Outputs
from gridx.models.network_input import spelled
from gridx.records import EncoderIdentity
from gridx.taxonomy.catalog import Catalog
from training.batches import Tokens, autocast, device

MASKED = -1e4


class Network(nn.Module):
    """An encoder whose logit for each output adds one from the whole text to a soft maximum over its tokens."""

    def __init__(self, base: EncoderIdentity, outputs: Outputs, catalog: Catalog) -> None:
        super().__init__()
        self.base = base
        self.tokenizer = AutoTokenizer.from_pretrained(base.name, revision=base.revision)
        self.bert = AutoModel.from_pretrained(base.name, revision=base.revision, dtype=torch.float32)
        width = self.bert.config.hidden_size
        self.shares = nn.Buffer(_shared_parts(outputs, catalog))
        self.parts = nn.Parameter(torch.zeros(2, self.shares.shape[1], width))
        self.bias = nn.Parameter(torch.zeros(len(outputs.columns)))
        self.to_vector = nn.Linear(width, width)
        nn.init.eye_(self.to_vector.weight)
        nn.init.zeros_(self.to_vector.bias)
        self.to(device())
        # A code with few examples starts out pointing at its description.
        described, _ = self.read(self.tokenized([_description(code, catalog) for _, code in outputs.columns]))
        self.parts.data[:, : len(described)] = 0.4 * (described - described.mean(0))

    def tokenized(self, texts: Sequence[str]) -> Tokens:
        return Tokens([spelled(text) for text in texts], self.tokenizer)

    def forward(self, ids: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """The texts' vectors and logits."""
        with autocast():
            tokens = self.bert(input_ids=ids, attention_mask=mask).last_hidden_state
            vectors, logits = self.with_heads(tokens, mask.float(), *(self.shares @ self.parts))
        return vectors.float(), logits.float()

    def with_heads(self, tokens: Tensor, mask: Tensor, of_text: Tensor, of_token: Tensor) -> tuple[Tensor, Tensor]:
        count = mask.sum(1, keepdim=True)
        mean = (tokens * mask[..., None]).sum(1) / count
        token_logits = (tokens @ of_token.T).float() + MASKED * (1 - mask[..., None])
        return self.to_vector(mean), mean @ of_text.T + token_logits.logsumexp(1) - count.log() + self.bias

    @torch.no_grad()
    def read(self, tokens: Tokens) -> tuple[Tensor, Tensor]:
        """Unit vectors and logits. Before any tuning, the vectors are the base's own."""
        self.eval()
        vectors = self.bias.new_zeros(len(tokens), self.to_vector.out_features)
        logits = self.bias.new_zeros(len(tokens), len(self.bias))
        for rows, ids, mask in tokens.batches():
            vectors[rows], logits[rows] = self(ids, mask)
        return nn.functional.normalize(vectors), logits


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
