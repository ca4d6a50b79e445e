"""What a judge is asked about a label."""

from gridx.models.embedding import with_heading
from gridx.models.prompts import render
from gridx.records import Annotation, Paragraph
from gridx.taxonomy.catalog import Catalog


def label_prompt(paragraph: Paragraph, label: Annotation, catalog: Catalog) -> str:
    """Instructions, then the paragraph, then the codes: the server reuses its work on a shared beginning."""
    if label.role is None:
        return topic_prompt(with_heading(paragraph.text, paragraph.heading), label.gri_id, label.sdg_target, catalog)
    return render("judge_role", **_values(paragraph, label, catalog))


def reason_prompt(paragraph: Paragraph, label: Annotation, catalog: Catalog) -> str:
    """It names the verdict, so a reason is never shown beside the opposite one."""
    return render("judge_reason", accepted=label.verdict == "accepted", **_values(paragraph, label, catalog))


def topic_prompt(text: str, disclosure_id: str | None, sdg_code: str | None, catalog: Catalog) -> str:
    """The paper's plain question, for labels that have no role."""
    sdg = catalog.sdgs[sdg_code] if sdg_code else None
    return render(
        "judge",
        text=text,
        disclosure=catalog.disclosures[disclosure_id] if disclosure_id else None,
        sdg=sdg,
        goal=sdg and catalog.sdgs[str(sdg.goal)],
    )


def _values(paragraph: Paragraph, label: Annotation, catalog: Catalog) -> dict[str, object]:
    return {
        "heading": paragraph.heading,
        "is_table": paragraph.kind == "table",
        "text": _markdown(paragraph) if paragraph.kind == "table" else paragraph.text,
        "disclosure": catalog.disclosures[label.gri_id],
        "discloses": label.role == "discloses",
        "target": catalog.sdgs[label.sdg_target] if label.sdg_target else None,
    }


def _markdown(paragraph: Paragraph) -> str:
    """Without stored cells, the text has a row on each line already."""
    if not (table := paragraph.table):
        return paragraph.text
    rows = [["", *table.columns], *([row.label, *row.cells] for row in table.rows)]
    return "\n".join(filter(None, [table.caption, *(f"| {' | '.join(cells)} |" for cells in rows)]))
