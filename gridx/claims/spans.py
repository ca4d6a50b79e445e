"""A probability distribution over the sets of spans that do not overlap (a semi-Markov CRF), for training.

Span tensors are indexed [window, last token, width - 1]. Tokens outside every span score zero.
"""

import torch
from torch import Tensor

from gridx.claims.windows import MAX_SPAN_TOKENS

# Finite, because the gradient of a sum over minus infinities is NaN.
IMPOSSIBLE = -1e4


def by_width(values: Tensor) -> Tensor:
    """For each span, the value of its first token: [window, token, ...] to [window, token, width, ...]."""
    lasts, extras = (torch.arange(count, device=values.device) for count in (values.shape[1], MAX_SPAN_TOKENS))
    return values[:, (lasts[:, None] - extras).clamp(min=0)]


def log_partition(scores: Tensor) -> Tensor:
    """For each window, the log of the summed weight of all its sets of spans."""
    # The totals of the prefixes that a span can follow, latest first.
    totals = scores.new_zeros(len(scores), MAX_SPAN_TOKENS)
    for ending_here in scores.unbind(1):
        total = torch.cat([totals[:, :1], totals + ending_here], 1).logsumexp(1, keepdim=True)
        totals = torch.cat([total, totals[:, :-1]], 1)
    return totals[:, 0]
