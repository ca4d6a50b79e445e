"""Texts as words, prepared as in the SDGi paper: lower case, and no numbers, punctuation or stop words."""

import re
from collections import Counter
from collections.abc import Sequence

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from gridx.errors import GridxError

_VOCABULARY_SIZE = 30_000
_WORD = re.compile(r"[^\W\d_]{2,}")
# Function words only: the longer published lists hold words such as "sea", "work" and "empleo".
_FRENCH = (
    "au aux avec ce ces cet cette comme dans de des dont du elle elles en entre est et été être il ils la le les leur "
    "leurs mais ne nos notre nous ont ou où par pas plus pour qu que qui sa se ses son sont sur un une"
)
_SPANISH = (
    "al como con de del desde el en entre es esta estas este esto estos fue ha han hasta la las lo los más ni nos "
    "nuestra nuestro para pero por que se ser sin sobre son su sus también un una"
)
_STOP_WORDS = ENGLISH_STOP_WORDS | set(f"{_FRENCH} {_SPANISH}".split())


def words_of(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if word not in _STOP_WORDS]


def commonest_words(texts: Sequence[str]) -> list[str]:
    counts = Counter(word for text in texts for word in words_of(text))
    if not counts:
        raise GridxError("The training texts hold no words to learn from. Check the column named text.")
    return [word for word, _ in counts.most_common(_VOCABULARY_SIZE)]
