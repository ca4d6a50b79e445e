"""How many of a disclosure's own words a line has. They tell apart what a network blurs, such as Scope 1 and 2."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

from gridx.taxonomy.entries import Disclosure

# Cutting words short is a stemmer that suits any language: "recycled" and "recycling" meet.
_STEM = 6
_WORD = re.compile(r"[^\W\d_]{2,}|(?<![\d.,])\d(?![.,]?\d)")
_FILLERS = re.compile(r"and|the|for|of|to|in|on|or|by|as?|at|that|with|which|from|not|are|other|relate|taken|it")
_DESCRIPTION_WEIGHT = 0.3


def match(line: str, disclosures: Sequence[Disclosure]) -> float:
    """With the best of the disclosures. A word of its title counts 1, and one of its description less."""
    found = _terms(line)
    return max(sum(weight for term, weight in _weights(it).items() if term in found) for it in disclosures)


def title_share(line: str, title: str) -> float:
    """The share that it has of a title's words."""
    words = {term for term in _terms(title) if " " not in term}
    return len(words & _terms(line)) / len(words)


@cache
def _weights(disclosure: Disclosure) -> dict[str, float]:
    described = dict.fromkeys(sorted(_terms(disclosure.description)), _DESCRIPTION_WEIGHT)
    return described | dict.fromkeys(sorted(_terms(disclosure.title)), 1)


@lru_cache(maxsize=20_000)
def _terms(text: str) -> frozenset[str]:
    """Stems and lone digits, and each pair of neighbours."""
    stems = [word.removesuffix("s")[:_STEM] for word in _WORD.findall(text.lower())]
    stems = [stem for stem in stems if not _FILLERS.fullmatch(stem)]
    return frozenset([*stems, *map(" ".join, pairwise(stems))])
