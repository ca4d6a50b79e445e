import random

import pytest

from tests.reading.drafts import ENERGY, WATER

SCRAPS = [
    *("•", "-", "1", "2", "1.", "(a)", "*", "$", "%", "2023", "2024", "12.5", "1,240", "0 0 0", "n/a", "3.2", "A"),
    *("Total", "Scope 1", "tCO2e", "GRI 305-1", "Contents", "and", "as follows:", "long-", "Our approach", "m"),
    "Water withdrawn from all of our sites this year.",
]


def scatter(draft, rng):
    """Scraps of every size on a loose grid, with rules between them, as in an infographic."""
    for _ in range(rng.randrange(5, 90)):
        x, y = 40 + 45 * rng.randrange(11), 60 + 13 * rng.randrange(rng.choice((8, 30)))
        draft.line(
            x, y + rng.choice((0, 0, 0, -3.5)), rng.choice(SCRAPS), rng.choice((6, 9, 9, 9, 22)), rng.random() < 0.2
        )
    for _ in range(rng.randrange(6)):
        draft.rule(38, 560, 64 + 13 * rng.randrange(30))


@pytest.mark.parametrize("seed", range(3))
def test_text_is_read_once_whatever_stands_above_it(draft, seed):
    rng = random.Random(seed)
    for _ in range(4):
        scatter(draft, rng)
        draft.paragraph(50, draft.paragraph(50, 560, ENERGY), WATER)
        draft.new_page()
    texts = draft.texts()
    assert [sum(body in text for text in texts) for body in (ENERGY, WATER)] == [4, 4]
