"""Codes with their names, for tables."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from gridx.cli.output import Row


def disclosure_name(label: Row) -> str:
    from gridx.taxonomy.catalog import load_catalog

    disclosure = load_catalog().disclosure(label["gri"], label["gri_edition"])
    return f"{disclosure.code} {disclosure.title}"


def sdg_name(code: str | int) -> str:
    from gridx.taxonomy.catalog import load_catalog

    return f"{code} {load_catalog().sdgs[str(code)].title}"


def target_name(label: Row) -> str:
    """With the kind of link, unless GRI itself made it."""
    if not (code := label["sdg_target"] or label["sdg"]):
        return ""
    return sdg_name(code) + ("" if label["link"] == "official" else f" ({label['link']})")


def verdict_name(label: Row) -> str:
    return label["verdict"] + (f" by {label['verdict_by']}" if label["verdict_by"] else "")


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


def _label(label: Row) -> str:
    confidence = label["confidence"]
    strength = f"score {label['score']:.2f}" if confidence is None else f"confidence {confidence:.2f}"
    target = target_name(label)
    lines = [f"GRI {disclosure_name(label)}", target and f"SDG {target}"]
    standing = filter(None, [label["role"], strength, label["origin"], verdict_name(label)])
    return "\n".join(filter(None, [*lines, ", ".join(standing), label["rationale"]]))
