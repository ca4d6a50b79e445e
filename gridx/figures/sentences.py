"""The numbers in prose, each with its own clause and year."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from gridx.figures.mentions import Context, Mention, context
from gridx.figures.quantities import PERCENT, Measure, Quantity, quantities_in
from gridx.figures.tokens import Token, at, tokenise
from gridx.figures.vocabulary import Vocabulary
from gridx.records import Paragraph

_SENTENCE_END = re.compile(
    r"(?<!\bMio)(?<!\bTsd)(?<!\b[A-Z])(?<!\bNo)(?<!\bInc)(?<!\bLtd)[.!?]\s+(?=[A-ZÀ-Ý“\"])"
    r"|(?<=[a-z]{6}|\d{4}\)\)|..\d{4})\.\s+(?=\d)|\s*[\n•▪●■]\s*|\s-\s(?=[A-Z\d])"
)
_CLAUSE_ENDS = (",", ";", ":", ")", "|")
_LONGEST_TAIL = 14
_LONGEST_NOUN = 4


@dataclass(frozen=True)
class Sentence:
    text: str
    tokens: list[Token]
    quantities: list[Quantity]


def sentences_of(text: str) -> list[str]:
    starts = [0, *(it.end() for it in _SENTENCE_END.finditer(text)), len(text)]
    return [it for start, end in pairwise(starts) if (it := text[start:end].strip(" \n•▪●■-"))]


def prose_mentions(
    text: str, paragraph: Paragraph, around: list[Context], vocabulary: Vocabulary, grouping: str
) -> Iterator[Mention]:
    """`around` is what stands over the whole text, such as its heading."""
    before: list[Context] = []
    lead_in: list[Context] = []
    for words in sentences_of(text):
        tokens = tokenise(words, vocabulary)
        sentence = Sentence(words, tokens, quantities_in(tokens, words, grouping))
        for mention in (*_amounts(sentence, paragraph, vocabulary), *_denials(sentence, paragraph, vocabulary)):
            mention.contexts += [*(lead_in or before), *around]
            yield mention
        before = [context("sentence before", tokens)]
        if words.endswith(":"):
            lead_in = [context("caption", tokens[-_LONGEST_TAIL:])]


def _amounts(sentence: Sentence, paragraph: Paragraph, vocabulary: Vocabulary) -> Iterator[Mention]:
    tokens, start = sentence.tokens, 0
    hidden: set[int] = set()
    for number, quantity in enumerate(sentence.quantities):
        following = sentence.quantities[number + 1].start if number + 1 < len(sentence.quantities) else None
        lead = [it for position, it in enumerate(tokens[start : quantity.start], start) if position not in hidden]
        is_named = any(it.terms & vocabulary.subjects for it in lead)
        end = _tail_end(tokens, quantity, following, is_named)
        own = tokens[quantity.start + 1 : end]
        stance = _stance(lead, tokens[quantity.end : end])
        year = _year(lead, own, tokens[:start], is_compared=stance == "earlier")
        nouns = _noun(tokens, quantity, vocabulary) if quantity.measure.unit is None else []
        if nouns is not None and (year or stance != "earlier"):
            yield Mention(
                quantity.value,
                quantity.step,
                quantity.printed,
                quantity.measure,
                year,
                [
                    context("noun", nouns, *(["change"] if stance == "change" else [])),
                    *_clauses(lead, own, tokens[:start]),
                ],
                sentence.text,
                paragraph,
                is_rounded=at(lead, len(lead) - 1).has("rounded"),
            )
        # "Energy use fell by 9% to 12 GWh": the subject carries over the change.
        if stance == "change" or (quantity.measure.unit == PERCENT and at(tokens, end).has("to")):
            hidden |= set(range(quantity.start, quantity.end))
        else:
            start = end


def _denials(sentence: Sentence, paragraph: Paragraph, vocabulary: Vocabulary) -> Iterator[Mention]:
    """A zero for "no", "nessun" or "zero" with a subject some words after it."""
    tokens = sentence.tokens
    for position, token in enumerate(tokens):
        if not token.has("negation", "number:0") or at(tokens, position + 1).has("some"):
            continue
        end = position + 1
        while (it := at(tokens, end)).text and it.text != ";" and it.kind != "number" and end < position + 22:
            end += 1
        own = tokens[position + 1 : end]
        if any(it.terms & vocabulary.subjects for it in own) and not any(it.has("negation") for it in own[:3]):
            lead = tokens[:position]
            year = _year(lead, own, [], is_compared=False)
            contexts = _clauses(lead[-8:], own, lead[:-8], names_last=True)
            yield Mention(0, 1, token.text, Measure(), year, contexts, sentence.text, paragraph, is_nil=True)


def _tail_end(tokens: list[Token], quantity: Quantity, following: int | None, is_named: bool) -> int:
    """Where the words after a number stop being about it."""
    limit = min(len(tokens) if following is None else following, quantity.end + _LONGEST_TAIL)
    is_open = any(it.text == "(" for it in tokens[quantity.start : quantity.end])
    for end in range(quantity.end, limit):
        token = tokens[end]
        if token.text == "(":
            if not any(it.text == ")" for it in tokens[end:limit]):
                return end
            is_open = True
        elif token.text == ")" and is_open:
            is_open = False
        elif token.text == ":" and limit == following:
            return quantity.end
        elif not is_open and _ends_tail(tokens, end, limit == following):
            return end
    # "Scope 1 100 t Scope 2 200 t"
    return quantity.end if limit == following and is_named and quantity.measure.unit else limit


def _ends_tail(tokens: list[Token], position: int, is_followed: bool) -> bool:
    token = tokens[position]
    if token.text in _CLAUSE_ENDS or token.has("thereof", "including"):
        return True
    if token.has("earlier"):
        return is_followed or not at(tokens, position + 1).has("period")
    is_just_before_number = at(tokens, position + 1).kind == "number" or at(tokens, position + 1).has("rounded")
    return is_followed and (
        token.has("and", "moved") or (token.has("to", "from", "has", "by") and is_just_before_number)
    )


def _stance(lead: list[Token], tail: list[Token]) -> str | None:
    """Whether the number is a change or a bound ("change"), or a value to compare with ("earlier")."""
    near = [it for it in lead[-6:] if not it.has("rounded") and it.text not in (":", "(", ".")]
    last, second = at(near, len(near) - 1), at(near, len(near) - 2)
    is_moved = any(it.has("moved", "change") for it in lead)
    if (
        (last.has("per") and not last.has("by"))
        or last.text in ("+", "/", "per")
        or (last.has("less", "like") and is_moved)
    ):
        return "change"
    if any(it.has("less") for it in tail[:3]) or at(tail, 0).has("change", "saving"):
        return "change"
    if last.has("by") and (
        second.has("change") or (is_moved and last.text.lower() not in ("of", "di", "de")) or second.has("moved")
    ):
        return "change"
    if last.has("moved"):
        return "change"
    is_compared = any(it.has("earlier") for it in near[-3:]) and not (
        is_moved and last.has("to") and not second.has("earlier")
    )
    if last.has("from") or is_compared or any(it.has("earlier") for it in tail):
        return "earlier"
    return None


def _year(lead: list[Token], tail: list[Token], earlier: list[Token], is_compared: bool) -> int | None:
    if years := _years(tail):
        return years[0]
    if is_compared:
        return next((it.year for it in reversed(lead[-4:]) if it.kind == "year"), None)
    return next(iter(_years(lead)[-1:] or _years(earlier)[:1]), None)


def _years(tokens: list[Token]) -> list[int]:
    """Those that are no point of comparison."""
    return [
        it.year
        for position, it in enumerate(tokens)
        if it.kind == "year"
        and not any(word.has("earlier", "since", "from") for word in tokens[max(position - 3, 0) : position])
        and not at(tokens, position + 1).has("baseline")
    ]


def _noun(tokens: list[Token], quantity: Quantity, vocabulary: Vocabulary) -> list[Token] | None:
    """What a bare number counts: none after "the headcount was", and None where it counts something unknown."""
    for end in range(quantity.end, quantity.end + _LONGEST_NOUN):
        token = at(tokens, end)
        if token.terms & vocabulary.subjects or token.has("people"):
            return tokens[quantity.end : end + 1]
        if token.kind != "word" or (
            token.terms and token.terms <= vocabulary.neutral and not token.has("group", "total")
        ):
            break
    lead = [it for it in tokens[: quantity.start] if not it.has("rounded")]
    last = at(lead, len(lead) - 1)
    is_stated = (
        last.has("has", "to", "by", "from", "earlier", "total", "count")
        or last.text == ":"
        or last.terms & vocabulary.subjects
    )
    is_bare = all(it.has("count") for it in tokens[quantity.end : end]) and at(tokens, end).text.lower() not in (
        "of",
        "di",
        "de",
    )
    return [] if is_stated and is_bare and quantity.printed[0].isdigit() else None


def _clauses(lead: list[Token], tail: list[Token], earlier: list[Token], names_last: bool = False) -> list[Context]:
    """The number's own clause, and the rest of the sentence before it."""
    # In prose "an increase" tells of a number only right beside it, which its stance covers.
    lead, tail, earlier = ([it for it in part if not it.has("change")] for part in (lead, tail, earlier))
    cut = max((position + 1 for position, it in enumerate(lead[:-1]) if it.text in (",", ";")), default=0)
    own = lead[cut:]
    more = ["thereof"] if any(it.has("including") for it in own[-4:]) else []
    more += ["ratio"] if any(it.has("since", "like") for it in (*own[-3:], *tail[:2])) and not names_last else []
    clause = context("clause", [*own, Token("mark", ";", 0, 0, frozenset()), *tail], *more)
    return [clause, context("sentence", lead[:cut]), context("sentence", earlier)]
