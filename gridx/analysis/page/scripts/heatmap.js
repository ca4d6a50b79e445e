// Groups of reports against topics. It is one stop for the Tab key, and the arrow keys move within it.

const HEATMAP_ROWS_PER_STEP = 40;
// Most shares are small, so the steps widen. They are fixed, so that a shade means the same under any filter.
const SHADES_FROM = [0, 1, 2, 5, 10, 20];
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const GROUPINGS = Object.entries({ company: "Company", name: "Report", year: "Year", sector: "Sector" });
const COLUMNS = Object.entries({ gri: "GRI standards", sdg: "SDGs" });

const groupOf = (report) => String(report[chosen("rows", GROUPINGS)] ?? NOT_SET);

function heatmap(covers) {
  const scheme = chosen("columns", COLUMNS) === "gri" ? "gri" : sdgScheme();
  const topics = topicsNamed(covers, scheme);
  const heading = {
    id: "heatmap",
    title: "Who covers what",
    about: ["Per cent of words, averaged over a row's reports. Choose a cell for its quotes. ", SDG_BASES[scheme]?.[1]],
    tools: [choice("Rows", "rows", GROUPINGS), choice("Columns", "columns", COLUMNS)],
  };
  if (!topics.length) return card(heading, nothing("No paragraph passes the filters."));

  const groups = [...Map.groupBy(covers, (cover) => groupOf(cover.report))].map(([name, own]) => ({
    name,
    size: own.length,
    caution: own.every((cover) => cautionOn(cover.report)) && cautionOn(own[0].report),
    cells: topics.map((topic) => ({ topic, ...sharesOf(own, scheme, topic.code) })),
  }));
  groups.sort((a, b) => (a.name === NOT_SET) - (b.name === NOT_SET) || byName(a.name, b.name));
  const body = element("tbody", { onkeydown: moveFocus });
  const more = inSteps(body, groups, HEATMAP_ROWS_PER_STEP, (group) => heatmapRow(group, scheme));
  body.querySelector("button").tabIndex = 0;
  const saved = () =>
    groups.flatMap(({ name, size, cells }) =>
      cells.map((it) => ({ group: name, reports: size, ...shareColumns(it.topic, scheme, it) })),
    );
  return card(
    { ...heading, tools: [heading.tools, csvButton("who-covers-what", saved)] },
    heatmapLegend(groups.some((group) => group.cells.some((it) => it.discloses))),
    table({ role: "grid", "aria-labelledby": "heatmap-title" }, [cell(), topics.map(topicHeader)], body),
    more,
  );
}

function heatmapLegend(hasRoles) {
  const key = (className, text) => element("li", {}, span(`swatch ${className}`), text);
  const range = (from, to) => (!from ? `under ${to}%` : to ? `${from}–${to}%` : `${from}% or more`);
  return element(
    "ul",
    { class: "legend", "aria-label": "Legend" },
    key("shade-0", "none"),
    SHADES_FROM.map((from, at) => key(`shade-${at + 1}`, range(from, SHADES_FROM[at + 1]))),
    hasRoles && key("shade-1 disclosed", "a paragraph discloses what GRI asks for, and does not only discuss it"),
  );
}

function topicHeader(topic) {
  return element("th", { scope: "col", title: topicName(topic) }, span("", bold(topic.code), ` ${topic.title}`));
}

function heatmapRow({ name, size, caution, cells }, scheme) {
  const drawCell = ({ topic, ...shares }) => {
    const { share, discloses } = shares;
    const label = `${name}, ${topicName(topic)}: ${sharesInWords(shares)}`;
    const shade = SHADES_FROM.filter((from) => share && Number(percent(share).replace("<", "")) >= from).length;
    const properties = {
      class: `shade-${shade}${discloses ? " disclosed" : ""}`,
      tabindex: -1,
      title: label,
      "aria-label": label,
    };
    const text = share && (share < 0.0995 ? percent(share) : String(Math.round(100 * share)));
    return cell(
      button({ ...properties, onclick: () => openPanel({ open: scheme, code: topic.code, in: name }) }, text),
    );
  };
  return row(
    element("th", { scope: "row", title: name }, name, size > 1 && ` (${size})`, caution && span("remark", caution)),
    cells.map(drawCell),
  );
}

function moveFocus(event) {
  if (!ARROWS[event.key] || event.altKey) return;
  event.preventDefault();
  const [down, right] = ARROWS[event.key];
  const [body, from] = [event.currentTarget, event.target.parentElement];
  const target =
    body.rows[from.parentElement.sectionRowIndex + down]?.cells[from.cellIndex + right]?.querySelector("button");
  if (!target) return;
  body.querySelector("[tabindex='0']").tabIndex = -1;
  target.tabIndex = 0;
  target.focus();
}
