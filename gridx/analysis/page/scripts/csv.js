// Saving a table as CSV.

// As in spreadsheets/guards.py: a spreadsheet would run "=A1", turn "2-7" into a date, and "16.10" into 16.1.
const CHANGED_BY_SPREADSHEETS = /^'*(?:\s*[=+\-@]|[\t\r]|\d{1,2}[-/]\d{1,2}$|\d+\.\d*0$)/;
const BYTE_ORDER_MARK = "\ufeff";

function csvCell(value) {
  // A fourth decimal keeps 1.234 from being read as a thousand and more.
  if (typeof value === "number") return String(value).replace(/\.\d{3}$/, "$&0");
  const text = String(value ?? "").replace(CHANGED_BY_SPREADSHEETS, "'$&");
  return /[",;\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Rows are arrays under a header row, or objects, whose keys make one. */
function saveCsv(name, rows) {
  const columns = distinct(rows.flatMap(Object.keys));
  const lines = Array.isArray(rows[0]) ? rows : [columns, ...rows.map((it) => columns.map((column) => it[column]))];
  const text = lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("");
  const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, text], { type: "text/csv" }));
  element("a", { href, download: `${name}.csv` }).click();
}

function csvButton(name, rows, text = "Save CSV") {
  return button({ class: "small", onclick: () => saveCsv(name, rows()) }, text);
}

const reportColumns = (report) => ({ company: report.company, report_year: report.year, report: report.name });
