"""Evidence that can be read straight off a text, and that the models make too little of."""

import re
from collections.abc import Sequence

import numpy as np

from gridx.labelling.evidence import Evidence

_SENTENCE = 120
# Flows that are so often printed together that one calls up the others, with their codes in each edition.
_RIVALS = (
    {"305-1:2016": "1", "305-2:2016": "2", "305-3:2016": "3", "102-5:2025": "1", "102-6:2025": "2", "102-7:2025": "3"},
    {"303-3:2018": "withdrawn", "303-4:2018": "discharged", "303-5:2018": "consumed"},
)
_WATER = re.compile(
    r"\b(?:(?P<withdrawn>withdr[ae]w)|(?P<discharged>discharg|waste ?water|effluent)"
    r"|(?P<consumed>water (?:consum|us[ea])|consum\w+ (?:\S+ ){0,4}water))",
    re.IGNORECASE,
)
_SCOPES = re.compile(r"\bscopes?[ -]?([123](?:(?: ?[-–,+&/] ?|\W+(?:and|to|e|et|und|y)\W+)[123]\b)*)", re.IGNORECASE)
_RANGE = re.compile(r"1 ?(?:[-–]|to) ?3")


def text_evidence(texts: Sequence[str], ids: Sequence[str]) -> Evidence:
    # A fragment names its subject as plainly as any text, and says nothing of it.
    lengths = np.array([[len(text)] for text in texts], np.float32).clip(1, _SENTENCE)
    rival_named = np.zeros((len(texts), len(ids)), np.float32)
    groups = [{column: rivals[id_] for column, id_ in enumerate(ids) if id_ in rivals} for rivals in _RIVALS]
    for row, named in enumerate(map(named_flows, texts)):
        for group in groups:
            if not named.isdisjoint(group.values()):
                rival_named[row, list(group)] = [flow not in named for flow in group.values()]
    return {"brevity": np.log(_SENTENCE / lengths).repeat(len(ids), axis=1), "only_rivals_named": rival_named}


def named_flows(text: str) -> set[str]:
    """The scopes of emissions and the flows of water that a text names."""
    scopes = {digit for listed in _SCOPES.findall(text) for digit in _RANGE.sub("123", listed) if digit.isdigit()}
    return scopes | {str(match.lastgroup) for match in _WATER.finditer(text)}
