"""Many variants of the training texts, with no labels. A small network learns from the teachers' answers to them."""

import random
from collections.abc import Sequence

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from gridx.models.embedding import with_heading
from gridx.records import EncoderIdentity
from training.batches import Tokens, autocast, device
from training.corpus import Labelled
from training.excerpts import random_parts, words_of

_VARIANTS = {"blank": 8, "invented": 12, "other": 20}
_CUT_SHARE, _JOINED_SHARE, _REWORDED_SHARE = 0.55, 0.25, 0.75
_HEADINGS = {"own": 0.65, "none": 0.22, "another": 0.13}
_MOST_REPLACED = 0.45
"""The share of a text's longer words that may be replaced."""
_SHORTEST_REPLACED, _CHOICES = 4, 12
_QUERY_SHARE = 0.5


def exercises_from(texts: Sequence[Labelled], rewriter: EncoderIdentity) -> list[str]:
    """The texts; their parts, mixed and reworded; and queries."""
    chance = random.Random(0)
    cuts = [random_parts(text, chance) for text in texts]

    def cut(at: int) -> str:
        return words_of(texts[at].text, next(cuts[at]))

    def variant(at: int) -> str:
        other = chance.randrange(len(texts))
        parts = [cut(at) if chance.random() < _CUT_SHARE else texts[at].text]
        if chance.random() < _JOINED_SHARE:
            parts.insert(chance.randrange(2), cut(other))
        [heading] = chance.choices([texts[at].heading, "", texts[other].heading], list(_HEADINGS.values()))
        return with_heading(("\n" if "\n" in "".join(parts) else " ").join(parts), heading)

    counts = [_VARIANTS["blank" if not it.truth else "invented" if it.is_invented else "other"] for it in texts]
    variants = [variant(at) for at, count in enumerate(counts) for _ in range(count)]
    chosen = [at for at in range(len(variants)) if chance.random() < _REWORDED_SHARE]
    for at, text in zip(chosen, _reworded([variants[at] for at in chosen], rewriter), strict=True):
        variants[at] = text
    queries = [_query(text, chance) for text in texts if chance.random() < _QUERY_SHARE]
    return list(dict.fromkeys([*variants, *(with_heading(text.text, text.heading) for text in texts), *queries]))


def _query(text: Labelled, chance: random.Random) -> str:
    """A heading or a few words, so that a search query gets its base's vector too."""
    words, length = text.text.split(), chance.randint(1, 7)
    start = chance.randint(0, max(0, len(words) - length))
    return text.heading if text.heading and chance.random() < 0.4 else " ".join(words[start : start + length])


@torch.no_grad()
def _reworded(texts: Sequence[str], rewriter: EncoderIdentity) -> list[str]:
    """With some words replaced by others that a masked language model finds likely there."""
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(rewriter.name, revision=rewriter.revision)
    model = AutoModelForMaskedLM.from_pretrained(rewriter.name, revision=rewriter.revision).to(device()).eval()
    splitter = tokenizer.backend_tokenizer
    pieces = splitter.decode_batch([[id_] for id_ in range(model.config.vocab_size)])
    is_word, goes_on = torch.tensor(
        [(it[:1] == " " and it[1:].isalpha() and len(it) > _SHORTEST_REPLACED, it[:1].isalpha()) for it in pieces],
        device=device(),
    ).T
    reworded = list(texts)
    for rows, ids, mask in Tokens(texts, tokenizer).batches():
        shares = _MOST_REPLACED * torch.rand(len(ids), 1, device=device())
        gaps = is_word[ids] & ~goes_on[ids.roll(-1, 1)] & (torch.rand(ids.shape, device=device()) < shares)
        with autocast():
            logits = model(input_ids=ids.masked_fill(gaps, tokenizer.mask_token_id), attention_mask=mask).logits[gaps]
        best = logits.masked_fill(~is_word, -torch.inf).scatter(1, ids[gaps][:, None], -torch.inf).topk(_CHOICES)
        ids[gaps] = best.indices.gather(1, best.values.float().softmax(1).multinomial(1))[:, 0]
        for row, text in zip(rows.tolist(), splitter.decode_batch(ids.tolist()), strict=True):
            reworded[row] = text
    return reworded
