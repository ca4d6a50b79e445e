// The filters: their controls, what passes them, and saying which of them a view does not use.

const REPORT_FILTERS = ["company", "year", "sector"];
const CODE_FILTERS = ["gri", "sdg"];
const LABEL_FILTERS = ["role", "origin", "verdict", "confidence"];
const VERDICT_OPTIONS = [["kept", "Not rejected"], ...namesOf(VERDICTS), ["all", "All, rejected too"]];
const USUAL_VERDICT = settings.shows_rejected ? "all" : "kept";
const FILTERS = {
  company: { name: "Company", options: valuesOf("company") },
  year: { name: "Report year", options: valuesOf("year").reverse() },
  sector: { name: "Sector", options: valuesOf("sector") },
  gri: { name: "GRI", options: topicsOf("gri").flatMap(griOptions) },
  sdg: { name: "SDG", options: topicsOf("sdg").map((goal) => [goal.code, `${goal.code} ${goal.title}`]) },
  role: { name: "Role", options: namesOf(ROLES) },
  origin: { name: "Origin", options: namesOf(ORIGINS) },
  verdict: {
    name: "Verdict",
    unset: VERDICT_OPTIONS.find(([value]) => value === USUAL_VERDICT)[1],
    options: VERDICT_OPTIONS.filter(([value]) => value !== USUAL_VERDICT),
  },
  confidence: { name: "Confidence", options: [3, 4, 5, 6, 7, 8, 9].map((it) => [`0.${it}`, `${it}0% or more`]) },
};

function valuesOf(field) {
  const values = distinct(reports.map((report) => String(report[field] ?? NOT_SET)));
  return values.sort(byName).map((value) => [value, value]);
}

function griOptions(topic) {
  const own = Object.entries(vocabulary.disclosures).filter(([, it]) => it.topic === topic.code);
  const hasEditions = distinct(own.map(([, it]) => it.edition)).length > 1;
  const option = ([id, it]) => [id, `${it.code} ${it.title}${hasEditions ? ` (${it.edition})` : ""}`];
  return [[topic.code, `${topic.code} ${topic.title.toUpperCase()}`], ...own.map(option)];
}

const isSet = (key) => Boolean(state[key]?.length);
const isOffered = (key) => FILTERS[key].options.length > 1 || isSet(key);

function passingReports() {
  const passes = (report, field) => !isSet(field) || [state[field]].flat().includes(String(report[field] ?? NOT_SET));
  return reports.filter((report) => REPORT_FILTERS.every((field) => passes(report, field)));
}

/** A test of a disclosure's id against the GRI filter, which spans editions as the command line's does. */
function griTest() {
  const { gri } = state;
  const isFound = (it) => it && (it.matches.includes(gri) || it.standards.includes(gri));
  return gri ? (id) => isFound(vocabulary.disclosures[id]) : () => true;
}

/** For what has no labels, the SDG filter keeps the disclosures that are linked to the goal. */
function disclosureTest() {
  const isAsked = griTest();
  return (id) => isAsked(id) && (!state.sdg || vocabulary.disclosures[id]?.goals.includes(Number(state.sdg)));
}

function labelTest() {
  const { sdg, role, origin, confidence } = state;
  const [isAsked, verdict] = [griTest(), state.verdict || USUAL_VERDICT];
  return (label) =>
    (verdict === "kept" ? label.verdict !== "rejected" : verdict === "all" || label.verdict === verdict) &&
    isAsked(label.id) &&
    (!sdg || label.sdg === sdg) &&
    (!role || label.role === role) &&
    (!origin || label.origin === origin) &&
    (!confidence || label.confidence >= Number(confidence) || isVouchedFor(label));
}

/** A report's paragraphs as hits: each with its labels that pass. One with none passes while no label is asked for. */
function hitsIn(report, passes) {
  const asksForLabel = (key) => isSet(key) && !["all", "kept"].includes(state[key]);
  const needsLabel = [...CODE_FILTERS, ...LABEL_FILTERS].some(asksForLabel);
  const hits = report.paragraphs.map((paragraph) => ({ paragraph, labels: paragraph.labels.filter(passes) }));
  return needsLabel ? hits.filter((hit) => hit.labels.length) : hits;
}

function buildFilters() {
  const reset = () => go(Object.fromEntries(["phrase", ...Object.keys(FILTERS)].map((key) => [key, null])));
  const controls = Object.keys(FILTERS).map((key) => (key === "company" ? companyPicker() : filterSelect(key)));
  fill(byId("filter-controls"), controls, button({ id: "reset", onclick: reset }, "Reset"));
  const narrow = matchMedia("(width < 700px)");
  narrow.onchange = () => (byId("filters").open ||= !narrow.matches);
  byId("filters").open = !narrow.matches;
}

function filterSelect(key) {
  const { name, options, unset = "All" } = FILTERS[key];
  const properties = { id: `filter-${key}`, name: key, onchange: ({ target }) => go({ [key]: target.value }) };
  return field(name, select(properties, [["", unset], ...options]));
}

/** Several companies can be ticked, to make a peer group. */
function companyPicker() {
  const tick = ([value]) => element("label", {}, element("input", { type: "checkbox", value }), value);
  const ticked = () => [...list.querySelectorAll(":checked")].map((box) => box.value);
  const list = element("div", { onchange: () => go({ company: ticked() }) }, FILTERS.company.options.map(tick));
  const summary = element("summary", { id: "companies", "aria-labelledby": "company-name companies" });
  const picker = element("details", { id: "filter-company", class: "picker" }, summary, list);
  picker.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    picker.open = false;
    summary.focus();
  };
  for (const event of ["pointerdown", "focusin"]) {
    addEventListener(event, ({ target }) => (picker.open &&= picker.contains(target)));
  }
  return div("field", element("span", { id: "company-name" }, FILTERS.company.name), picker);
}

function drawFilters(view) {
  const keys = Object.keys(FILTERS);
  for (const key of keys) {
    const control = byId(`filter-${key}`);
    control.parentElement.hidden = !isOffered(key);
    control.classList.toggle("set", isSet(key));
    Object.assign(control, { value: state[key] ?? "", disabled: !view.filters.includes(key) });
  }
  for (const box of byId("filter-company").querySelectorAll("input")) box.checked = state.company.includes(box.value);
  byId("companies").textContent = state.company.join(", ") || "All";

  const unused = keys.filter((key) => !view.filters.includes(key)).map((key) => FILTERS[key].name);
  const hasIdlePhrase = isSet("phrase") && !view.filters.includes("phrase");
  if (hasIdlePhrase) unused.push("the search");
  const inForce = view.filters.filter((key) => key in FILTERS && isSet(key)).map(filterInWords);
  byId("phrase").classList.toggle("idle", hasIdlePhrase);
  byId("filters").hidden = !view.filters.length;
  fill(byId("filter-note"), unused.length && [bold("Not applied here: "), `${listed(unused)}. `], view.filterNote);
  byId("filter-count").textContent = inForce.length ? `(${inForce.length} in force)` : "";
  byId("filters-in-force").textContent = inForce.length ? `Filters: ${joined(...inForce)}` : "";
}

function filterInWords(key) {
  const { name, options } = FILTERS[key];
  const texts = [state[key]].flat().map((value) => options.find(([it]) => it === value)?.[1] ?? value);
  return `${name}: ${texts.join(", ")}`;
}
