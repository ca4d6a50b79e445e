// A quote: its words or its table, where it stands, and copying it or opening its page.

const PDF_FOLDER = `gridx pdf folder ${location.pathname}`;
const COPIED_MS = 2000;
const LEVELS = " > ";
// A number with perhaps a short unit, or the dash that stands for none.
const NUMERIC = /^(?=.{0,24}$)[^\p{L}\d]*\d[^\p{L}]*\S{0,7}$|^[-–—]$/u;

function sourceLine(report, place, heading) {
  const whose = [bold(reportName(report)), report.is_named && ` · ${report.name}`];
  return element("p", { class: "source" }, whose, ` · ${joined(pageName(place), heading)}`);
}

/**
 * `find` marks words. In a table, `lines` are the rows to point out, `isValue(text, header)` picks their cell, and
 * `onlyLines` leaves the other rows out.
 */
function quoteBlock(paragraph, options = {}) {
  const lacksCells = paragraph.kind === "table" && !paragraph.table;
  return element(
    "blockquote",
    {},
    paragraph.table ? quotedTable(paragraph.table, options) : element("p", {}, marked(paragraph.text, options.find)),
    lacksCells && note("This table was stored without its cells. Open the PDF to see which column a value is in."),
    paragraph.notes?.map((text) => note("Footnote: ", text)),
  );
}

function quotedTable({ caption, columns, rows }, { find, lines = [], isValue, onlyLines }) {
  const shown = onlyLines ? rows.filter((it) => lines.includes(it.line)) : rows;
  const captions = caption.split("\n");
  const corner = captions.length > 1 ? captions.pop() : "";
  const hasLabels = shown.some((it) => it.label);
  const isNumeric = columns.map((_, at) => {
    const filled = present(shown.map((it) => it.cells[at]));
    return 2 * filled.filter((text) => NUMERIC.test(text)).length > filled.length;
  });
  const classOf = (text, at) =>
    present([isNumeric[at] && "number", NUMERIC.test(text) ? "short" : text.length > 40 && "prose"]).join(" ");
  const header = (text, at) => element("th", { scope: "col", class: classOf(text, at) }, marked(text, find));

  function drawRow({ label, cells, line }, at) {
    const isPointedOut = !onlyLines && lines.includes(line);
    const content = (text, column) =>
      isPointedOut && isValue?.(text, columns[column]) ? element("mark", {}, text) : marked(text, find);
    const levels = label.split(LEVELS);
    const name = element("th", { scope: "row", "--level": levels.length - 1 }, marked(levels.at(-1), find));
    const values = cells.map((text, column) => element("td", { class: classOf(text, column) }, content(text, column)));
    return [
      subHeaders(levels, shown[at - 1]?.label.split(LEVELS) ?? [], columns.length + 1, find),
      element("tr", { class: isPointedOut ? "pointed-out" : null }, hasLabels && name, values),
    ];
  }

  const headers = columns.some(Boolean) && [hasLabels && columnHeader(marked(corner, find)), columns.map(header)];
  const title = [...captions, !(headers && hasLabels) && corner].filter(Boolean).join("\n");
  return table({}, headers, element("tbody", {}, shown.map(drawRow)), title && marked(title, find));
}

/** A row for each sub-header that the row before did not stand under. */
function subHeaders(levels, before, colspan, find) {
  const firstNew = levels.findIndex((name, level) => name !== before[level]);
  return levels.slice(0, -1).map((name, level) => {
    const properties = { class: "sub-header", colspan, "--level": level };
    return firstNew >= 0 && level >= firstNew && row(element("th", properties, marked(name, find)));
  });
}

/** With every cell, so that it pastes into a spreadsheet with each value under its header. */
function tableRows({ caption, columns, rows }, lines) {
  const shown = lines?.length ? rows.filter((it) => lines.includes(it.line)) : rows;
  return [[caption.replaceAll("\n", ": "), ...columns], ...shown.map((it) => [it.label, ...it.cells])];
}

/** `source` is a paragraph, or anything with a report, a page and a `text` or `table`. */
function quoteTools(source, lines, ...more) {
  const { report, table, text } = source;
  const cited = citation(report, source);
  const copied = () => (table ? tableRows(table, lines).map(tabbed).join("\n") : `“${text}”`) + `\n— ${cited}`;
  return div(
    "tools",
    (text || table) &&
      button({ class: "small", onclick: ({ target }) => copy(copied(), target) }, "Copy with citation"),
    pdfLink(report, source.pdf_page, "Open PDF page"),
    table && csvButton(`table-page-${source.pdf_page}`, () => [...tableRows(table), [], [cited]]),
    more,
  );
}

const tabbed = (cells) =>
  cells.map((text) => text.replace(/\s+/g, " ").replace(/^[=@]|^[+-](?=.*\p{L})/u, "'$&")).join("\t");

async function copy(text, pressed) {
  try {
    await navigator.clipboard.writeText(text);
    pressed.classList.add("done");
    setTimeout(() => pressed.classList.remove("done"), COPIED_MS);
  } catch {
    prompt("This browser does not let the page copy. Copy it from here:", text);
  }
}

function pdfLink(report, page, text) {
  const address = page && pdfAddress(report);
  return address && element("a", { class: "small", href: `${address}#page=${page}`, target: "_blank" }, text);
}

/** Under the folder that the reader named, or else where the file lay when the page was written. */
function pdfAddress(report) {
  const folder = kept(PDF_FOLDER)?.replaceAll("\\", "/").replace(/\/$/, "");
  if (!folder) return report.pdf;
  if (/^(https?|file):/i.test(folder)) return `${folder}/${encodeURIComponent(report.file)}`;
  const path = `${folder}/${report.file}`.split("/").map(encodeURIComponent).join("/");
  if (/^[a-z]:/i.test(folder)) return `file:///${path.replace("%3A", ":")}`;
  return folder.startsWith("/") ? `file://${path}` : path;
}
