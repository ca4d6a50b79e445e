// Groups of reports against topics. It is one stop for the Tab key, and the arrow keys move within it.

const HEATMAP_ROWS_PER_STEP = 40;
const SHADES = 6;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function drawHeatmap(views) {
  const { by, scheme } = Object.fromEntries(new FormData(byId("heatmap-view")));
  const topics = topicsOf(scheme).filter((topic) => shareOf(views, topic));
  if (!topics.length) return byId("heatmap").replaceChildren(note("No labels pass the filters."));
  const rows = groupViews(views, by).map((row) => ({ ...row, shares: topics.map((it) => shareOf(row.views, it)) }));
  const highest = rows.reduce((most, row) => Math.max(most, ...row.shares), 0);
  const body = element("tbody", { onkeydown: moveFocus });
  const more = inSteps(body, rows, HEATMAP_ROWS_PER_STEP, (row) => heatmapRow(row, topics, highest));
  const header = element("thead", {}, element("tr", {}, element("td", {}), topics.map(topicHeader)));
  const table = element("table", { role: "grid", "aria-labelledby": "heatmap-title" }, header, body);
  body.querySelector("button").tabIndex = 0;
  byId("heatmap").replaceChildren(element("div", { class: "scroll" }, table), more);
}

function groupViews(views, by) {
  const groups = new Map();
  for (const view of views) {
    const name = String(view.report[by] ?? NOT_SET);
    const key = name.toLowerCase();
    if (!groups.has(key)) groups.set(key, { name, views: [] });
    groups.get(key).views.push(view);
  }
  return [...groups.values()].sort((a, b) => (a.name === NOT_SET) - (b.name === NOT_SET) || a.name.localeCompare(b.name));
}

function topicHeader(topic) {
  const name = span("", element("b", {}, topic.code), ` ${topic.title}`);
  return element("th", { scope: "col", title: topicName(topic) }, name);
}

function heatmapRow({ name, views, shares }, topics, highest) {
  const cell = (topic, column) => {
    const share = shares[column];
    const label = `${name}, ${topicName(topic)}: ${percent(share)}% of words`;
    // Most shares are small, and a square root keeps them apart.
    const shade = Math.ceil(SHADES * Math.sqrt(share / highest));
    const properties = { class: `shade-${shade}`, tabindex: -1, title: label, "aria-label": label };
    const text = share && (share < 0.0995 ? percent(share) : String(Math.round(100 * share)));
    return element("td", {}, button({ ...properties, onclick: () => showQuotes(topic, views, name) }, text));
  };
  const heading = name + (views.length > 1 ? ` (${views.length})` : "");
  return element("tr", {}, element("th", { scope: "row", title: name }, heading), topics.map(cell));
}

function moveFocus(event) {
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  const [down, right] = ARROWS[event.key];
  const [body, cell] = [event.currentTarget, event.target.parentElement];
  const next = body.rows[cell.parentElement.sectionRowIndex + down]?.cells[cell.cellIndex + right];
  const target = next?.querySelector("button");
  if (!target) return;
  body.querySelector("[tabindex='0']").tabIndex = -1;
  target.tabIndex = 0;
  target.focus();
}
