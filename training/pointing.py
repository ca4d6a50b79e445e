"""How often an explanation quotes a sentence or row that is marked as giving the disclosure."""

from collections.abc import Iterable, Sequence
from functools import partial
from statistics import mean

from gridx.labelling.explanation import deciding_part
from gridx.labelling.scorer import Scorer
from gridx.records import Labels
from training.corpus import SEEN_CHARACTERS
from training.excerpts import parts_of
from training.weighing import HeldOut


def pointing(labelled: Iterable[tuple[HeldOut, Sequence[Labels]]], scorer: Scorer) -> dict[str, float]:
    """Percentages over the right `discloses` labels, for the quoted parts and for parts taken at random."""
    quoted, at_random = [], []
    rows = (pair for it, labels in labelled if it.edition == "2021" for pair in zip(it.rows, labels, strict=True))
    for row, found in rows:
        text, evidence = row["text"], row.get("evidence", {})
        for label in found.annotations:
            if label.role == "discloses" and label.gri in evidence and len(text) <= SEEN_CHARACTERS:
                marked = {text[it.start : it.end]: it.start in evidence[label.gri] for it in parts_of(text)}
                quote = deciding_part(text, label, partial(scorer.learned.support, label=label))
                quoted.append(mean(marked.get(line, False) for line in quote.split("\n")))
                at_random.append(mean(marked.values()))
    return {"right": round(100 * mean(quoted), 1), "at random": round(100 * mean(at_random), 1), "labels": len(quoted)}
