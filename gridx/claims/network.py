"""A pretrained encoder with heads that score each span as an aspect and give it an action."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers.initialization import no_init_weights

from gridx.claims.dataset import ACTIONS
from gridx.claims.spans import IMPOSSIBLE, by_width
from gridx.claims.windows import MAX_SPAN_TOKENS, Window
from gridx.models.torch_runtime import has_fast_bfloat16

HEAD_DROPOUT = 0.1
# Few spans are aspects. Starting there spares the encoder the first, large corrections.
INITIAL_SPAN_SCORE = -5.0
# On a CPU the fused attention kernel is the slower one for short sentences in bfloat16.
_LOADING = {"attn_implementation": "eager", "dtype": torch.float32, "trust_remote_code": False}


class Output(NamedTuple):
    span_scores: Tensor
    action_logits: Tensor
    """[window, last token, width - 1, action]"""
    sentence_vectors: Tensor


class SpanNetwork(nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.dropout = nn.Dropout(HEAD_DROPOUT)
        self.span_head = nn.Linear(encoder.config.hidden_size, 3)
        self.action_head = nn.Linear(encoder.config.hidden_size, len(ACTIONS))
        self.cue_head = nn.Linear(encoder.config.hidden_size, len(ACTIONS))
        self.width_scores = nn.Parameter(torch.full((MAX_SPAN_TOKENS,), INITIAL_SPAN_SCORE))

    def forward(self, windows: Sequence[Window]) -> Output:
        device = self.width_scores.device
        ids = _padded([window.ids for window in windows], device, self.encoder.config.pad_token_id)
        present = _padded([[True] * len(window.ids) for window in windows], device)
        with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device.type)):
            tokens = self.encoder(input_ids=ids, attention_mask=present).last_hidden_state
        output = self.heads(tokens.float(), present)
        whole_words = _padded([window.whole_words for window in windows], device)
        return output._replace(span_scores=output.span_scores.masked_fill(~whole_words, IMPOSSIBLE))

    def heads(self, tokens: Tensor, present: Tensor) -> Output:
        """Scores every span of the encoder's tokens, those that split a word too."""
        # Encoders differ tenfold in the size of their vectors, and the heads should learn alike on each.
        tokens = self.dropout(nn.functional.layer_norm(tokens, [self.span_head.in_features]))
        first, inside, last = self.span_head(tokens).unbind(-1)
        scores = by_width(first) + by_width(inside).cumsum(2) + last[..., None] + self.width_scores

        votes = self.action_head(tokens)
        widths = torch.arange(1, MAX_SPAN_TOKENS + 1, device=tokens.device)[:, None]
        # A single word anywhere in the sentence ("will", "may") can settle the action of all its aspects.
        cues = self.cue_head(tokens).masked_fill(~present[..., None], IMPOSSIBLE).logsumexp(1)
        action_logits = by_width(votes).cumsum(2) / widths + cues[:, None, None]

        sentence_vectors = (tokens * present[..., None]).sum(1) / present.sum(1, keepdim=True)
        return Output(scores, action_logits, sentence_vectors)


def pretrained_encoder(folder: Path) -> Any:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
    config.attention_probs_dropout_prob = 0.0
    return transformers.AutoModel.from_pretrained(folder, config=config, use_safetensors=True, **_LOADING)


def blank_encoder(config: dict[str, Any]) -> Any:
    with no_init_weights():
        return transformers.AutoModel.from_config(transformers.AutoConfig.for_model(**config), **_LOADING)


def store_for_speed(module: nn.Module) -> None:
    """Convert weights that no longer change to bfloat16 once, which autocast would do for every batch."""
    for part in module.modules():
        if isinstance(part, nn.Linear) and has_fast_bfloat16(part.weight.device.type):
            part.bfloat16()


def _padded(rows: Sequence[Any], device: torch.device, fill: int = 0) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=fill).to(device)
