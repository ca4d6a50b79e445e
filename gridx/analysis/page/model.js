// The page's data, and the sums that the views show. The arrays are written by data.py.

const ACTIONS = ["implemented", "planning", "indeterminate"];
const NOT_SET = "(not set)";
const vocabulary = JSON.parse(byId("vocabulary").textContent);
const topicsOf = (scheme) => vocabulary.topics.filter((topic) => topic.scheme === scheme);
const topicName = (topic) => `${topic.scheme.toUpperCase()} ${topic.code} ${topic.title}`;
const reports = [...document.querySelectorAll("script.report")].map(readReport);
const hasClaims = reports.some((report) => report.passages.some((passage) => passage.claims));

function readReport(script) {
  const report = JSON.parse(script.textContent);
  report.company ??= report.name;
  report.passages = report.passages.map(([text, kind, words, heading, pdfPage, printedPage, labels, claims]) => ({
    report, text, kind, words, heading, pdfPage, printedPage,
    labels: labels.map(readLabel),
    claims: claims?.map(([action, before, aspect, after]) => ({ action, before, aspect, after })),
  }));
  return report;
}

function readLabel([id, target, link, score, confidence, origin, citedAs, citedAsLink, verdict, verdictBy, reason]) {
  const disclosure = vocabulary.disclosures[id];
  return {
    disclosure, target, link, score, confidence, origin, citedAs, citedAsLink, verdict, verdictBy, reason,
    gri: disclosure.topic,
    sdg: target.split(".")[0],
  };
}

const isVouchedFor = (label) => label.verdict === "accepted" && label.verdictBy === "person";

function labelPasses(label, filter) {
  return (
    (filter.verdict ? filter.verdict === "all" || label.verdict === filter.verdict : label.verdict !== "rejected") &&
    (!filter.origin || label.origin === filter.origin) &&
    (!filter.gri || label.gri === filter.gri) &&
    (!filter.sdg || label.sdg === filter.sdg) &&
    ((label.confidence ?? 0) >= filter.confidence || isVouchedFor(label))
  );
}

function reportPasses(report, filter) {
  return ["company", "year", "sector"].every((field) => !filter[field] || String(report[field]) === filter[field]);
}

/** A test of whether a text holds all the typed words, in any letter case. */
function wordsTest(typed) {
  const literal = (word) => new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i");
  const patterns = typed.split(/\s+/).filter(Boolean).map(literal);
  return (text) => patterns.every((pattern) => pattern.test(text));
}

/** For each report that passes the filter, its passing passages under each GRI standard and each goal. */
function select(filter) {
  return reports.filter((report) => reportPasses(report, filter)).map((report) => {
    const view = { report, gri: new Map(), sdg: new Map(), passages: 0, labels: 0 };
    for (const passage of report.passages) {
      const labels = passage.labels.filter((label) => labelPasses(label, filter));
      if (!labels.length || !filter.hasWords(passage.text)) continue;
      const hit = { passage, labels };
      for (const label of labels) {
        file(view.gri, label.gri, hit);
        file(view.sdg, label.sdg, hit);
      }
      view.passages += 1;
      view.labels += labels.length;
    }
    return view;
  });
}

function file(byTopic, code, hit) {
  if (!byTopic.has(code)) byTopic.set(code, { hits: [], words: 0 });
  const filed = byTopic.get(code);
  if (filed.hits.at(-1) === hit) return;
  filed.hits.push(hit);
  filed.words += hit.passage.words;
}

const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const hitsOn = (views, topic) => views.flatMap((view) => view[topic.scheme].get(topic.code)?.hits ?? []);

/** The mean of the reports' shares, so that a long report counts no more than a short one. */
function shareOf(views, topic) {
  const share = (view) => (view[topic.scheme].get(topic.code)?.words ?? 0) / (view.report.words || 1);
  return sum(views, share) / (views.length || 1);
}

function countActions(hits) {
  const counts = Object.fromEntries(ACTIONS.map((action) => [action, 0]));
  for (const { passage } of hits) for (const claim of passage.claims ?? []) counts[claim.action] += 1;
  return counts;
}
