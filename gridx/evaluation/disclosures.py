"""How right the labels are on report paragraphs whose disclosures are known, and how true their confidence."""

from pathlib import Path

from gridx.arguments import check_choices
from gridx.errors import GridxError
from gridx.evaluation.measures import Measure, calibration_error, share
from gridx.labelling.known_labels import labels_for, read_known_labels
from gridx.labelling.scorer import Scorer
from gridx.models.embedding import Encoder
from gridx.models.encoder import encoder_for
from gridx.progress import Progress, silent
from gridx.records import Method, Policy

_CONFIDENCE_FLOORS = (0.5, 0.8)


def evaluate_disclosures(
    data: Path,
    *,
    indexes: str | Path | None = None,
    method: Method = "default",
    policy: Policy = "conservative",
    encoder: Encoder | None = None,
    device: str = "auto",
    progress: Progress = silent,
) -> list[Measure]:
    """Score a table of `text` and `gri`, with optional `heading` and `candidates`."""
    check_choices(method, policy)
    scorer = Scorer.load(indexes, device, encoder.identity if encoder else None)
    checked = read_known_labels(data, scorer.catalog)
    if not checked:
        raise GridxError(f"{data} has no rows. Give one for each paragraph, with its text and its gri codes.")
    labels = labels_for(checked, scorer, encoder_for(scorer.encoder, encoder, device), method, policy, progress)
    rows = [(row.right, labelled.annotations) for row, labelled in zip(checked, labels, strict=True)]
    outcomes = [(label.confidence, label.gri_id in right) for right, found in rows for label in found]
    rated = [(confidence, held) for confidence, held in outcomes if confidence is not None]
    hits = {
        "best annotation is right": [bool(found) and found[0].gri_id in right for right, found in rows if right],
        "paragraphs of no disclosure left unannotated": [not found for right, found in rows if not right],
        "annotations that are right": [held for _, held in outcomes],
    }
    for floor in _CONFIDENCE_FLOORS:
        hits[f"right at a confidence of {floor} or more"] = [held for confidence, held in rated if confidence >= floor]
    measures = [share(name, cases) for name, cases in hits.items() if cases]
    return [*measures, calibration_error("calibration error, in points", rated)] if rated else measures
