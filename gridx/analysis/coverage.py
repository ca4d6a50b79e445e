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
    """The share of a report's words that lie in passages with this label, averaged over the group's reports."""
    passages: int = 0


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
    group: str,
    reports: Sequence[Report],
    paragraphs_of: Callable[[Report], Iterable[StoredParagraph]],
    wanted: Filter,
    topics: Topics,
) -> dict[Topic, Coverage]:
    """A row for every topic, from the labels that pass the filter. A passage counts once under each of its topics."""
    rows = {topic: Coverage(group=group, reports=len(reports), **topic._asdict()) for topic in topics.all}
    for report in reports:
        for paragraph in paragraphs_of(report):
            for topic in topics.of(chosen_labels(paragraph, wanted)):
                rows[topic].share += len(paragraph.text.split()) / report.words / len(reports)
                rows[topic].passages += 1
                rows[topic].count([paragraph])
    return rows


def overview(groups: Sequence[dict[Topic, Coverage]], scheme: Scheme) -> list[Coverage]:
    """Each group on each of the scheme's topics that any group covers."""
    covered = {topic for rows in groups for topic, row in rows.items() if row.passages and topic.scheme == scheme}
    return [row for rows in groups for topic, row in rows.items() if topic in covered]
