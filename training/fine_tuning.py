"""One round of fine-tuning the labelling network."""

import logging
import random
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from gridx.labelling.outputs import Outputs
from gridx.models.embedding import with_heading
from training.corpus import Labelled
from training.excerpts import excerpts_of
from training.network import MAX_TOKENS, Network, autocast, batches
from training.resuming import restore

_HEAD_RATE, _WORD_RATE, _WARM_UP = 15, 2, 0.04
"""The first two are multiples of a round's rate."""
_LOSS_WEIGHTS = {"discloses": 1.0, "discusses": 0.4, "topics": 0.6, "goals": 0.6}
_VECTOR_WEIGHT = 6.0
_QUERIES = 5000
_HEADING_DROPOUT = 0.15

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Round:
    epochs: int
    rate: float = 2e-4
    frozen_layers: int = 0
    tunes_words: bool = False
    token_dropout: float = 0.04
    english_share: float = 1.0
    """How much of the English texts an epoch takes."""
    blank_share: float = 0.5
    """The same for texts with no label, which are many and soon learned."""
    policy_share: float = 1.0
    """The same for texts that have only goals."""
    newcomer_share: float = 0.0
    """The same for the texts that were written after reports' paragraphs."""
    labelled_share: float = 1.0
    """The same for all other texts."""
    excerpts: tuple[int, int] = (0, 0)
    """Draws from each paragraph whose evidence is marked, and from each that only discusses. Each serves once."""
    joined_share: float = 0.0
    """How many of the written texts and excerpts are joined to another, as real paragraphs bury what they disclose."""
    anchored_share: float = 0.0
    """How many texts also learn to give their base's sentence vector, which serves search."""
    kept_share: float = 0.0
    """How far the weights are at last moved back to where they began. Two networks' mean errs less than either."""
    seed: int = 0

    def share_of(self, text: Labelled) -> float:
        if text.origin == "excerpt":
            return 1 / self.epochs
        if text.origin == "written after a report":
            return self.newcomer_share
        of_kind = self.labelled_share if "topics" in text.known else self.policy_share
        return (of_kind if text.truth else self.blank_share) * (self.english_share if text.language == "en" else 1)


def fine_tune(
    network: Network, round_: Round, texts: Sequence[Labelled], outputs: Outputs, start: Path | None = None
) -> Network:
    """`network` has its base's weights. `start` is the folder of an exported one to go on from."""
    chance = random.Random(round_.seed)
    torch.manual_seed(round_.seed)
    texts = [*texts, *(_queries(texts, chance) if round_.anchored_share else []), *_excerpts(texts, round_, chance)]
    truth, weights = _targets(texts, outputs)
    network.bias.data = ((truth.sum(0) + 1) / (weights > 0).sum(0)).logit()
    headed = [network.tokenized(with_heading(text.text, text.heading)) for text in texts]
    wholes = [row for row, text in enumerate(texts) if text.origin != "excerpt"]
    anchored = [row for row in wholes if not texts[row].known or chance.random() < round_.anchored_share]
    anchors = torch.zeros(len(texts), network.to_vector.out_features)
    anchors[anchored] = network.base_vectors([headed[row] for row in anchored])
    if start:
        restore(network, start)
    before = deepcopy(network.state_dict())

    steps = [step for _ in range(round_.epochs) for step in _epoch(network, texts, headed, round_, chance)]
    steppers = _steppers(network, round_, len(steps))
    network.train()
    for step, (firsts, seconds, token_ids) in enumerate(steps):
        with autocast():
            vectors, logits = network(*network.inputs(token_ids))
        wanted = truth[firsts].maximum(truth[seconds])
        # Of two joined texts, one is enough to give an output, but both must be known to lack it.
        known = weights[firsts].maximum(weights[seconds]).where(wanted == 1, weights[firsts].minimum(weights[seconds]))
        loss = nn.functional.binary_cross_entropy_with_logits(logits.float(), wanted, known, reduction="sum")
        # A text with no anchor has a cosine of zero whatever its vector.
        alone = torch.tensor(firsts) == torch.tensor(seconds)
        loss -= _VECTOR_WEIGHT * torch.cosine_similarity(vectors.float(), anchors[firsts])[alone].sum()
        loss.backward()
        for stepper in steppers:
            stepper.step()
        network.zero_grad()
        if step % 100 == 0:
            log.info("Step %d of %d", step, len(steps))
    network.load_state_dict(
        {name: it.lerp(before[name], round_.kept_share) for name, it in network.state_dict().items()}
    )
    return network.eval()


