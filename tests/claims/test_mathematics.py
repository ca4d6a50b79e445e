import math
from itertools import combinations, pairwise

import numpy as np
import pytest
import torch

from gridx.claims.decoding import choose, span_chances
from gridx.claims.objectives import adversarial_loss, contrastive_loss
from gridx.claims.spans import IMPOSSIBLE, log_partition
from gridx.claims.windows import MAX_SPAN_TOKENS
from gridx.records import Claim


def test_span_chances_match_an_enumeration_of_all_span_sets():
    torch.manual_seed(0)
    spans = [(first, last) for first in range(4) for last in range(first, 4)]
    scores = torch.full((1, 4, MAX_SPAN_TOKENS), IMPOSSIBLE)
    for first, last in spans:
        scores[0, last, last - first] = torch.randn(())
    weights = {
        chosen: math.exp(sum(scores[0, last, last - first] for first, last in chosen))
        for size in range(5)
        for chosen in combinations(spans, size)
        if all(one[1] < other[0] for one, other in pairwise(chosen))
    }
    total = sum(weights.values())

    chances, none = span_chances(scores[0].numpy())

    assert none == pytest.approx(1 / total, rel=1e-4)
    for first, last in spans:
        expected = sum(weight for chosen, weight in weights.items() if (first, last) in chosen) / total
        assert chances[last, last - first] == pytest.approx(expected, rel=1e-4)


def test_decoding_gives_the_chances_that_training_maximises():
    torch.manual_seed(0)
    scores = torch.randn(40, MAX_SPAN_TOKENS).masked_fill(torch.ones(40, MAX_SPAN_TOKENS).triu(1).bool(), IMPOSSIBLE)
    (marginals,) = torch.autograd.grad(log_partition(scores.requires_grad_()[None]), scores)
    assert np.allclose(span_chances(scores.detach().numpy())[0], marginals, atol=1e-4)


def guess(chance, start, end):
    sentence = "water use and waste and waste"
    return chance, Claim(aspect=sentence[start:end], action="planning", start=start, end=end, sentence=sentence)


def test_overlapping_repeated_and_unlikely_guesses_give_way():
    guesses = [guess(0.4, 0, 5), guess(0.5, 0, 9), guess(0.9, 14, 19), guess(0.8, 24, 29), guess(0.1, 10, 13)]
    assert [(claim.start, claim.end) for claim in choose(guesses, 0.0)] == [(0, 9), (14, 19)]


def test_a_weak_guess_stands_only_when_no_claim_is_less_likely_still():
    assert len(choose([guess(0.2, 0, 5)], 0.1)) == 1
    assert choose([guess(0.2, 0, 5)], 0.25) == []


CATEGORIES = torch.tensor([[True, False], [True, False], [False, True], [False, True]])


def test_contrastive_loss_is_low_when_categories_cluster():
    assert contrastive_loss(torch.eye(2)[[0, 0, 1, 1]], CATEGORIES) < 0.001
    assert contrastive_loss(torch.eye(2)[[0, 1, 0, 1]], CATEGORIES).item() == pytest.approx(10, abs=0.001)


def test_contrastive_loss_is_zero_without_two_of_a_category():
    assert contrastive_loss(torch.eye(2), CATEGORIES[1:3]) == 0


def test_the_adversary_reverses_the_encoders_gradient_and_not_its_own():
    torch.manual_seed(0)
    discriminator, vectors = torch.nn.Linear(3, 2), torch.randn(4, 3, requires_grad=True)
    plain = torch.nn.functional.binary_cross_entropy_with_logits(discriminator(vectors), CATEGORIES.float())
    adversarial = adversarial_loss(discriminator, vectors, CATEGORIES)
    expected, got = (torch.autograd.grad(loss, [vectors, discriminator.weight]) for loss in (plain, adversarial))
    assert torch.allclose(got[0], -expected[0])
    assert torch.allclose(got[1], expected[1])
