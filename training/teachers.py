"""Large networks that learn from the labelled texts, and then label the exercises for the small ones."""

import random
from collections.abc import Sequence
from dataclasses import replace

from gridx.labelling.outputs import Outputs
from gridx.models.embedding import with_heading
from training.corpus import Labelled
from training.excerpts import excerpts_of
from training.fine_tuning import Cases, Schedule, fine_tune, targets
from training.network import Network

_HEADING_DROPOUT, _WORD_DROPOUT = 0.15, 0.05
_BLANK_SHARE = 0.6
"""How many of the texts with no label an epoch takes. They are many, and soon learned."""
_JOINED_SHARE, _JOINED_CHARACTERS = 0.4, 500
_EXCERPTS = 2
"""Draws in each epoch, from each paragraph whose evidence is marked."""


def learn_labels(network: Network, schedule: Schedule, texts: Sequence[Labelled], outputs: Outputs) -> None:
    chance = random.Random(schedule.seed)
    short = [text for text in texts if "topics" in text.known and len(text.text) < _JOINED_CHARACTERS]

    def buried(text: Labelled) -> Labelled:
        """Real paragraphs hold what they disclose among other things, and invented ones seldom do."""
        if not text.is_invented or len(text.text) > _JOINED_CHARACTERS or chance.random() > _JOINED_SHARE:
            return text
        first, second = chance.sample([text, chance.choice(short)], 2)
        return replace(first, text=f"{first.text} {second.text}", truth=second.truth | first.truth)

    def cases(epoch: int) -> Cases:
        drawn = [buried(text) for text in texts if text.truth or chance.random() < _BLANK_SHARE]
        drawn += [it for text in texts if text.evidence for it in excerpts_of(text, _EXCERPTS, chance)]
        return Cases(network.tokenized([with_gaps(text, chance) for text in drawn]), *targets(drawn, outputs))

    fine_tune(network, schedule, cases)


def with_gaps(text: Labelled, chance: random.Random) -> str:
    """Without a few of its words, and sometimes without its heading, so that it is not learned by heart."""
    words = [word for word in text.text.split(" ") if not word.isalpha() or chance.random() > _WORD_DROPOUT]
    return with_heading(" ".join(words), text.heading if chance.random() > _HEADING_DROPOUT else "")
