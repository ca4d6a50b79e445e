"""The analyses' rows in words, for terminals and sheets alike."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from gridx.analysis.audit.findings import OUTCOMES
from gridx.records import Action, Record

Row = Mapping[str, Any]


def flat(records: Iterable[Record]) -> list[Row]:
    """Records as rows, without their claims' sentences."""
    return [record.model_dump(mode="json", exclude={"statements"}) for record in records]


def statement_rows(records: Iterable[Any], *fields: str) -> list[Row]:
    """A row for each claim, led by these fields of the record that it is counted under."""
    return [
        {field: getattr(record, field) for field in fields} | statement.model_dump()
        for record in records
        for statement in record.statements
    ]


def topic_name(row: Row) -> str:
    return f"{row['scheme'].upper()} {row['code']} {row['title']}"


def disclosure_name(finding: Row) -> str:
    return f"{finding['gri']} {finding['gri_title']}"


def asked_name(comparison: Row) -> str:
    return f"{comparison['asked']} {comparison['asked_title']} ({comparison['asked_edition']})"


def report_name(comparison: Row) -> str:
    whose = " ".join(str(part) for part in (comparison["company"], comparison["year"]) if part)
    return "\n".join(filter(None, [whose, comparison["report"]]))


def page_name(row: Row) -> str:
    printed, pdf = row["printed_page"], row["pdf_page"]
    return ", ".join(filter(None, [None if printed is None else f"p. {printed}", pdf and f"PDF {pdf}"]))


def pages_name(row: Row, which: str) -> str:
    """A finding's "cited" or "evidence" pages."""
    printed, pdf = (page_ranges(row[f"{which}_{kind}_pages"]) for kind in ("printed", "pdf"))
    return "; ".join(filter(None, [printed and f"p. {printed}", pdf and f"PDF {pdf}"]))


def page_ranges(pages: Sequence[int]) -> str:
    """Sorted pages, such as "3, 7-9"."""
    starts = [page for page in pages if page - 1 not in pages]
    ends = [page for page in pages if page + 1 not in pages]
    return ", ".join(str(start) if start == end else f"{start}-{end}" for start, end in zip(starts, ends, strict=True))


def status_name(finding: Row) -> str:
    """With the code that the report uses where it is another, and a mark where gridx inferred the link."""
    lines = [("Lead: " if finding["lead"] else "") + OUTCOMES[finding["status"]].name]
    if finding.get("asked_link"):
        lines.append(f"as {finding['gri']}:{finding['gri_edition']}{_mark(finding['asked_link'])}")
    if finding["cited_as"]:
        lines.append(f"cited as {finding['cited_as']}{_mark(finding['cited_as_link'])}")
    return "\n".join(lines)


def evidence_cell(finding: Row) -> str:
    """The quote with its page, or else what the index says."""
    if finding["quote"]:
        return f"{finding['quote']}\n({page_name(finding)})"
    is_own_word = finding["index_says"] and not finding["cited_pdf_pages"]
    return f"Index: {finding['index_says']}" if is_own_word else ""


def actions_cell(row: Row) -> str:
    if row["implemented"] is None:
        return ""
    unread = [f"{row['passages_unread']} paragraphs unread"] if row["passages_unread"] else []
    return ", ".join([*(f"{row[action]} {action}" for action in get_args(Action)), *unread])


def _mark(link: str | None) -> str:
    return " (inferred link)" if link == "inferred" else ""
