"""Evidence that can be read straight off a text, and that the models make too little of.

The patterns have words of English, Italian, French, German, Spanish and Portuguese. They apply to every text, so a word
that means something else in another of these languages is left out.
"""

import re
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from gridx.labelling.evidence import Evidence
from gridx.sentences import sentences_of
from gridx.taxonomy.entries import Disclosure

_SENTENCE = 120
# Flows that are so often printed together that one calls up the others, with their codes in each edition.
_RIVALS = (
    {"305-1:2016": "1", "305-2:2016": "2", "305-3:2016": "3", "102-5:2025": "1", "102-6:2025": "2", "102-7:2025": "3"},
    {"303-3:2018": "withdrawn", "303-4:2018": "discharged", "303-5:2018": "consumed"},
)
_WATER = re.compile(
    r"\b(?:(?P<withdrawn>withdr[ae]w|preliev|prelevat|prél[eè]v|\w*entn[ao]h?m|extra(?:cci|ída)|captad|capta[cç])"
    r"|(?P<discharged>discharg|waste ?water|ef+luent|scaric|reflu[ei]|rejet|eaux usées|abw[aä]sser|\w*einleitung|vertid"
    r"|aguas residuales)"
    r"|(?P<consumed>water (?:consum|us[ea])|wasserverbrauch"
    r"|cons(?:um|omm)\w+ (?:\S+ ){0,4}(?:d['’])?(?:water|idric|acqua|eau|[aá]gua)))",
    re.IGNORECASE,
)
_SCOPE = "(?:e?scop[eo]s?|alcances?)"
_SCOPES = re.compile(rf"\b{_SCOPE}[ -]?([123](?:(?: ?[-–,+&/] ?|\W+(?:and|to|e|et|und|y)\W+)[123]\b)*)", re.IGNORECASE)
_RANGE = re.compile(r"1 ?(?:[-–]|to) ?3")
_AIM = re.compile(
    r"\b(?:will|(?:aim|target|plan|intend|endeavou?r|aspire|strive|seek)s? (?:is |are )?to"
    r"|(?:goal|objective|ambition)s? (?:is|are)"
    r"|\w+(?:rà|ranno|[aei]remos?)|obiettivo è|intend(?:ono|iamo)|si (?:propone|prefigge)"
    r"|ser(?:a|ont)|\w{3,}eron[st]|vise(?:nt)? à|objectif est|prévoi(?:t|ent) d"
    r"|wollen|soll(?:en)?|planen|streb(?:t|en)|ziel ist"
    r"|\w+(?:rán?|rão)|objetivo (?:es|é)|pretende(?:mos)?|prevemos)\b",
    re.IGNORECASE,
)
_NO_QUANTITY = re.compile(
    # A rate's base, a list's numbering, a year, a name such as CFC-11 or ISO 14064, and "No." for "number".
    r"(?:\bx|[×*]|\bper|\bevery|multiplied by) ?(?:[12]0*(?:[,. ]?000)+\b|100\b|(?:one|1) million)"
    r"|\(\d\d?\)(?= [^\W\d])|(?:19|20)\d\d|FY ?\d+|(?<=[^\W\d])(?:\d|-\d+)"
    rf"|\b(?:{_SCOPE}|chart|figure|table|page|gri|iso|sdg|category|section|article|note|gr[aá]fico|figura|tab+el+a|tableau"
    r"|abbildung|tabelle|seite|kategorie|tabla|p[aá]gina|categor[ií]a) \d[\w-]*|\bno\. of",
    re.IGNORECASE,
)
_QUANTITY = re.compile(
    r"\d|\b(?:no|not|none|nil|zero|nor|all|any|one|two|three|four|five|six|seven|eight|nine|ten|half"
    r"|non|nessun\w*|tutt[ei]|tre|quattro|cinque|aucun\w*|pas|tou(?:s|tes)|deux|trois|quatre|cinq"
    r"|kein\w*|nicht|alle[nr]?|zwei|drei|vier|fünf|ning[uú]n\w*|cero|tod[ao]s|tr[eê]s|[cq]uatro|cinco"
    r"|não|nenhum\w*|dois|duas)\b",
    re.IGNORECASE,
)


def text_evidence(texts: Sequence[str], disclosures: Sequence[Disclosure]) -> Evidence:
    ids = [it.id for it in disclosures]
    statements = list(map(statements_of, texts))
    # An aim, a chart's title or a formula has all the words of the figure that it does not give.
    lacks_figure = np.outer([not reports_quantity(it) for it in statements], [it.needs_figure for it in disclosures])
    aims = np.outer(list(map(share_of_aims, statements)), [it.is_topic for it in disclosures])
    # A fragment names its subject as plainly as any text, and says nothing of it.
    lengths = np.array([[len(text)] for text in texts], np.float32).clip(1, _SENTENCE)
    rival_named = np.zeros((len(texts), len(ids)), np.float32)
    groups = [{column: rivals[id_] for column, id_ in enumerate(ids) if id_ in rivals} for rivals in _RIVALS]
    for row, named in enumerate(map(named_flows, texts)):
        for group in groups:
            if not named.isdisjoint(group.values()):
                rival_named[row, list(group)] = [flow not in named for flow in group.values()]
    return {
        "brevity": np.log(_SENTENCE / lengths).repeat(len(ids), axis=1),
        "only_rivals_named": rival_named,
        "lacks_its_figure": lacks_figure.astype(np.float32),
        "aims": aims.astype(np.float32),
    }


def reports_quantity(statements: Sequence[str]) -> bool:
    """Whether some sentence or row has a number, or a word for none or a few, before it turns to an aim."""
    reported = (_AIM.split(sentence, maxsplit=1)[0] for sentence in statements)
    return any(_QUANTITY.search(_NO_QUANTITY.sub("", part)) for part in reported)


def share_of_aims(statements: Sequence[str]) -> float:
    """How much of a text speaks of what is yet to be done."""
    return fmean(bool(_AIM.search(sentence)) for sentence in statements)


def named_flows(text: str) -> set[str]:
    """The scopes of emissions and the flows of water that a text names."""
    scopes = {digit for listed in _SCOPES.findall(text) for digit in _RANGE.sub("123", listed) if digit.isdigit()}
    return scopes | {str(match.lastgroup) for match in _WATER.finditer(text)}


def statements_of(text: str) -> list[str]:
    """Its sentences. A line of bare figures is no sentence, but states something all the same."""
    return [it for line in text.split("\n") for it in sentences_of(line) or [line]]
