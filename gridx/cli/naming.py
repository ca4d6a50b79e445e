"""Codes with their names, for tables."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

Row = Mapping[str, Any]


def disclosure_name(annotation: Row) -> str:
    from gridx.taxonomy.catalog import load_catalog

    disclosure = load_catalog().disclosure(annotation["gri"], annotation["gri_edition"])
    return f"{disclosure.code} {disclosure.title}"


def sdg_name(code: str | int) -> str:
    from gridx.taxonomy.catalog import load_catalog

    return f"{code} {load_catalog().sdgs[str(code)].title}"


def target_name(annotation: Row) -> str:
    """With the kind of link, unless GRI itself made it."""
    if not (code := annotation["sdg_target"] or annotation["sdg"]):
        return ""
    return sdg_name(code) + ("" if annotation["link"] == "official" else f" ({annotation['link']})")


def verdict_name(annotation: Row) -> str:
    return annotation["verdict"] + (f" by {annotation['verdict_by']}" if annotation["verdict_by"] else "")


def labels_cell(paragraph: Row) -> str:
    return "\n\n".join(map(_label, paragraph["annotations"]))


def page_cell(paragraph: Row) -> str:
    printed = paragraph["printed_page"]
    return f"PDF {paragraph['pdf_page']}" + ("" if printed is None else f"\np. {printed}")


def text_cell(paragraph: Row) -> str:
    return "\n".join(filter(None, [paragraph["heading"] and f"§ {paragraph['heading']}", paragraph["text"]]))


def metadata_columns(fields: Iterable[str]) -> dict[str, Callable[[Row], str]]:
    def cell(field: str, report: Row) -> str:
        return f"{report[field] or ''}{' (inferred)' if field in report['inferred'] else ''}"

    return {field.title(): partial(cell, field) for field in fields}


def report_names(reports: Iterable[Any]) -> dict[str, str]:
    from gridx.store.records import display_names

    return display_names(reports)


def _label(annotation: Row) -> str:
    confidence = annotation["confidence"]
    strength = f"score {annotation['score']:.2f}" if confidence is None else f"confidence {confidence:.2f}"
    target = target_name(annotation)
    lines = [f"GRI {disclosure_name(annotation)}", target and f"SDG {target}"]
    standing = filter(None, [annotation["role"], strength, annotation["origin"], verdict_name(annotation)])
    return "\n".join(filter(None, [*lines, ", ".join(standing), annotation["rationale"]]))
