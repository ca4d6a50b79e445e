"""Whether a paragraph holds the kind of quantity that a disclosure calls for."""

import tomllib
from functools import cache
from typing import Literal

from gridx.figures.extraction import mentions_in
from gridx.figures.mentions import Mention
from gridx.figures.quantities import converted
from gridx.figures.vocabulary import FOLDER, shipped_vocabulary
from gridx.records import Paragraph, Record


class _Kind(Record):
    disclosures: list[str]
    units: list[str]
    about: list[str] = []
    not_about: list[str] = []
    form: Literal["amount", "ratio", "saving", "any"] = "amount"

    def fits(self, mention: Mention) -> bool:
        own, terms = mention.own_terms, mention.terms
        if (
            mention.is_nil
            or own & {"target", "baseline", *self.not_about}
            or (self.about and terms.isdisjoint(self.about))
        ):
            return False
        is_ratio, is_saving = bool(own & {"ratio", "per_head"}), bool(own & {"saving", "change"})
        has_form = {
            "amount": not is_ratio and not is_saving,
            "ratio": bool(terms & {"ratio", "per_head"}) and not is_saving,
            "saving": bool(terms & {"saving", "change", "moved"}),
            "any": True,
        }[self.form]
        return has_form and any(converted(1, mention.measure, None if it == "count" else it) for it in self.units)


def is_measured(disclosure: str) -> bool:
    """Whether a disclosure ("305-1:2016") calls for a certain kind of quantity."""
    return disclosure in _kinds()


def quantities_for(paragraph: Paragraph, disclosure: str) -> list[Mention]:
    """The paragraph's quantities of the kind that a measured disclosure calls for."""
    return list(filter(_kinds()[disclosure].fits, mentions_in([paragraph], shipped_vocabulary())))


@cache
def _kinds() -> dict[str, _Kind]:
    listed = tomllib.loads((FOLDER / "disclosures.toml").read_text("utf-8"))["kind"]
    return {disclosure: kind for kind in map(_Kind.model_validate, listed) for disclosure in kind.disclosures}
