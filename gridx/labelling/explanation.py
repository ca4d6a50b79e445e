"""Why a text got a label."""

import re
from collections.abc import Callable, Sequence

from gridx.labelling.arrays import Scores
from gridx.labelling.index import LabelIndex
from gridx.models.embedding import Encoder, Vectors, embed
from gridx.records import Annotation, Record
from gridx.sentences import sentences_of

# A scope's number says nothing apart from it.
_WORD = re.compile(r"(?:scopes? (?=\d))?\w+(?:[.,'’-]\w+)*", re.IGNORECASE)
_MOST_WORDS = 5
# A word is named if leaving it out costs this share of what the most telling word's loss costs.
_TELLING = 0.25

Support = Callable[[Sequence[str]], Scores]
"""How strongly each of some texts bears out one label."""


class Explanation(Record):
    """The label texts nearest to a text, and the part of it that decided."""

    disclosure_text: str
    disclosure_cosine: float
    target_text: str | None
    target_cosine: float | None
    sentence: str
    """The sentence, or the rows of a table."""
    words: list[str] = []
    """The words in it whose loss would weaken the label most, in their order."""


def explain(text: str, label: Annotation, index: LabelIndex, encoder: Encoder, support: Support) -> Explanation:
    [whole] = embed(encoder, [text])
    disclosure_text, disclosure_cosine = _nearest(whole, label.gri_id, index)
    target = label.sdg_target
    target_text, target_cosine = _nearest(whole, target, index) if target else (None, None)
    sentence = deciding_part(text, label, support)
    return Explanation(
        disclosure_text=disclosure_text,
        disclosure_cosine=disclosure_cosine,
        target_text=target_text,
        target_cosine=target_cosine,
        sentence=sentence,
        words=_telling_words(sentence, support),
    )


def deciding_part(text: str, label: Annotation, support: Support) -> str:
    """The sentence, or the rows of a table."""
    if label.lines:
        return "\n".join(text.split("\n")[line] for line in label.lines)
    sentences = sentences_of(text) or [text.strip()]
    return sentences[support(sentences).argmax()]


def _telling_words(sentence: str, support: Support) -> list[str]:
    words = list(dict.fromkeys(_WORD.findall(sentence)))
    without = [re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", "", sentence) for word in words]
    whole, *rest = support([sentence, *without])
    losses = {word: whole - left for word, left in zip(words, rest, strict=True)}
    telling = sorted(losses, key=lambda word: -losses[word])[:_MOST_WORDS]
    return [word for word in words if word in telling and losses[word] >= _TELLING * losses[telling[0]] > 0]


def _nearest(windows: Vectors, code: str, index: LabelIndex) -> tuple[str, float]:
    cosines = index.search([windows]).cosines[:, 0]
    row = max(index.rows[code], key=lambda row: cosines[row])
    return index.texts[row].text, round(float(cosines[row]), 4)
