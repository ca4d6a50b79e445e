"""How right labels are on the held-out reports."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gridx.evaluation.measures import calibration_error
from gridx.records import Labels
from training.weighing import HeldOut

_SURE = 0.8


class Tally(NamedTuple):
    """One report's counts, by measure."""

    right: Counter[str]
    cases: Counter[str]
    rated: dict[str, list[tuple[float, bool]]]
    """By role, each label's confidence and whether it is right."""
    paragraphs: int


def tally(report: HeldOut, labels: Sequence[Labels]) -> Tally:
    right: Counter[str] = Counter()
    cases: Counter[str] = Counter()
    rated: dict[str, list[tuple[float, bool]]] = {"discloses": [], "discusses": []}
    columns = {id_: column for column, id_ in enumerate(report.space.disclosures)}
    for at, (row, found) in enumerate(zip(report.rows, labels, strict=True)):
        discloses, on_topic = report.truth["discloses"][at], report.truth["on_topic"][at]
        for label in found.annotations:
            truth = discloses if label.role == "discloses" else on_topic
            rated[label.role or ""].append((label.confidence or 0, bool(truth[columns[label.gri_id]])))
        claimed = [discloses[columns[it.gri_id]] for it in found.annotations if it.role == "discloses"]
        goals = set(map(int, row["goals"]))
        for name, hits, of in (
            ("precision", sum(claimed), len(claimed)),
            ("recall", sum(claimed), discloses.sum()),
            ("fair", sum(on_topic[columns[it.gri_id]] for it in found.annotations), len(found.annotations)),
            ("topic recall", len({it.gri_standard for it in found.annotations} & {*row["topics"]}), len(row["topics"])),
            ("empty left alone", not (on_topic.any() or found.annotations), not on_topic.any()),
            ("goal precision", len(goals & {*found.goals}), len(found.goals)),
            ("goal recall", len(goals & {*found.goals}), len(goals)),
        ):
            right[name] += int(hits)
            cases[name] += int(of)
    sure = [is_right for confidence, is_right in rated["discloses"] if confidence >= _SURE]
    right["precision when sure"], cases["precision when sure"] = sum(sure), len(sure)
    return Tally(right, cases, rated, len(report.rows))


def f1(tallies: Sequence[Tally]) -> float:
    labels_and_answers = sum(it.cases["precision"] + it.cases["recall"] for it in tallies)
    return round(200 * sum(it.right["recall"] for it in tallies) / labels_and_answers, 1)


def measures(tallies: Sequence[Tally]) -> dict[str, float]:
    """Percentages, and the calibration error of each role in points."""
    cases = {name: sum(it.cases[name] for it in tallies) for name in tallies[0].cases}
    shares = {name: 100 * sum(it.right[name] for it in tallies) / cases[name] for name in cases if cases[name]}
    for role in tallies[0].rated:
        pairs = [pair for it in tallies for pair in it.rated[role]]
        shares[f"{role}: calibration error"] = calibration_error("", pairs).value
    sizes = {"paragraphs": sum(it.paragraphs for it in tallies), "labels": cases["precision"]}
    sizes |= {"sure labels": cases["precision when sure"], "right answers": cases["recall"]}
    return {"F1": f1(tallies)} | {name: round(share, 1) for name, share in shares.items()} | sizes
