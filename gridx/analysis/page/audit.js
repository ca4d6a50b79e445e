// The audit's findings, for one report or for all that pass the filters.

const FINDINGS_PER_STEP = 30;
const TONES = { supported: "accepted", answered: "accepted", draft: "accepted" };
const toneOf = (status) => (vocabulary.outcomes[status].is_lead ? "lead" : (TONES[status] ?? ""));

function findingsOf(shownReports, filter) {
  const isOnTopic = ({ gri, gri_edition, topic }) => {
    const standard = gri.split("-")[0];
    return !filter.gri || [standard, `${standard}:${gri_edition}`, topic].includes(filter.gri);
  };
  const passes = (it) => isOnTopic(it) && filter.hasWords(`${it.gri} ${it.gri_title} ${it.quote ?? ""}`);
  return shownReports.flatMap((report) => report.findings.filter(passes).map((finding) => ({ report, finding })));
}

function drawAudit(views, filter) {
  const picker = byId("audit-view").elements.report;
  setOptions(picker, [["", "All"], ...views.map(({ report }) => [report.name, report.name])]);
  picker.parentElement.hidden = views.length < 2;
  const chosen = views.map((view) => view.report).filter((report) => !picker.value || report.name === picker.value);
  const show = (rows) => listFindings(rows, chosen.length > 1);
  chooser(byId("audit-statuses"), statusChoices(findingsOf(chosen, filter)), show);
}

function statusChoices(rows) {
  const choice = (text, items, more) => ({ text, items, count: items.length, ...more });
  const leads = rows.filter((row) => row.finding.lead);
  const byStatus = Object.entries(vocabulary.outcomes).map(([status, { name, meaning }]) =>
    choice(name, rows.filter((row) => row.finding.status === status), { tone: toneOf(status), title: meaning }),
  );
  return [
    choice("All, leads first", [...leads, ...rows.filter((row) => !row.finding.lead)]),
    ...byStatus.filter((it) => it.count),
  ];
}

function listFindings(rows, namesReports) {
  if (!rows.length) return byId("audit").replaceChildren(note("No findings pass the filters."));
  const headers = ["Disclosure", "Finding", "The index says", "Evidence"];
  const header = element("tr", {}, headers.map((text) => element("th", { scope: "col" }, text)));
  const body = element("tbody", {});
  const more = inSteps(body, rows, FINDINGS_PER_STEP, (row) => findingRow(row, namesReports));
  const table = element("table", { "aria-labelledby": "audit-title" }, element("thead", {}, header), body);
  byId("audit").replaceChildren(element("div", { class: "scroll" }, table), more);
}

function findingRow({ report, finding }, namesReport) {
  const { name, meaning, is_lead } = vocabulary.outcomes[finding.status];
  const cited = finding.cited_pdf_pages && note(`PDF ${finding.cited_pdf_pages.join(", ")}`);
  const source = finding.quote && note(joined(pageName(finding.pdf_page, finding.printed_page), finding.heading));
  const title = [element("b", {}, finding.gri), ` ${finding.gri_title}`, namesReport && note(report.name)];
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, title),
    element("td", {}, span(`tag ${toneOf(finding.status)}`, name), is_lead && note(meaning)),
    element("td", {}, finding.index_says, cited, citedAsTag(finding.cited_as, finding.cited_as_link)),
    element("td", {}, finding.quote && quoteBlock(finding.quote), source),
  );
}
