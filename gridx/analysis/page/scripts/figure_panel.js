// One figure with its evidence, and the reader's decision on it.

async function figurePanel() {
  const [report, indicator] = [reportWithId(state.in), indicatorNamed(state.code)];
  const periods = report && indicator ? periodsOf(report, indicator) : [];
  const figure = periods.find((it) => String(it.year ?? "") === (state.period ?? ""));
  if (!figure) return null;
  await unpack(report);
  const years = periods.map((it) => [String(it.year ?? ""), String(it.year ?? "Year not stated")]);
  return {
    title: `${indicator.title}: ${report.company}`,
    about: indicatorAbout(indicator),
    body: [
      periods.length > 1 && chips("Year", "period", years),
      element(
        "p",
        { class: "headline" },
        hasValue(figure) ? withUnit(figure.value, figure.unit) : `No figure: ${figure.reason}`,
      ),
      figureFacts(figure),
      figureEvidence(figure),
      figureDecision(figure, indicator),
    ],
  };
}

function figureFacts(figure) {
  const { unit, previous, restated, confidence } = figure;
  const isRead = hasValue(figure) && figure.origin !== "person";
  const facts = {
    Why: REASONS[figure.reason],
    Year: figure.year && `${figure.year} (a fiscal year goes by the year in which it ends)`,
    [hasValue(figure) ? "Printed as" : "Nearest number"]: present([
      figure.printed,
      figure.printed && figure.printed_unit,
    ]).join(" "),
    Basis: figure.basis,
    "Year before": previous != null && joined(withUnit(previous, unit), changeOf(figure)),
    Restated: restated != null && `${figure.restated_in} prints ${withUnit(restated, unit)} for this year.`,
    Confidence:
      isRead &&
      `${isLessSure(figure) ? "Less sure" : "Good"} (${confidence.toFixed(2)} of 1): ` +
        "how well the words, unit and year around the number fit. No person has checked it.",
    Reviewed: figure.origin === "person" && joined("By a person", figure.note),
  };
  const given = Object.entries(facts).filter(([, text]) => text);
  return element(
    "dl",
    { class: "facts" },
    given.map(([name, text]) => [element("dt", {}, name), element("dd", {}, text)]),
  );
}

function figureEvidence(figure) {
  if (!figure.pdf_page) return null;
  const { report, quote, lines } = figure;
  const paragraph = paragraphOf(report, figure.paragraph);
  const source = paragraph?.table ? paragraph : { ...figure, text: quote };
  const inTable = paragraph?.table && lines.length;
  const options = inTable ? { lines, isValue: valueTest(figure, paragraph.table) } : { find: numberFinder(figure) };
  return div(
    "quote",
    sourceLine(report, figure, paragraph?.heading),
    quote && quoteBlock(paragraph ?? source, options),
    quoteTools(source, lines),
  );
}

/** Finds the printed number in the quoted sentence, and not where the paragraph has it again. */
function numberFinder({ quote, printed }) {
  const find = phraseFinder(printed);
  return (text) => {
    const start = text.indexOf(quote);
    const isQuoted = ([at]) => start < 0 || (at >= start && at < start + quote.length);
    return find?.(text).filter(isQuoted);
  };
}

/** Where the row prints the same number twice, the year's column tells which is meant. */
function valueTest({ printed, year, lines }, { columns, rows }) {
  const find = phraseFinder(printed);
  const holds = (text) => text === printed || Boolean(find?.(text).length);
  const isOfYear = (header) => new RegExp(`(?:20|\\D|^)${String(year).slice(2)}(?!\\d|/\\d)`).test(header);
  const cells = rows
    .filter((it) => lines.includes(it.line))
    .flatMap((it) => it.cells.map((text, at) => [text, columns[at]]));
  const isDated = cells.some(([text, header]) => holds(text) && isOfYear(header));
  return (text, header) => holds(text) && (!isDated || isOfYear(header));
}

function figureDecision(figure, indicator) {
  const { report, value, year, unit, pdf_page, quote } = figure;
  const input = (properties) => element("input", { type: "number", ...properties });
  const form = decisionForm({
    subject: figureSubject(figure),
    row: {
      about: indicator.title,
      indicator: indicator.name,
      year,
      unit,
      pdf_page,
      text: quote,
      quoted_page: pdf_page,
    },
    opens: figureAddress(figure),
    inputs: [
      field(`Value in ${unit}`, input({ name: "value", value, step: "any", min: 0, required: "" })),
      field("PDF page", input({ name: "pdf_page", value: pdf_page, min: 1, max: report.pages })),
    ],
    acceptText: hasValue(figure) ? "Accept or correct" : "Enter the value",
    canReject: hasValue(figure),
  });
  return div("verdict", element("h3", {}, "Your decision"), form);
}
