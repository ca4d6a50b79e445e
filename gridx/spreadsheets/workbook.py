"""XLSX workbooks in which text stays text."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.hyperlink import Hyperlink

from gridx.spreadsheets.atomic import replacing
from gridx.spreadsheets.cells import Columns, Number, Rows, flatten, with_header

MAX_ROWS = 1_048_576
MAX_CELL_CHARACTERS = 32_767
_MAX_TITLE_CHARACTERS = 26
_LONGEST_TIP = 255
_ROWS_MEASURED = 200
_WIDEST_COLUMN = 80
_FILTER_BUTTON_WIDTH = 4
_TEXT_FORMAT = "@"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_TITLES = re.compile(r"[\\/*?:\[\]]")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: Rows
    columns: Columns | None = None
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The columns that people fill in, each with the values that its drop-down list offers."""


def write_workbook(sheets: Iterable[Sheet], path: Path) -> None:
    """Write the sheets, each with a frozen header and a filter. One that is too long continues on another."""
    book = Workbook(write_only=True)
    top = Alignment(vertical="top", wrap_text=True)
    book.add_named_style(NamedStyle("header", font=Font(bold=True), fill=PatternFill("solid", fgColor="DDE8E3")))
    book.add_named_style(NamedStyle("words", font=Font(), alignment=top, number_format=_TEXT_FORMAT))
    book.add_named_style(NamedStyle("figures", font=Font(), alignment=top))
    with replacing(path) as temporary:
        for sheet in sheets:
            _add_sheet(book, sheet)
        book.save(temporary)


def _add_sheet(book: Workbook, sheet: Sheet) -> None:
    header, rows = with_header(sheet.rows, sheet.columns)
    lines = ([flatten(row.get(name)) for name in header] for row in rows)
    title = _NOT_IN_TITLES.sub(" ", sheet.title)[:_MAX_TITLE_CHARACTERS]
    for part in count(1):
        page = islice(lines, MAX_ROWS - 1)
        first = list(islice(page, _ROWS_MEASURED))
        if part > 1 and not first:
            return
        worksheet = book.create_sheet(title if part == 1 else f"{title} ({part})")
        _lay_out(worksheet, header, first, sheet)
        _fill(worksheet, header, chain(first, page))


def _lay_out(worksheet: Any, header: list[str], sample: list[list[Any]], sheet: Sheet) -> None:
    worksheet.freeze_panes = "A2"
    for position, name in enumerate(header):
        letter = get_column_letter(position + 1)
        values = [line[position] for line in sample if line[position] is not None]
        column = worksheet.column_dimensions[letter]
        column.width = min(max(len(str(value)) for value in [name, *values]) + _FILTER_BUTTON_WIDTH, _WIDEST_COLUMN)
        if all(isinstance(value, str) for value in values):
            # So that a code typed into an empty cell stays text too.
            column.number_format = _TEXT_FORMAT
        if name in sheet.choices:
            choices = DataValidation("list", formula1=f'"{",".join(sheet.choices[name])}"', allow_blank=True)
            choices.add(f"{letter}2:{letter}{MAX_ROWS}")
            worksheet.data_validations.append(choices)


def _fill(worksheet: Any, header: list[str], lines: Iterable[list[Any]]) -> None:
    def styled(style: str) -> list[Cell]:
        cells = [WriteOnlyCell(worksheet) for _ in header]
        for cell in cells:
            cell.style = style
        return cells

    worksheet.append(list(map(_holding, styled("header"), header)))
    # Styling a cell is slow and each row is written at once, so one row of cells serves for all.
    words, figures = styled("words"), styled("figures")
    last_row = 1
    for line in lines:
        worksheet.append(
            [
                _number(worksheet, v)
                if isinstance(v, Number)
                else _holding((words if isinstance(v, str) else figures)[i], v)
                for i, v in enumerate(line)
            ]
        )
        last_row += 1
    if header:
        worksheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{last_row}"


def _number(worksheet: Any, number: Number) -> Cell:
    cell = WriteOnlyCell(worksheet, number.value)
    cell.style, cell.number_format = "figures", number.format
    if number.link:
        cell.hyperlink = Hyperlink(
            "", target=number.link, tooltip=_NOT_IN_XML.sub(" ", number.tip or "")[:_LONGEST_TIP]
        )
        cell.font = Font(color="0563C1", underline="single")
    if number.is_flagged:
        cell.fill = PatternFill("solid", fgColor="FFE8A3")
    return cell


def _holding(cell: Cell, value: Any) -> Cell | None:
    if value is None or value == "":
        return None
    if not isinstance(value, str):
        cell.value = value
        return cell
    if len(value) > MAX_CELL_CHARACTERS:
        log.warning("A text of %d characters was cut to fit an XLSX cell. Other formats keep it whole.", len(value))
        value = value[: MAX_CELL_CHARACTERS - 1] + "…"
    cell.value = _NOT_IN_XML.sub(" ", value)
    # openpyxl takes a leading "=" for a formula.
    cell.data_type = "s"
    return cell
