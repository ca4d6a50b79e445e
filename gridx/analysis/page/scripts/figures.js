// The figures: companies side by side, or one company over the years.

const PEERS_PER_STEP = 50;
const LESS_SURE = 0.7;
const FIGURE_KEY = "Choose a number for its evidence, above all one marked “less sure”.";

const figuresView = {
  name: "Figures",
  filters: [...REPORT_FILTERS, ...CODE_FILTERS],
  filterNote: "Figures do not rest on labels. GRI and SDG choose the indicators whose disclosure is linked to them.",
  draw(shown) {
    const isAsked = disclosureTest();
    const indicators = vocabulary.indicators.filter((indicator) => isAsked(indicator.disclosure));
    if (!indicators.length) return nothing("No indicator belongs to this GRI code or SDG.");
    const companies = [...Map.groupBy(shown, (report) => report.company).values()];
    if (companies.length === 1)
      return div("pair wide", yearsTable(shown, indicators), indicatorLines(shown, indicators));
    const options = indicators.map((it) => [it.name, it.title]);
    const indicator = indicatorNamed(chosen("indicator", options));
    return [
      chips("Indicator", "indicator", options),
      div("pair", indicatorBars(companies, indicator), companyLines(companies, indicator)),
      peerTable(shown, indicators),
    ];
  },
};

const indicatorNamed = (name) => vocabulary.indicators.find((indicator) => indicator.name === name);
const hasValue = (figure) => figure?.value != null;
const isLessSure = (figure) => figure.confidence < LESS_SURE;
const periodsOf = (report, indicator) => report.figures.filter((figure) => figure.indicator === indicator.name);
const latestOf = (report, indicator) => periodsOf(report, indicator)[0];
const yearOf = (figure) => figure.year ?? figure.report.year;
const figureSubject = (figure) => [figure.report.id, figure.indicator, figure.year].join(" ");
const figureAddress = (it) => ({ open: "figure", in: it.report.id, code: it.indicator, period: it.year });

/** A figure for each year, earliest first: a person's, or else that of the latest report that has a value. */
function seriesOf(own, indicator) {
  const years = Map.groupBy(
    own.flatMap((report) => periodsOf(report, indicator)),
    yearOf,
  );
  const best = (figures) =>
    figures.find((it) => hasValue(it) && it.origin === "person") ?? figures.find(hasValue) ?? figures[0];
  return [...years.values()].map(best).sort((a, b) => (yearOf(a) ?? 0) - (yearOf(b) ?? 0));
}

function changeOf({ value, previous, unit }) {
  if (value == null || previous == null) return null;
  if (unit === "%") return `${signed(value - previous)} pt`;
  return previous ? `${signed(100 * (value / previous - 1))}%` : null;
}

/** What must be known before the number is compared with others of `year`. */
function remarksOn(figure, year) {
  if (!hasValue(figure)) return [];
  return present([
    figure.year && year && figure.year !== year && `for ${figure.year}`,
    figure.basis,
    figure.restated != null && "restated later",
    figure.origin === "person" ? "reviewed" : isLessSure(figure) && "less sure",
  ]);
}

function figureButton(figure, properties, ...children) {
  const { title, unit } = indicatorNamed(figure.indicator);
  const value = hasValue(figure) ? withUnit(figure.value, unit) : figure.reason;
  const label = `${present([figure.report.company, title, yearOf(figure)]).join(", ")}: ${value}`;
  const opener = { "aria-label": label, title: label, onclick: () => openPanel(figureAddress(figure)) };
  return showDecision(button({ ...opener, "data-subject": figureSubject(figure), ...properties }, children));
}

function figureCell(figure, year, withChange) {
  if (!figure) return cell();
  if (!hasValue(figure)) return cell(figureButton(figure, { class: "figure missing" }, span("amount", figure.reason)));
  const remarks = remarksOn(figure, year).map((text) => span(text === figure.basis ? "remark basis" : "remark", text));
  const change = withChange && changeOf(figure);
  return cell(
    figureButton(
      figure,
      { class: "figure" },
      span("amount", amount(figure.value)),
      change && span("change", change),
      remarks,
    ),
  );
}

function indicatorAbout({ unit, disclosure }) {
  const known = vocabulary.disclosures[disclosure];
  return joined(unit, known && disclosureName(known));
}

