"""The numbers in prose, each with its own clause and year."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Literal

from gridx.figures.mentions import Context, Mention, context, has_complement
from gridx.figures.pairing import untangled
from gridx.figures.quantities import PERCENT, Measure, Quantity, quantities_in
from gridx.figures.tokens import Token, at, tokenise
from gridx.figures.vocabulary import NUMBER, Vocabulary
from gridx.records import Paragraph

Stance = Literal["change", "earlier"]

_SENTENCE_END = re.compile(
    r"[.!?](?<!\bMio.)(?<!\bTsd.)(?<!\b[A-Z].)(?<!\bNo.)(?<!\bInc.)(?<!\bLtd.)\s+(?=[A-ZÀ-Ý“\"])"
    r"|\.(?<=[a-z]{6}.|..\d{4}.)\s+(?=\d)|[\n•▪●■]\s*| [-–] (?=[A-Z]|\d+%)"
)
_DIGITS_BUT_A_YEAR = re.compile(r"(?<!\d)(?!(?:19|20)\d\d(?!\d))\d")
_CLAUSE_ENDS = (",", ";", ":", ")", "|")
_LONGEST_TAIL = 14
_LONGEST_NOUN = 4
_LONGEST_DENIAL = 22


@dataclass(frozen=True)
class _Sentence:
    text: str
    tokens: list[Token]
    quantities: list[Quantity]
    paragraph: Paragraph


class ProseReader:
    def __init__(self, vocabulary: Vocabulary, grouping: str, subjects: frozenset[str] | None) -> None:
        """With `subjects`, it skips sentences that can name none of them."""
        self._vocabulary, self._grouping, self._subjects = vocabulary, grouping, subjects

    def mentions(self, text: str, paragraph: Paragraph, around: list[Context]) -> Iterator[Mention]:
        """`around` is what stands over the whole text, such as its heading."""
        before = lead_in = ""
        starts = [0, *(it.end() for it in _SENTENCE_END.finditer(text)), len(text)]
        for words in filter(None, (text[start:end].strip(" \n•▪●■-–") for start, end in pairwise(starts))):
            if self._may_count(words, lead_in or before, around):
                tokens = tokenise(words, self._vocabulary)
                parts = untangled(tokens, quantities_in(tokens, words, self._grouping))
                found = [it for part in parts for it in self._amounts(_Sentence(words, *part, paragraph))]
                if found := [*found, *self._denials(_Sentence(words, tokens, [], paragraph))]:
                    earlier = tokenise(lead_in or before, self._vocabulary)
                    over = (
                        context("outer parent", earlier[-_LONGEST_TAIL:])
                        if lead_in
                        else context("sentence before", earlier)
                    )
                    for mention in found:
                        mention.contexts += [over, *around]
                    yield from found
            before, lead_in = words, words if words.endswith(":") else lead_in * (paragraph.kind != "text")

    def _may_count(self, words: str, before: str, around: list[Context]) -> bool:
        if self._subjects is None:
            return True
        terms = self._vocabulary.terms_possible(words)
        has_digits = bool(_DIGITS_BUT_A_YEAR.search(words))
        if not terms.isdisjoint(self._subjects):
            is_counted = "has" in terms and any(it.isdecimal() for it in words)
            return has_digits or is_counted or any(it in ("negation", "not") or it.startswith(NUMBER) for it in terms)
        outer = (self._vocabulary.terms_possible(before), *(it.terms for it in around)) if has_digits else ()
        return any(not it.isdisjoint(self._subjects) for it in outer)

    def _amounts(self, sentence: _Sentence) -> Iterator[Mention]:
        tokens, start = sentence.tokens, 0
        passed: set[int] = set()
        stance: Stance | None = None
        for quantity, following in pairwise([*sentence.quantities, None]):
            assert quantity
            lead = [it for position, it in enumerate(tokens[start : quantity.start], start) if position not in passed]
            is_named = any(it.terms & self._vocabulary.subjects for it in lead)
            end = _tail_end(tokens, quantity, following and following.start, is_named)
            # "by 135 or 4.4%"
            is_listed = stance and at(tokens, quantity.start - 1).has("and") and quantity.start - 2 in passed
            stance = stance if is_listed else _stance(lead or tokens[: quantity.start][-1:], tokens[quantity.end : end])
            tail = tokens[quantity.start + 1 : end]
            year = _year(lead, tail, tokens[:start], tokens[end:], is_compared=stance == "earlier")
            nouns = [] if quantity.measure.unit else self._noun(tokens, quantity)
            if nouns is not None and (year or stance != "earlier"):
                shares = [it.value for it in sentence.quantities if it is not quantity and it.measure.unit == PERCENT]
                marks = ["change"] if stance == "change" else []
                contexts = [context("noun", nouns, *marks), *_clauses(lead, tail, tokens[:start])]
                if nouns and any(it.has("our") for it in [word for word in lead[-2:] if not word.has("rounded")][-1:]):
                    # Whatever is said of "our 981 employees", they are all of them.
                    contexts[2:] = [context("lead", [], "group")]
                if not quantity.measure.unit:
                    contexts.append(context("sentence after", tokens[end : following and following.start]))
                yield Mention(
                    quantity.value,
                    quantity.step,
                    quantity.printed,
                    quantity.measure,
                    year,
                    contexts,
                    sentence.text,
                    sentence.paragraph,
                    is_rounded=at(lead, len(lead) - 1).has("rounded"),
                    has_complement=has_complement(quantity.value, shares) or None,
                    doubt=0 if year else 0.03,
                )
            # "Energy use fell by 9% to 12 GWh", "from 13 GWh in 2022 to 12 GWh": the subject carries over.
            if stance or (quantity.measure.unit == PERCENT and at(tokens, end).has("to")):
                passed |= set(range(quantity.start, quantity.end))
                passed |= {position for position in range(quantity.start, end) if tokens[position].kind == "year"}
            else:
                start = end

    def _denials(self, sentence: _Sentence) -> Iterator[Mention]:
        """A zero for "no", "zero" or "did not record any" with a subject some words after it."""
        tokens = sentence.tokens
        for position, token in enumerate(tokens):
            following = tokens[position + 1 : position + _LONGEST_DENIAL]
            is_denied = token.has("negation", "number:0") or (
                token.has("not") and any(it.has("any", "has") for it in following[:4])
            )
            if not is_denied or at(following, 0).has("some", "less"):
                continue
            ends = (
                end for end, it in enumerate(following) if it.text == ";" or it.kind == "number" or it.has("negation")
            )
            tail = following[: next(ends, None)]
            if any(it.terms & self._vocabulary.subjects for it in tail):
                lead = tokens[:position]
                is_attained = any(it.has("attained") for it in lead)
                lead = [it for it in lead if not (is_attained and it.has("target"))]
                year = _year(lead, tail, [], tokens[position + 1 + len(tail) :], is_compared=False)
                # "Zero accidents" with no verb and no year may be a slogan.
                is_stated = year or any(it.has("any", "has") for it in (*lead[-4:], *tail))
                contexts = _clauses(lead, tail, [])
                doubt = 0 if is_stated else 0.1
                yield Mention(
                    0,
                    1,
                    token.text,
                    Measure(),
                    year,
                    contexts,
                    sentence.text,
                    sentence.paragraph,
                    is_nil=True,
                    doubt=doubt,
                )

    def _noun(self, tokens: list[Token], quantity: Quantity) -> list[Token] | None:
        """What a bare number counts: nothing more after "the headcount was", and None if it is something unknown."""
        # "two of our employees"
        of, our, noun = (at(tokens, quantity.end + step) for step in range(3))
        if of.text == "of" and our.has("has") and noun.has("employees", "people"):
            return [replace(of, terms=frozenset({"thereof"})), noun]
        for end in range(quantity.end, quantity.end + _LONGEST_NOUN):
            token = at(tokens, end)
            if token.terms & self._vocabulary.subjects or token.has("people"):
                # In "employee networks" it is networks that are counted.
                is_attribute = (
                    token.text.lower() in ("employee", "colleague")
                    and at(tokens, end + 1).kind == "word"
                    and not at(tokens, end + 1).terms
                )
                return (
                    None
                    if is_attribute
                    else tokens[quantity.end : end + 1 + bool(at(tokens, end + 1).terms & self._vocabulary.subjects)]
                )
            is_neutral = token.terms and token.terms <= self._vocabulary.neutral
            if token.kind != "word" or (is_neutral and not token.has("group", "total")):
                break
        lead = [it for it in tokens[: quantity.start] if not it.has("rounded")]
        last = at(lead, len(lead) - 1)
        is_stated = (
            last.has("has", "to", "by", "from", "earlier", "total", "count", *self._vocabulary.subjects)
            or last.text == ":"
        )
        is_bare = all(it.has("count") for it in tokens[quantity.end : end]) and at(tokens, end).text.lower() not in (
            "of",
            "di",
            "de",
        )
        return [] if is_stated and is_bare and quantity.printed[0].isdigit() else None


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
        elif not is_open and _ends_tail(tokens, end, limit == following, bool(quantity.measure.unit)):
            return end
    # "Scope 1 100 t Scope 2 200 t"
    return quantity.end if limit == following and is_named and quantity.measure.unit else limit


def _ends_tail(tokens: list[Token], position: int, is_followed: bool, has_unit: bool) -> bool:
    token, after = tokens[position], at(tokens, position + 1)
    if token.text in _CLAUSE_ENDS or token.has("thereof", "including") or (has_unit and token.has("because")):
        return True
    if token.has("and") and (not after.terms or after.has("filler", "has", "rounded")):
        return True
    if token.has("earlier"):
        return is_followed or not after.has("period")
    leads_to_number = token.has("to", "from", "has", "by") and (after.kind == "number" or after.has("rounded"))
    return is_followed and (token.has("and", "moved") or leads_to_number)


def _stance(lead: list[Token], tail: list[Token]) -> Stance | None:
    """Whether the number is a change or a divisor, or else a value to compare with."""
    near = [it for it in lead[-6:] if not it.has("rounded") and it.text not in (":", "(", ".")]
    last, second = at(near, len(near) - 1), at(near, len(near) - 2)
    is_moved = any(it.has("moved", "change") for it in lead)
    is_by = last.has("by") and (
        second.has("change", "moved") or (is_moved and last.text.lower() not in ("of", "di", "de"))
    )
    is_difference = at(tail, 0).has("change", "saving") or any(it.has("less") for it in tail[:3])
    if is_by or is_difference or last.has("moved") or last.text in ("+", "/", "per", "every"):
        return "change"
    has_arrived = is_moved and last.has("to") and not second.has("earlier")
    is_compared = any(it.has("earlier") for it in (*tail, *([] if has_arrived else near[-3:])))
    return "earlier" if is_compared or last.has("from") else None


def _year(
    lead: list[Token], tail: list[Token], earlier: list[Token], later: list[Token], is_compared: bool
) -> int | None:
    if years := _years(tail):
        return years[0]
    if is_compared:
        return next((it.year for it in reversed(lead[-5:]) if it.kind == "year"), None)
    later = [
        it
        for it, depth in zip(later, accumulate((it.text == "(") - (it.text == ")") for it in later), strict=True)
        if depth <= 0
    ]
    ends = (end for end, it in enumerate(later) if it.has("earlier", "change", "moved", "less", "target"))
    return max(_years(lead)[-1:] or _years(earlier) or _years(later[: next(ends, None)]), default=None)


def _years(tokens: list[Token]) -> list[int]:
    """Those that are no point of comparison."""
    return [
        it.year
        for position, it in enumerate(tokens)
        if it.kind == "year"
        and not any(word.has("earlier", "since") for word in tokens[max(position - 3, 0) : position])
        and not at(tokens, position - 1).has("from")
        and not at(tokens, position + 1).has("baseline")
    ]


def _clauses(lead: list[Token], tail: list[Token], earlier: list[Token]) -> list[Context]:
    """The number's own clause after it and before it, and the rest of the sentence before that."""
    # In prose "an increase" tells of a number only right beside it, which its stance covers.
    lead, tail, earlier = ([it for it in part if not it.has("change")] for part in (lead, tail, earlier))
    cut = max((position + 1 for position, it in enumerate(lead[:-1]) if it.text in (",", ";")), default=0)
    own = lead[cut:]
    more = ["thereof"] if any(it.has("including") for it in own[-4:]) else []
    more += (
        ["baseline"]
        if any(it.has("baseline") for it in lead) and not any(it.has("earlier", "from") for it in lead)
        else []
    )
    more += ["ratio"] if any(it.has("like") for it in own[-3:]) or any(it.has("since") for it in (*own, *tail)) else []
    return [
        context("clause", tail, *more),
        context("lead", own),
        context("sentence", lead[:cut]),
        context("sentence", earlier),
    ]
