"""How right labels are on the held-out reports."""

from collections import Counter
from collections.abc import Sequence

from gridx.evaluation.measures import calibration_error
from gridx.records import Labels
from training.weighing import HeldOut

_SURE = 0.8


def measures(reports: Sequence[HeldOut], labels: Sequence[Sequence[Labels]]) -> dict[str, float]:
    """Percentages, and the calibration error of each role in points."""
    right: Counter[str] = Counter()
    cases: Counter[str] = Counter()
    rated: dict[str, list[tuple[float, bool]]] = {"discloses": [], "discusses": []}
    for report, of_report in zip(reports, labels, strict=True):
        columns = {id_: column for column, id_ in enumerate(report.space.disclosures)}
        for at, (row, found) in enumerate(zip(report.rows, of_report, strict=True)):
            discloses, on_topic = report.truth["discloses"][at], report.truth["on_topic"][at]
            for label in found.annotations:
                truth = discloses if label.role == "discloses" else on_topic
                rated[label.role or ""].append((label.confidence or 0, bool(truth[columns[label.gri_id]])))
            given = [it for it in found.annotations if it.role == "discloses"]
            claimed = [discloses[columns[it.gri_id]] for it in given]
            sure = [discloses[columns[it.gri_id]] for it in given if (it.confidence or 0) >= _SURE]
            goals = set(map(int, row["goals"]))
            for name, hits, of in (
                ("precision", sum(claimed), len(claimed)),
                ("recall", sum(claimed), discloses.sum()),
                ("precision when sure", sum(sure), len(sure)),
                ("fair", sum(on_topic[columns[it.gri_id]] for it in found.annotations), len(found.annotations)),
                (
                    "topic recall",
                    len({it.gri_standard for it in found.annotations} & {*row["topics"]}),
                    len(row["topics"]),
                ),
                ("empty left alone", not (on_topic.any() or found.annotations), not on_topic.any()),
                ("goal precision", len(goals & {*found.goals}), len(found.goals)),
                ("goal recall", len(goals & {*found.goals}), len(goals)),
            ):
                right[name] += int(hits)
                cases[name] += int(of)
    shares = {"F1": 200 * right["recall"] / (cases["precision"] + cases["recall"])}
    shares |= {name: 100 * right[name] / cases[name] for name in cases}
    shares |= {f"{role}: calibration error": calibration_error("", pairs).value for role, pairs in rated.items()}
    sizes = {"paragraphs": sum(len(it.rows) for it in reports), "labels": cases["precision"]}
    sizes |= {"sure labels": cases["precision when sure"], "right answers": cases["recall"]}
    return {name: round(share, 1) for name, share in shares.items()} | sizes