function peerTable(shown, indicators) {
  const sortedBy = indicators.find((indicator) => indicator.name === state.sort);
  const size = (report) => latestOf(report, sortedBy).value ?? -1;
  const rows = sortedBy ? shown.toSorted((a, b) => size(b) - size(a)) : shown;
  const header = (name, ...children) => {
    const order = name === (sortedBy?.name ?? "") ? (name ? "descending" : "ascending") : null;
    const sorter = button(
      { id: `sort-${name}`, title: "Sort by this column", onclick: () => go({ sort: name }) },
      children,
    );
    return element("th", { scope: "col", "aria-sort": order }, sorter);
  };
  const headers = [
    header("", bold("Company")),
    indicators.map((it) => header(it.name, bold(it.title), span("remark", it.unit))),
  ];
  const body = element("tbody", {});
  const more = inSteps(body, rows, PEERS_PER_STEP, (report) => peerRow(report, indicators));
  const about = `Each report's latest year, and the change on the year before as that report prints it. ${FIGURE_KEY}`;
  const tools = [
    csvButton("peers", () => rows.map((it) => peerColumns(it, indicators))),
    evidenceButton(rows, indicators),
  ];
  return card(
    { id: "peers", title: "Side by side", about, tools },
    table({ class: "figures", "aria-labelledby": "peers-title" }, headers, body),
    more,
    reasonGlossary(),
  );
}

const reasonGlossary = () => glossary("Why a figure can be missing", Object.entries(REASONS));

function peerRow(report, indicators) {
  const name = element("a", { href: addressWith({ company: report.company }), title: report.name }, report.company);
  const hasTwin = reports.some((it) => it !== report && it.company === report.company && it.year === report.year);
  return row(
    rowHeader(name, span("remark", joined(report.year, hasTwin && report.name, cautionOn(report)))),
    indicators.map((indicator) => figureCell(latestOf(report, indicator), report.year, true)),
  );
}

function peerColumns(report, indicators) {
  const values = indicators.map((it) => [`${it.title} (${it.unit})`, latestOf(report, it).value]);
  const remarks = indicators.flatMap((it) => {
    const figure = latestOf(report, it);
    return (hasValue(figure) ? remarksOn(figure, report.year) : [figure.reason]).map((text) => `${it.title}: ${text}`);
  });
  return { ...reportColumns(report), ...Object.fromEntries(values), remarks: remarks.join("; ") };
}

function yearsTable(own, indicators) {
  const series = indicators.map((indicator) => seriesOf(own, indicator));
  const years = distinct(series.flat().map(yearOf)).sort((a, b) => (b ?? 0) - (a ?? 0));
  const names = years.map((year) => String(year ?? "Year not stated"));
  const rows = indicators.map((it, at) => [
    it,
    years.map((year) => series[at].find((figure) => yearOf(figure) === year)),
  ]);
  const drawRow = ([indicator, figures]) =>
    row(
      rowHeader(bold(indicator.title), span("remark", indicatorAbout(indicator))),
      figures.map((it) => figureCell(it)),
    );
  const saved = () => [
    ["indicator", "unit", ...names],
    ...rows.map(([it, figures]) => [it.title, it.unit, ...figures.map((figure) => figure?.value)]),
  ];
  const about = (own.length > 1 ? "Where two reports print a year, the later one's value is shown. " : "") + FIGURE_KEY;
  const everyone =
    isSet("company") && element("a", { class: "small", href: addressWith({ company: null }) }, "All companies");
  return card(
    {
      id: "years",
      title: own[0].company,
      about,
      tools: [everyone, csvButton("years", saved), evidenceButton(own, indicators)],
    },
    table(
      { class: "figures", "aria-labelledby": "years-title" },
      ["Indicator", ...names].map((name) => columnHeader(bold(name))),
      element("tbody", {}, rows.map(drawRow)),
    ),
    reasonGlossary(),
  );
}

function evidenceButton(shown, indicators) {
  const all = () => shown.flatMap((report) => indicators.flatMap((indicator) => periodsOf(report, indicator)));
  return csvButton("figures", () => all().map(figureColumns), "Save all years with quotes");
}

function figureColumns(figure) {
  const names = ["indicator", "year", "value", "unit", "basis", "reason", "restated", "printed", "printed_unit"];
  const evidence = ["quote", "pdf_page", "printed_page", "confidence", "origin"];
  return {
    ...reportColumns(figure.report),
    ...Object.fromEntries([...names, ...evidence].map((it) => [it, figure[it]])),
  };
}
