"""A table of data with a column of GRI codes, which some reports have in place of an index."""

from collections.abc import Iterator, Sequence

from gridx.reading.content_index.cell_text import cell_text, one_line
from gridx.reading.content_index.rows import IndexRow, Location, covers
from gridx.reading.layout.sheets import Sheet
from gridx.reading.layout.tables.table import Table
from gridx.reading.vocabulary.codes import leading_codes, standard_of

# Tables of key figures are often tagged too, but only an index also goes through the general disclosures.
_FEWEST_GENERAL = 12


def data_table_rows(sheets: Sequence[Sheet]) -> list[IndexRow]:
    rows = [row for sheet in sheets for item in sheet.items if isinstance(item, Table) for row in _rows(item, sheet)]
    general = {code for row in rows for code in row.codes if standard_of(code) in ("2", "102") or code[3:].isdecimal()}
    return rows if len(general) >= _FEWEST_GENERAL else []


def _rows(table: Table, sheet: Sheet) -> Iterator[IndexRow]:
    column = next((at for at, cell in enumerate(table.header) if any("GRI" in line.text for line in cell)), None)
    for row in table.unmerged if column is not None else ():
        if cited := leading_codes(one_line(cell_text(row[column or 0]))):
            title, *cells = (cell for at, cell in enumerate(row) if at != column)
            # Only its words can point elsewhere; its figures would be taken for pages.
            lines = [line for cell in cells[:1] for line in cell if line.text[-1].isalpha() or len(line.text) > 20]
            links = [link for link in sheet.page.links if any(covers(link, line) for line in lines)]
            yield IndexRow(
                cited.codes, one_line(cell_text(title)), [Location(cell_text(lines))], links=links, place=sheet.place
            )
