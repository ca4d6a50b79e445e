// The reader's decisions, and saving them as the sheet that `gridx review import` takes.

const REVIEWER = "gridx reviewer";
const SHEET_NAME = "decisions";
const EXCERPT_LENGTH = 160;

const reviewView = {
  name: "Review",
  filters: [],
  showsDecisions: true,
  draw() {
    const all = decisions();
    const about = "Accept or reject any label or figure beside its quote, and it is listed here. No filter applies.";
    const heading = { id: "review", title: "Your decisions", about };
    if (!all.length) return card(heading, nothing("You have made no decision yet."));
    const reviewer = element("input", { type: "text", id: "reviewer", value: kept(REVIEWER) });
    reviewer.oninput = () => keep(REVIEWER, reviewer.value.trim());
    const saved = all.filter((decision) => decision.savedFrom);
    const tools = [
      field("Your name", reviewer),
      button(
        { id: "save-decisions", class: "primary", onclick: saveDecisions },
        `Save ${counted(all.length, "decision")}`,
      ),
      saved.length && button({ id: "clear-saved", onclick: () => forget(saved) }, "Clear the saved ones"),
    ];
    const headers = ["About", "Decision", "Report", "Quote"].map((text) => columnHeader(text));
    return card(
      { ...heading, tools },
      element(
        "p",
        {},
        "Save them, then run ",
        element("code", {}, `gridx review import ${SHEET_NAME}.csv`),
        " and write the page again: its numbers and charts change only then. ",
        unkept.size
          ? bold("This browser is not keeping them, so save before you close or reload the page.")
          : "Until then they stay in this browser, and do not travel with the page.",
      ),
      element(
        "table",
        { class: "list" },
        element("thead", {}, row(headers)),
        element("tbody", {}, all.map(decisionRow)),
      ),
    );
  },
};

function decisionRow(decision) {
  const { verdict, about, sdg, year, value, unit, role, text = "", pdf_page, note: remark } = sheetRow(decision);
  const outcome = verdict === "accept" ? "accepted" : "rejected";
  return row(
    rowHeader(element("a", { href: addressWith(decision.opens) }, joined(about, sdg, year))),
    cell(
      span(`tag ${outcome}`, VERDICTS[outcome][0]),
      note(joined(value != null && withUnit(value, unit), role, remark, decision.savedFrom ? "saved" : "not saved")),
    ),
    cell(reportName(reportWithId(decision.opens.in)), note(pageName({ pdf_page }))),
    cell(
      element("p", {}, text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text),
      div("tools", button({ class: "small", onclick: () => forget([decision]) }, "Take back")),
    ),
  );
}

/** A quote stays only with the page that it is from. */
function sheetRow({ row: { quoted_page, ...decided }, opens }) {
  const report = reportWithId(opens.in);
  const isMoved = decided.indicator && Number(decided.pdf_page) !== quoted_page;
  return {
    ...decided,
    value: decided.value ? Number(decided.value) : null,
    text: isMoved ? "" : decided.text,
    reviewer: kept(REVIEWER),
    report_name: report.name,
    report: report.report_id,
  };
}

function saveDecisions() {
  const all = decisions();
  saveCsv(SHEET_NAME, all.map(sheetRow));
  for (const decision of all) keep(DECISION_PREFIX + decision.subject, { ...decision, savedFrom: settings.made });
  redraw();
}

function forget(chosenDecisions) {
  for (const { subject } of chosenDecisions) keep(DECISION_PREFIX + subject, null);
  redraw();
}
