"""What each shipped network starts from, and its rounds of fine-tuning."""

from dataclasses import dataclass, replace

from gridx.records import EncoderIdentity
from training.fine_tuning import Round

_MINILM = EncoderIdentity(
    name="sentence-transformers/all-MiniLM-L6-v2", revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
)
_MULTILINGUAL = EncoderIdentity(
    name="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)


@dataclass(frozen=True)
class Recipe:
    base: EncoderIdentity
    language: str | None
    """The one language that it reads, if it reads only one."""
    rounds: list[Round]
    levels: int = 127
    """Steps on each side of zero that weights are rounded to. Fewer make the wheel smaller."""
    embeds: bool = False
    """Whether it ships whole, words included, and gives the vectors for search."""


_NOISY_ROUND = Round(
    3,
    rate=1.5e-4,
    frozen_layers=2,
    token_dropout=0.1,
    blank_share=0.35,
    policy_share=0.25,
    joined_share=0.5,
    anchored_share=0.2,
    kept_share=0.4,
)
_EXCERPT_ROUND = replace(
    _NOISY_ROUND,
    epochs=1,
    token_dropout=0.06,
    blank_share=0.18,
    policy_share=0.15,
    labelled_share=0.3,
    excerpts=(5, 1),
    joined_share=0.25,
    anchored_share=0.05,
    kept_share=0.3,
    seed=2,
)
_NEWCOMER_ROUND = replace(
    _EXCERPT_ROUND,
    epochs=2,
    blank_share=0.162,
    policy_share=0.135,
    newcomer_share=1,
    labelled_share=0.27,
    anchored_share=0.08,
    seed=3,
)
# The two rounds before it see little policy prose, and lose a point on its goals.
_POLICY_ROUND = replace(
    _NEWCOMER_ROUND,
    epochs=1,
    rate=1.2e-4,
    blank_share=0.24,
    policy_share=1,
    newcomer_share=0.3,
    labelled_share=0.4,
    excerpts=(1, 0),
    seed=4,
)
_ALL_ENGLISH_ROUND = Round(
    1,
    frozen_layers=6,
    token_dropout=0.05,
    blank_share=0.45,
    policy_share=0.35,
    newcomer_share=0.6,
    excerpts=(2, 0),
    joined_share=0.25,
    kept_share=0.1,
    seed=1,
)
_OTHER_LANGUAGES_ROUND = Round(
    2,
    rate=1.8e-4,
    frozen_layers=6,
    token_dropout=0.06,
    english_share=0.3,
    policy_share=0.5,
    newcomer_share=0.15,
    excerpts=(1, 0),
    joined_share=0.3,
    kept_share=0.25,
    seed=2,
)
RECIPES = {
    "english": Recipe(
        _MINILM,
        "en",
        [
            Round(5, tunes_words=True, anchored_share=1),
            _NOISY_ROUND,
            replace(_NOISY_ROUND, epochs=4, frozen_layers=0, policy_share=0.6, kept_share=0.5, seed=1),
            _EXCERPT_ROUND,
            _NEWCOMER_ROUND,
            _POLICY_ROUND,
        ],
        embeds=True,
    ),
    "multilingual": Recipe(
        _MULTILINGUAL,
        None,
        [
            Round(2, frozen_layers=6, english_share=0.4),
            _ALL_ENGLISH_ROUND,
            _OTHER_LANGUAGES_ROUND,
            replace(
                _OTHER_LANGUAGES_ROUND,
                rate=1.6e-4,
                token_dropout=0.08,
                policy_share=0.4,
                newcomer_share=0.1,
                joined_share=0.4,
                kept_share=0.35,
                seed=3,
            ),
        ],
        levels=63,
    ),
}
