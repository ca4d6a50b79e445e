"""Finds the terms, units and scale words that a run of words spells."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from gridx.locations import INDEXES

FOLDER = INDEXES / "indicators"
UNIT, SCALE, NUMBER = "unit:", "scale:", "number:"
"""Prefixes of the terms that stand for a Pint unit, a multiplier, and a number in words."""

_REMEMBERED_WORDS = 200_000
_LETTERS = re.compile(r"[^\W\d_]+?(?=CO[2₂])|[^\W\d_₂²³]+")


@dataclass
class _Node:
    terms: set[str] = field(default_factory=set)
    next: dict[str, "_Node"] = field(default_factory=dict)
    reach: set[str] = field(default_factory=set)
    """The terms of the phrases that pass through it."""


class _Word(NamedTuple):
    spellings: list[str]
    """The listed words that fit it."""
    terms: frozenset[str]
    continued: list[_Node]
    reach: frozenset[str]


class Vocabulary:
    def __init__(self, sections: Mapping[str, Mapping[str, str]]) -> None:
        """`sections` are those of terms.toml, each with the phrases of its terms."""
        self._sections = sections
        self.phrases = {term: listed for section in sections.values() for term, listed in section.items()}
        self.subjects, self.qualifiers = frozenset(sections["subjects"]), frozenset(sections["qualifiers"])
        self.neutral = frozenset(sections["grammar"]) | frozenset(sections["units"])
        self._root = _Node()
        self._spellings: set[str] = set()
        for term, listed in self.phrases.items():
            for phrase in filter(str.strip, re.split(r"[;\n]", listed)):
                self._add(term, phrase.split())
        self._infixes = [it for it in self._spellings if it.startswith("*") and it.endswith("*")]
        self._word = lru_cache(_REMEMBERED_WORDS)(self._look_up)

    def with_subjects(self, phrases: Sequence[str]) -> "Vocabulary":
        """A vocabulary in which each of these phrases is a subject, named by itself."""
        spelled = {phrase: " ".join(re.findall(r"[^\W\d]+\*?|\d+|[%/&+]", fold(phrase))) for phrase in phrases}
        extended = Vocabulary({**self._sections, "subjects": {**self._sections["subjects"], **spelled}})
        # A new phrase outranks its own words, so it takes on their terms: "lost days" still has a unit.
        for words in map(str.split, spelled.values()):
            for term in {term for start in range(len(words)) for term in self.longest(words, start)[1]}:
                extended._add(term, words)
        return extended

    def longest(self, words: Sequence[str], start: int) -> tuple[int, frozenset[str]]:
        """Where the longest phrase from `start` ends, and its terms: none for a word that is not known."""
        first = self._word(words[start])
        end, terms, nodes = start + 1, first.terms, first.continued
        for at in range(start + 1, len(words) if nodes else 0):
            spellings = self._word(words[at]).spellings
            nodes = [after for node in nodes for it in spellings if (after := node.next.get(it))]
            if not nodes:
                break
            if found := frozenset(term for node in nodes for term in node.terms):
                end, terms = at + 1, found
        return end, terms

    def terms_possible(self, text: str) -> frozenset[str]:
        """The terms of every phrase that starts with one of the text's words. Much quicker than finding its phrases."""
        return frozenset().union(*{self._word(it).reach for it in _LETTERS.findall(text)})

    def _add(self, term: str, words: list[str]) -> None:
        nodes = [self._root]
        for word in words:
            self._spellings.update(word.split("|"))
            nodes = [node.next.setdefault(it, _Node()) for node in nodes for it in word.split("|")]
            for node in nodes:
                node.reach.add(term)
        for node in nodes:
            node.terms.add(term)

    def _look_up(self, word: str) -> _Word:
        folded = fold(word)
        whole = [it for it in dict.fromkeys((word, folded)) if it in self._spellings]
        ends = [it for at in range(len(folded)) for it in (f"{folded[: at + 1]}*", f"*{folded[at:]}")]
        partial = [it for it in ends if it in self._spellings] + [it for it in self._infixes if it[1:-1] in folded]
        nodes = {it: node for it in (*whole, *partial) if (node := self._root.next.get(it))}
        exact = next((nodes[it].terms for it in whole if it in nodes and nodes[it].terms), None)
        return _Word(
            [*whole, *partial],
            frozenset(exact or (term for node in nodes.values() for term in node.terms)),
            [node for node in nodes.values() if node.next],
            frozenset(term for node in nodes.values() for term in node.reach),
        )


def fold(word: str) -> str:
    return "".join(it for it in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(it))


@cache
def shipped_vocabulary() -> Vocabulary:
    terms, units = (tomllib.loads((FOLDER / name).read_text("utf-8")) for name in ("terms.toml", "units.toml"))
    prefixes = {"units": UNIT, "scales": SCALE, "numbers": NUMBER}
    measures = {prefix + name: listed for key, prefix in prefixes.items() for name, listed in units[key].items()}
    return Vocabulary({**terms, "units": measures})
