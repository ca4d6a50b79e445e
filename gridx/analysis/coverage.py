"""How much of each report is about each GRI standard and each SDG."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from gridx.analysis.actions import Actions
from gridx.analysis.topics import Scheme, Topic, Topics
from gridx.records import Annotation
from gridx.store.records import Filter, Report, StoredParagraph, display_names

Grouping = Literal["report", "company", "year", "sector"]
NOT_SET = "(not set)"


class Coverage(Actions):
    """One group of reports on one topic."""

    group: str
    reports: int
    scheme: Scheme
    code: str
    title: str
    share: float = 0
    """The share of a report's words that lie in paragraphs with this label, averaged over the group's reports."""
    passages: int = 0
    """How many such paragraphs there are."""


def grouped(reports: Sequence[Report], by: Grouping) -> dict[str, list[Report]]:
    """In order of name. Letter case does not part a group, and a report with no company stands for itself."""
    names = display_names(reports)
    groups = defaultdict(list)
    spellings: dict[str, str] = {}
    for report in reports:
        fallback = names[report.report_id] if by in ("report", "company") else NOT_SET
        name = str((by != "report" and getattr(report, by)) or fallback)
        groups[spellings.setdefault(name.casefold(), name)].append(report)
    return dict(sorted(groups.items(), key=lambda item: (item[0] == NOT_SET, item[0].casefold())))


def chosen_labels(paragraph: StoredParagraph, wanted: Filter) -> list[Annotation]:
    return list(filter(wanted.matches, paragraph.annotations)) if paragraph.cited or not wanted.cited_only else []


def cover(
    groups: Iterable[tuple[str, Sequence[Report]]],
    paragraphs_of: Callable[[Report], Iterable[StoredParagraph]],
    wanted: Filter,
    topics: Topics,
) -> list[Coverage]:
    """Each group on each topic that some label names. A topic counts the paragraphs that a filter on it finds."""
    rows: dict[tuple[str, Topic], Coverage] = {}
    named: set[Topic] = set()
    for group, reports in groups:
        rows |= {(group, it): Coverage(group=group, reports=len(reports), **it._asdict()) for it in topics.all}
        for report in reports:
            for paragraph in paragraphs_of(report):
                labels = chosen_labels(paragraph, wanted)
                named |= topics.named_by(labels)
                for row in (rows[group, topic] for topic in topics.counting(labels)):
                    row.share += len(paragraph.text.split()) / report.words / len(reports)
                    row.passages += 1
                    row.count([paragraph])
    return [row for (_, topic), row in rows.items() if topic in named]
