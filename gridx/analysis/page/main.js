// Reads the filters and redraws every view.

const TYPING_PAUSE_MS = 150;
const filters = byId("filters");
let filter, views, typing;

function offerChoices() {
  for (const field of ["company", "year", "sector"]) {
    const values = [...new Set(reports.map((report) => report[field]).filter(Boolean).map(String))];
    values.sort((a, b) => a.localeCompare(b));
    setOptions(filters.elements[field], [["", "All"], ...values.map((value) => [value, value])]);
    filters.elements[field].parentElement.hidden = reports.length < 2 || !values.length;
  }
  for (const scheme of ["gri", "sdg"]) {
    const topics = topicsOf(scheme).map((topic) => [topic.code, `${topic.code} ${topic.title}`]);
    setOptions(filters.elements[scheme], [["", "All"], ...topics]);
  }
}

function drawTotals() {
  const findings = findingsOf(views.map((view) => view.report), filter);
  const totals = {
    Reports: views.length,
    "Labelled passages": sum(views, (view) => view.passages),
    Labels: sum(views, (view) => view.labels),
    "Audit leads": findings.filter((row) => row.finding.lead).length,
  };
  const total = ([name, count]) => element("div", {}, element("dt", {}, name), element("dd", {}, number(count)));
  byId("totals").replaceChildren(...Object.entries(totals).map(total));
}

function draw() {
  const typed = Object.fromEntries(new FormData(filters));
  filter = { ...typed, confidence: Number(typed.confidence), hasWords: wordsTest(typed.words) };
  views = select(filter);
  byId("least-confidence").value = filter.confidence.toFixed(2);
  drawTotals();
  drawChart("sdg", views);
  drawChart("gri", views);
  drawHeatmap(views);
  drawAudit(views, filter);
}

filters.oninput = ({ target }) => {
  clearTimeout(typing);
  if (target.tagName === "SELECT") draw();
  else typing = setTimeout(draw, TYPING_PAUSE_MS);
};
// A form takes its first values only after this event.
filters.onreset = () => setTimeout(draw);
filters.onsubmit = (event) => event.preventDefault();
byId("heatmap-view").oninput = () => drawHeatmap(views);
byId("audit-view").oninput = () => drawAudit(views, filter);
byId("close-quotes").onclick = () => byId("quotes").close();
byId("quotes").onclick = ({ target }) => target === byId("quotes") && target.close();

offerChoices();
drawClaimsKey();
draw();
document.querySelector("main").removeAttribute("aria-busy");
