// The page's data, as data.py writes it. A report's paragraphs and findings are unpacked when first needed.

const SHORT_ID = 8;
const NOT_SET = "(not set)";
const settings = JSON.parse(byId("settings").textContent);
const vocabulary = JSON.parse(byId("vocabulary").textContent);
const topicsOf = (scheme) => vocabulary.topics.filter((topic) => topic.scheme === scheme);
const reports = [...document.querySelectorAll("script.report")].map(readReport);
const reportWithId = (id) => reports.find((report) => report.id === id);
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const distinct = (items) => [...new Set(items)];

reports.sort((a, b) => byName(a.company, b.company) || (b.year ?? 0) - (a.year ?? 0));
for (const field of ["company", "sector"]) {
  for (const group of Map.groupBy(reports, (report) => report[field]?.toLowerCase()).values()) {
    for (const report of group) report[field] = group[0][field];
  }
}

function readReport(script) {
  const report = JSON.parse(script.textContent);
  script.remove();
  report.id = report.report_id.slice(0, SHORT_ID);
  report.is_named = Boolean(report.company);
  report.company ??= report.name;
  for (const figure of report.figures) figure.report = report;
  return report;
}

function unpack(report) {
  report.unpacked ??= inflate(report.packed).then(({ paragraphs, findings }) => {
    for (const item of [...paragraphs, ...findings]) item.report = report;
    for (const paragraph of paragraphs) paragraph.labels.forEach(completeLabel);
    Object.assign(report, { paragraphs, findings, packed: null });
  });
  return report.unpacked;
}

function inflate(base64) {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

function completeLabel(label) {
  label.disclosure = vocabulary.disclosures[label.id];
  label.sdg = label.target.split(".")[0];
}

const paragraphOf = (report, id) => report.paragraphs.find((paragraph) => paragraph.id === id);
const cautionOn = (report) => (report.words ? !report.is_english && "not in English" : "no text read");
const isVouchedFor = (label) => label.verdict === "accepted" && label.verdict_by === "person";
const strengthOf = (label) => (isVouchedFor(label) ? 1 : (label.confidence ?? label.score));
