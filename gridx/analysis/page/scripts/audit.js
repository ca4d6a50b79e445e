// The audit: what each content index claims, held against the text.

const FINDINGS_PER_STEP = 30;
const BORNE_OUT = ["supported", "answered"];

const auditView = {
  name: "Audit",
  filters: [...REPORT_FILTERS, ...CODE_FILTERS],
  filterNote: "Its rows are disclosures, not labels. SDG keeps those that are linked to a target of the goal.",
  needsText: true,
  draw(shown) {
    const reportOptions = [["", "All"], ...shown.map((report) => [report.id, report.name])];
    const id = chosen("audited", reportOptions);
    const audited = shown.filter((report) => !id || report.id === id);
    const all = audited.flatMap((report) => report.findings).filter(findingTest());
    const statuses = statusOptions(all);
    const status = chosen("status", statuses);
    const { findings } = statuses.find(([value]) => value === status)[2];
    const heading = {
      id: "audit",
      title: `Content index audit${audited.length === 1 ? `: ${reportName(audited[0])}` : ""}`,
      about: `Does the text bear out what a report's GRI content index claims? ${vocabulary.caveats.audit}`,
      tools: [
        shown.length > 1 && choice("Report", "audited", reportOptions),
        all.length && csvButton("audit", () => findings.map(findingColumns)),
      ],
    };
    if (!all.length) return card(heading, nothing("No finding passes the filters."));
    const body = element("tbody", {});
    const more = inSteps(body, findings, FINDINGS_PER_STEP, (finding) => findingRow(finding, audited.length > 1));
    const headers = ["Disclosure", "Finding", "The index says", "Evidence"].map((text) => columnHeader(text));
    return card(
      heading,
      chips("Show findings by status", "status", statuses),
      element("table", { class: "list", "aria-labelledby": "audit-title" }, element("thead", {}, row(headers)), body),
      more,
    );
  },
};

const roughly = (confidence) => Math.min(5 * Math.round(20 * confidence), 95);
const toneOf = (status) =>
  vocabulary.outcomes[status].is_lead ? "lead" : BORNE_OUT.includes(status) ? "accepted" : "";

/** A row for a whole standard, or for the management of its topic, passes when any of its disclosures does. */
function findingTest() {
  const passing = Object.keys(vocabulary.disclosures).filter(disclosureTest());
  const parts = vocabulary.disclosures[state.gri] ? [] : passing;
  const ids = new Set([...passing, ...parts.map((id) => id.replace(/-\d+/, ""))]);
  const topics = new Set(parts.filter((id) => vocabulary.disclosures[id].is_topic).map((id) => id.split("-")[0]));
  if (!CODE_FILTERS.some(isSet)) return () => true;
  return ({ gri, gri_edition, topic }) => ids.has(`${gri}:${gri_edition}`) || topics.has(topic);
}

function statusOptions(all) {
  const option = (value, text, findings, more) => [value, text, { findings, count: findings.length, ...more }];
  const leads = all.filter((finding) => finding.lead).sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0));
  const byStatus = Object.entries(vocabulary.outcomes).map(([status, { name, meaning }]) =>
    option(
      status,
      name,
      all.filter((it) => it.status === status),
      { tone: toneOf(status), title: meaning },
    ),
  );
  return [
    option("", "All, leads first", [...leads, ...all.filter((finding) => !finding.lead)]),
    option("leads", "Leads to check, surest first", leads, { tone: "lead" }),
    ...byStatus,
  ].filter(([value, , { count }]) => count || !value || value === state.status);
}

function findingRow(finding, namesReport) {
  const { report, status, confidence, cited_pdf_pages: cited } = finding;
  const { name, meaning } = vocabulary.outcomes[status];
  const citedPages = cited && `PDF page${cited.length > 1 ? "s" : ""} ${pageRanges(cited)}`;
  return row(
    rowHeader(bold(finding.gri), ` ${finding.gri_title}`, namesReport && note(reportName(report))),
    cell(
      span(`tag ${toneOf(status)}`, name),
      note(meaning),
      confidence != null && note(`Roughly ${roughly(confidence)}% sure.`),
    ),
    element(
      "td",
      { "data-name": finding.index_says || cited ? "The index says: " : null },
      finding.index_says,
      cited && note(pdfLink(report, cited[0], citedPages) || citedPages),
      citedAsTag(finding),
    ),
    cell(finding.quote && findingEvidence(finding)),
  );
}

function findingEvidence(finding) {
  const { report, lines } = finding;
  const paragraph = paragraphOf(report, finding.paragraph);
  const source = paragraph?.table ? paragraph : { ...finding, text: finding.quote, kind: paragraph?.kind };
  const showWhole = () => openPanel({ open: "paragraph", in: report.id, code: paragraph.id });
  return div(
    "quote",
    quoteBlock(source, { lines, onlyLines: Boolean(lines?.length) }),
    note(joined(pageName(finding), finding.heading)),
    quoteTools(source, lines, paragraph && button({ class: "small", onclick: showWhole }, "Paragraph and labels")),
  );
}

function findingColumns(finding) {
  const { gri, gri_edition, gri_title, lead, confidence, index_says, quote, pdf_page, printed_page } = finding;
  const { name, meaning } = vocabulary.outcomes[finding.status];
  return {
    ...reportColumns(finding.report),
    ...{ gri, gri_edition, gri_title, finding: name, meaning, lead, confidence, index_says },
    ...{ cited_pdf_pages: finding.cited_pdf_pages?.join("; "), quote, pdf_page, printed_page },
  };
}
