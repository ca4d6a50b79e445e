"""What a store keeps of the models' work, in the form that labelling takes."""

from collections.abc import Sequence

from gridx.labelling.encoded import Encoded
from gridx.models.embedding import RECIPE, Vectors, with_heading
from gridx.models.network import Network
from gridx.records import Paragraph
from gridx.store.records import Report
from gridx.store.snapshot import Snapshot

Known = dict[str, tuple[Vectors, bytes | None]]
"""By `Paragraph.passage`, its window vectors and its reading."""


def stored_encoding(snapshot: Snapshot, report: Report, paragraphs: Sequence[Paragraph], network: Network) -> Encoded:
    """Of all the report's paragraphs. Readings by another network, or by none as in format 1, are left out."""
    readings = snapshot.readings(report, network.identity.revision)
    return Encoded([with_heading(it.text, it.heading) for it in paragraphs], snapshot.embedded(report), readings)


def known_encodings(snapshot: Snapshot, paragraphs: Sequence[Paragraph], network: Network) -> Known:
    """What any report of the store holds for the same words."""
    return snapshot.known((paragraph.passage for paragraph in paragraphs), RECIPE, network.identity.revision)
