"""The numbers in prose."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from gridx.figures.clauses import Clause, clauses
from gridx.figures.mentions import Context, Mention, context, has_complement
from gridx.figures.quantities import PERCENT, Measure, Quantity, measures_in, quantities_in
from gridx.figures.rewriting import untangled, without_asides
from gridx.figures.tokens import Token, at, last, tokenise
from gridx.figures.vocabulary import NUMBER, Vocabulary
from gridx.records import Paragraph

_SENTENCE_END = re.compile(
    r"[.!?](?<!\bMio.)(?<!\bTsd.)(?<!\b[A-Z].)(?<!\bNo.)(?<!\bInc.)(?<!\bLtd.)\s+(?=[A-ZÀ-Ý“\"])"
    r"|\.(?<=[a-z]{6}.|..\d{4}.)\s+(?=\d)|[\n•▪●■]\s*| [-–] (?=[A-Z]|\d+%)"
)
_DIGITS_BUT_A_YEAR = re.compile(r"(?<!\d)(?!(?:19|20)\d\d(?!\d))\d")
_LONGEST_LEAD_IN = 14
_LONGEST_NOUN = 4
_LONGEST_DENIAL = 22


class ProseReader:
    def __init__(self, vocabulary: Vocabulary, grouping: str, wanted: frozenset[str] | None) -> None:
        """With `wanted`, it skips the sentences that can name none of those terms."""
        self._vocabulary, self._subjects = vocabulary, vocabulary.subjects
        self._grouping, self._wanted = grouping, wanted

    def mentions(self, text: str, paragraph: Paragraph, around: list[Context]) -> Iterator[Mention]:
        """`around` is what stands over the whole text, such as its heading."""
        before = lead_in = ""
        starts = [0, *(it.end() for it in _SENTENCE_END.finditer(text)), len(text)]
        for sentence in filter(None, (text[start:end].strip(" \n•▪●■-–") for start, end in pairwise(starts))):
            if self._may_count(sentence, lead_in or before, around) and (found := self._read(sentence, paragraph)):
                earlier = tokenise(lead_in or before, self._vocabulary)
                over = (
                    context("outer parent", earlier[-_LONGEST_LEAD_IN:])
                    if lead_in
                    else context("sentence before", earlier)
                )
                for mention in found:
                    mention.contexts += [over, *around]
                yield from found
            before = sentence
            # What ends in a colon stands over all the items of a list.
            if sentence.endswith(":") or paragraph.kind == "text":
                lead_in = sentence if sentence.endswith(":") else ""

    def _may_count(self, sentence: str, before: str, around: list[Context]) -> bool:
        if self._wanted is None:
            return True
        terms = self._vocabulary.terms_possible(sentence)
        has_digits = bool(_DIGITS_BUT_A_YEAR.search(sentence))
        if not terms.isdisjoint(self._wanted):
            is_counted = "has" in terms and any(it.isdecimal() for it in sentence)
            return has_digits or is_counted or any(it in ("negation", "not") or it.startswith(NUMBER) for it in terms)
        outer = (self._vocabulary.terms_possible(before), *(it.terms for it in around)) if has_digits else ()
        return any(not it.isdisjoint(self._wanted) for it in outer)

    def _read(self, sentence: str, paragraph: Paragraph) -> list[Mention]:
        tokens = tokenise(sentence, self._vocabulary)
        quantities = quantities_in(tokens, sentence, self._grouping)
        amounts: list[Mention] = []
        for plain, span in without_asides(tokens, quantities):
            own = quantities if len(plain) == len(tokens) else quantities_in(plain, sentence, self._grouping)
            for part in untangled(plain, own):
                amounts += [
                    mention for start, mention in self._amounts(*part, sentence, paragraph) if not span or start in span
                ]
        return [*amounts, *self._denials(tokens, sentence, paragraph)]

    def _amounts(
        self, tokens: list[Token], quantities: list[Quantity], quote: str, paragraph: Paragraph
    ) -> Iterator[tuple[int, Mention]]:
        """Each with where its number starts in the quote."""
        for quantity, clause in zip(quantities, clauses(tokens, quantities, self._subjects), strict=True):
            noun = [] if quantity.measure.unit else self._noun(tokens, quantity)
            year = clause.year
            if noun is None or (clause.stance == "earlier" and not year):
                continue
            contexts = [context("noun", noun, *(["change"] if clause.stance == "change" else [])), *clause.contexts]
            if noun and last([it for it in clause.lead[-2:] if not it.has("rounded")]).has("our"):
                # Whatever is said of "our 981 employees", they are all of them.
                contexts[2:] = [context("lead", [], "group")]
            if not quantity.measure.unit:
                contexts.append(
                    context("sentence after", list(takewhile(lambda it: it.kind != "number", clause.later)))
                )
            shares = [it.value for it in quantities if it is not quantity and it.measure.unit == PERCENT]
            mention = Mention(
                quantity.value,
                quantity.step,
                quantity.printed,
                quantity.measure,
                year,
                contexts,
                quote,
                paragraph,
                is_rounded=last(clause.lead).has("rounded"),
                has_complement=has_complement(quantity.value, shares) or None,
                doubt=0 if year else 0.03,
            )
            # "Training hours per employee were 21.5"
            named = measures_in(clause.lead, quote) if noun == [] and quantity.measure == Measure() else []
            for measure in [quantity.measure, *(it for it in named[-1:] if it.unit)]:
                yield tokens[quantity.start].start, replace(mention, measure=measure, contexts=[*contexts])

    def _denials(self, tokens: list[Token], quote: str, paragraph: Paragraph) -> Iterator[Mention]:
        """A zero for "no", "zero" or "did not record any" with a subject some words after it."""
        for position, token in enumerate(tokens):
            if not token.has("negation", "number:0", "not"):
                continue
            following = tokens[position + 1 : position + _LONGEST_DENIAL]
            tail = list(
                takewhile(lambda it: it.text != ";" and it.kind != "number" and not it.has("negation"), following)
            )
            is_denied = not token.has("not") or any(it.has("any", "has") for it in following[:4])
            if not is_denied or at(tail, 0).has("some", "less") or not any(it.terms & self._subjects for it in tail):
                continue
            is_attained = any(it.has("attained") for it in tokens[:position])
            lead = [it for it in tokens[:position] if not (is_attained and it.has("target"))]
            clause = Clause(lead, tail, later=tokens[position + 1 + len(tail) :])
            # "Zero accidents" with no verb and no year may be a slogan.
            doubt = 0 if clause.year or any(it.has("any", "has") for it in lead[-4:] + tail) else 0.1
            yield Mention(
                0, 1, token.text, Measure(), clause.year, clause.contexts, quote, paragraph, is_nil=True, doubt=doubt
            )

    def _noun(self, tokens: list[Token], quantity: Quantity) -> list[Token] | None:
        """What a bare number counts: nothing more after "the headcount was", and None if it is something unknown."""
        of, our, people = (at(tokens, quantity.end + step) for step in range(3))
        if of.has("of") and our.has("our") and people.has("employees", "people"):
            return [replace(of, terms=frozenset({"thereof"})), people]
        for end in range(quantity.end, quantity.end + _LONGEST_NOUN):
            token, after = at(tokens, end), at(tokens, end + 1)
            if token.has("people", *self._subjects):
                # In "four employee networks" it is networks that are counted.
                is_attribute = (
                    token.text.lower() in ("employee", "colleague") and after.kind == "word" and not after.terms
                )
                return None if is_attribute else tokens[quantity.end : end + 1 + after.has(*self._subjects)]
            is_neutral = token.terms and token.terms <= self._vocabulary.neutral
            if token.kind != "word" or (is_neutral and not token.has("group", "total")):
                break
        before = last([it for it in tokens[: quantity.start] if not it.has("rounded")])
        is_stated = before.text == ":" or before.has(
            "has", "to", "by", "from", "earlier", "total", "count", *self._subjects
        )
        is_bare = all(it.has("count") for it in tokens[quantity.end : end]) and not at(tokens, end).has("of")
        return [] if is_stated and is_bare and (quantity.printed[0].isdigit() or not quantity.value) else None