def _steppers(
    network: Network, round_: Round, steps: int
) -> list[torch.optim.Optimizer | torch.optim.lr_scheduler.LRScheduler]:
    bert, words = network.bert, network.bert.embeddings.word_embeddings
    for frozen in (bert.embeddings, bert.pooler, bert.encoder.layer[: round_.frozen_layers]):
        frozen.requires_grad_(False)
    tuned = [parameter for parameter in bert.encoder.parameters() if parameter.requires_grad]
    groups = [
        {"params": [*tuned, *network.to_vector.parameters()], "lr": round_.rate},
        {"params": [network.parts, network.bias], "lr": _HEAD_RATE * round_.rate},
    ]
    optimisers: list[torch.optim.Optimizer] = [torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)]
    if round_.tunes_words:
        words.requires_grad_().sparse = True
        optimisers.append(torch.optim.SparseAdam([words.weight], _WORD_RATE * round_.rate))

    def share_of_rate(step: int) -> float:
        done = (step + 0.5) / (steps + 1)
        return min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))

    return [*optimisers, *(torch.optim.lr_scheduler.LambdaLR(it, share_of_rate) for it in optimisers)]


def _epoch(
    network: Network, texts: Sequence[Labelled], headed: Sequence[list[int]], round_: Round, chance: random.Random
) -> list[tuple[list[int], ...]]:
    """Batches of a first row, a second that is joined to it or is the same, and their tokens."""
    rows = [row for row, text in enumerate(texts) if chance.random() < round_.share_of(text)]
    chance.shuffle(rows)
    partners = [row for row in rows if "topics" in texts[row].known and len(headed[row]) <= MAX_TOKENS // 2]
    pairs, taken = [], set()
    for row in rows:
        if row in taken:
            continue
        pair = [row, row]
        may_join = texts[row].origin in ("written", "excerpt")
        if may_join and len(headed[row]) <= MAX_TOKENS // 2 and chance.random() < round_.joined_share:
            pair = chance.sample([row, partners.pop()], 2)
        taken.update(pair)
        pairs.append(pair)

    def spelling(first: int, second: int) -> list[int]:
        ids = network.tokenized(texts[first].text) if chance.random() < _HEADING_DROPOUT else headed[first]
        start, *inner, end = ids if first == second else ids[:-1] + network.tokenized(texts[second].text)[1:]
        return [start, *(id_ for id_ in inner if chance.random() > round_.token_dropout), end]

    cases = [(first, second, spelling(first, second)) for first, second in pairs]
    groups = batches([len(ids) + 6 * chance.random() for *_, ids in cases])
    chance.shuffle(groups)
    return [tuple(map(list, zip(*(cases[at] for at in group), strict=True))) for group in groups]


def _excerpts(texts: Sequence[Labelled], round_: Round, chance: random.Random) -> list[Labelled]:
    def draws(text: Labelled) -> int:
        kinds = {kind for kind, _ in text.truth}
        only_discusses = "discusses" in kinds and "discloses" not in kinds and text.origin == "given"
        return round_.excerpts[0] if text.evidence else round_.excerpts[1] * only_discusses

    return [it for text in texts for it in excerpts_of(text, draws(text), chance)]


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
