"""Scores a claims model on denials, abandoned and missed aims, conditions and others' deeds.

claims_held_out_cases.json is for measuring only: never train or tune on it. claims_hard_cases.json is for development.
A sentence is right when each labelled aspect is overlapped by a claim, and every such claim has its action.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import gridx
from gridx.claims.dataset import Statement, mentions
from gridx.evaluation.measures import share
from gridx.records import Claim


def outcomes(statement: Statement, claims: list[Claim]) -> Iterator[tuple[str, set[str]]]:
    """Each labelled aspect's action, and the actions that it was given."""
    for aspect, action in statement.pairs:
        start, end = mentions(aspect, statement.text)[0]
        yield action, {claim.action for claim in claims if claim.start < end and start < claim.end}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--model", default="shipped")
    parser.add_argument("--wrong", action="store_true", help="list the sentences that are wrong")
    arguments = parser.parse_args()
    cases = json.loads(arguments.cases.read_bytes())
    found = gridx.ClaimExtractor(arguments.model).extract([case["text"] for case in cases])
    hits = defaultdict(list)
    for case, claims in zip(cases, found, strict=True):
        statement, pairs = Statement(text=case["text"], aspects=case["aspects"]), {(c.aspect, c.action) for c in claims}
        actions = list(outcomes(statement, claims))
        right = all(given == {action} for action, given in actions)
        hits[case["case"]].append(right)
        hits["~ all"].append(right)
        hits["~ all, with the exact spans and no others"].append({(a.lower(), b) for a, b in pairs} == statement.pairs)
        hits["~ talk read as a deed"].append(any("implemented" in given - {action} for action, given in actions))
        if arguments.wrong and not right:
            print(statement.text, sorted(pairs))
    for name in sorted(hits):
        measure = share(name, hits[name])
        print(f"{name.lstrip('~ ')}: {sum(hits[name])} of {len(hits[name])} ({measure.low:.0f} to {measure.high:.0f}%)")


if __name__ == "__main__":
    main()
