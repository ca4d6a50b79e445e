"""The extractor that asks a model on Ollama."""

import re
from collections.abc import Sequence

from pydantic import Field, ValidationError

from gridx.claims.dataset import mentions
from gridx.claims.extraction import TASK, joined
from gridx.fingerprints import fingerprint
from gridx.models.ollama import Ollama
from gridx.models.prompts import render
from gridx.progress import Progress
from gridx.records import Action, Claim, Record

# A small model can repeat itself without end; these bounds make it close its JSON.
_MAX_CLAIMS = 8
_MAX_ASPECT_CHARACTERS = 80
_MAX_REPLY_TOKENS = 400
# Cuts an endless sentence between words, into parts that fit the model's context.
_PART = re.compile(r"\S.{0,999}(?!\S)|\S{1,1000}", re.DOTALL)


class _Pair(Record):
    aspect: str = Field(max_length=_MAX_ASPECT_CHARACTERS)
    action: Action


class _Reply(Record):
    claims: list[_Pair] = Field(max_length=_MAX_CLAIMS)


class PromptedExtractor:
    trained_on: frozenset[str] = frozenset()
    texts_per_save = 4

    def __init__(self, llm: Ollama, *, few_shot: bool) -> None:
        self._llm = llm
        self._instructions = render("claims", few_shot=few_shot)
        self.name = f"ollama:{llm.model}:{fingerprint(llm.digest, self._instructions)[:8]}"

    def find(self, sentences: Sequence[str], progress: Progress) -> list[list[Claim] | None]:
        found = []
        for done, sentence in enumerate(sentences, 1):
            found.append(joined([(part.start(), self._ask(part[0])) for part in _PART.finditer(sentence)]))
            progress(TASK, done, len(sentences))
        return found

    def _ask(self, sentence: str) -> list[Claim] | None:
        question = render("claims_sentence", sentence=sentence)
        reply = self._llm.structured(self._instructions, question, _Reply.model_json_schema(), _MAX_REPLY_TOKENS)
        try:
            pairs = _Reply.model_validate(reply).claims
        except ValidationError:
            return None
        # Reversed, so that the first action given for an aspect stands.
        actions = {span: pair.action for pair in reversed(pairs) for span in mentions(pair.aspect, sentence)[:1]}
        return [
            Claim(aspect=sentence[start:end], action=action, start=start, end=end, sentence=sentence)
            for (start, end), action in sorted(actions.items())
        ]
