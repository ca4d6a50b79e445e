// An indicator as bars across companies, and as lines over the years.

const FIGURE_BARS_PER_STEP = 10;
const LINES_PER_STEP = 6;
const MOST_POINTS_NAMED = 5;

function indicatorBars(companies, indicator) {
  const latest = companies.map((own) => own.map((report) => latestOf(report, indicator)).find(hasValue));
  const figures = present(latest).sort((a, b) => b.value - a.value);
  const longest = indicator.unit === "%" ? 100 : figures[0]?.value || 1;
  const bar = (figure) =>
    figureButton(
      figure,
      {},
      span("name", span("", figure.report.company), span("note", joined(yearOf(figure), ...remarksOn(figure)))),
      span("track", element("span", { class: "bar", "--size": figure.value / longest })),
      span("amount", amount(figure.value)),
    );
  const list = element("ul", { class: "bars" });
  const more = inSteps(list, figures, FIGURE_BARS_PER_STEP, (figure) => element("li", {}, bar(figure)));
  const about = `${indicatorAbout(indicator)}. Found for ${figures.length} of ${companies.length} companies.`;
  const tools = figures.length && csvButton(indicator.name, () => figures.map(figureColumns));
  return card({ id: "indicator-bars", title: indicator.title, about, tools }, list, more);
}

function companyLines(companies, indicator) {
  const lines = companies.map((own) => ({ name: own[0].company, points: pointsOf(own, indicator) }));
  const size = (line) => line.points.at(-1)?.value ?? 0;
  return linesCard(
    lines.sort((a, b) => size(b) - size(a)),
    LINES_PER_STEP,
  );
}

function indicatorLines(own, indicators) {
  const lines = indicators.map((it) => ({ name: `${it.title} (${it.unit})`, points: pointsOf(own, it) }));
  return linesCard(lines, lines.length);
}

/** A line never joins location-based emissions to market-based ones. */
function pointsOf(own, indicator) {
  const points = seriesOf(own, indicator).filter((figure) => hasValue(figure) && yearOf(figure));
  const basis = points.findLast((figure) => figure.basis)?.basis;
  return points.filter((figure) => !figure.basis || figure.basis === basis);
}

function linesCard(all, step) {
  const lines = all.filter((line) => line.points.length > 1);
  const list = div("lines");
  const more = inSteps(list, lines, step, lineChart);
  const about = lines.length
    ? "Each line has its own scale, from zero. A hollow point is less sure."
    : "No figure was found for more than one year.";
  const tools = lines.length && csvButton("over-the-years", () => lines.flatMap((it) => it.points.map(figureColumns)));
  return card({ id: "lines", title: "Over the years", about, tools }, list, more);
}

function lineChart({ name, points }) {
  const [first, last] = [yearOf(points[0]), yearOf(points.at(-1))];
  const highest = Math.max(...points.map((figure) => figure.value)) || 1;
  const x = (figure) => (yearOf(figure) - first) / (last - first);
  const y = (figure) => figure.value / highest;
  // Points are named from the latest back, wherever there is room.
  const named = [];
  for (const figure of points.toReversed()) {
    if (!named.length || x(named.at(-1)) - x(figure) >= 1 / (MOST_POINTS_NAMED - 1)) named.push(figure);
  }
  const point = (figure) => [
    figureButton(
      figure,
      { class: isLessSure(figure) ? "point less-sure" : "point", "--x": x(figure), "--y": y(figure) },
      named.includes(figure) && span("amount", brief(figure.value)),
    ),
    named.includes(figure) && element("span", { class: "year", "--x": x(figure) }, String(yearOf(figure))),
  ];
  const line = element("polyline", { points: points.map((figure) => `${x(figure)},${1 - y(figure)}`).join(" ") });
  const drawing = element("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true }, line);
  return element("figure", {}, element("figcaption", { title: name }, name), div("plot", drawing, points.map(point)));
}
