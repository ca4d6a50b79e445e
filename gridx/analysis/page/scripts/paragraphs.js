// Lists of paragraphs, and the view that searches them.

const PARAGRAPHS_PER_STEP = 20;
const ORDERS = [
  ["page", "Report and page"],
  ["strongest", "Strongest label first"],
  ["weakest", "Least sure label first"],
];

const paragraphsView = {
  name: "Paragraphs",
  filters: ["phrase", ...Object.keys(FILTERS)],
  filterNote: "The SDG filter goes by the targets of labels.",
  needsText: true,
  draw(shown) {
    const [find, passes] = [phraseFinder(state.phrase), labelTest()];
    const isListed = (hit) => (find ? find(hit.paragraph.text).length : hit.labels.length);
    const hits = ordered(
      shown.flatMap((report) => hitsIn(report, passes).filter(isListed)),
      chosen("order", ORDERS),
    );
    const about = find
      ? "The whole phrase, as whole words, in any letter case. A * stands for the rest of a word, as in recycl*."
      : "A search also looks in the paragraphs that have no label.";
    const tools = hits.length && [choice("Order", "order", ORDERS), csvButton("paragraphs", () => paragraphRows(hits))];
    const title = element("span", { role: "status" }, hitsInWords(hits, find));
    return card({ id: "paragraphs", title, about, tools }, hits.length && paragraphList(hits, { find }));
  },
};

function hitsInWords(hits, find) {
  const where = hits.length ? ` in ${counted(distinct(hits.map((hit) => hit.paragraph.report)).length, "report")}` : "";
  if (!find) return counted(hits.length, "labelled paragraph") + where;
  const verb = hits.length === 1 ? "holds" : "hold";
  return `${counted(hits.length, "paragraph")}${where} ${verb} “${state.phrase.trim()}”`;
}

/** What discloses is stronger than anything that only discusses. */
function ordered(hits, order) {
  const rankOf = {
    strongest: (labels) => -Math.max(-1, ...labels.map((it) => strengthOf(it) + (it.role === "discloses"))),
    weakest: (labels) => Math.min(2, ...labels.map(strengthOf)),
  }[order];
  if (!rankOf) return hits;
  const ranked = hits.map((hit) => [rankOf(hit.labels), hit]);
  return ranked.sort(([a], [b]) => a - b).map(([, hit]) => hit);
}

function paragraphList(hits, options = {}) {
  const list = div("paragraphs");
  return [labelGlossary(), list, inSteps(list, hits, PARAGRAPHS_PER_STEP, (hit) => paragraphCard(hit, options))];
}

function paragraphCard({ paragraph, labels }, options) {
  const others = paragraph.labels.length - labels.length;
  const showAll = () => openPanel({ open: "paragraph", in: paragraph.report.id, code: paragraph.id });
  const lines = labels.flatMap((label) => label.lines ?? []);
  return element(
    "article",
    {},
    div(
      "quote",
      sourceLine(paragraph.report, paragraph, paragraph.heading),
      quoteBlock(paragraph, { lines: lines.length < paragraph.table?.rows.length ? lines : [], ...options }),
      quoteTools(paragraph, [], others && button({ class: "small", onclick: showAll }, counted(others, "other label"))),
    ),
    div(
      "readings",
      element(
        "ul",
        { class: "labels", "aria-label": "Labels" },
        labels.map((label) => labelItem(label, paragraph)),
      ),
      paragraph.goals && note("The paragraph's own goals: ", paragraph.goals.map(goalName).join("; ")),
      paragraph.claims?.length &&
        element("ul", { class: "claims", "aria-label": "Claims" }, paragraph.claims.map(claimItem)),
    ),
  );
}

const goalName = (goal) => `SDG ${goal} ${vocabulary.sdgs[goal]}`;

/** A row for each label, and one for a paragraph with none. */
function paragraphRows(hits) {
  return hits.flatMap(({ paragraph: { report, pdf_page, printed_page, heading, text, goals }, labels }) =>
    (labels.length ? labels : [{}]).map(
      ({ disclosure, target, link, role, confidence, origin, verdict, verdict_by }) => ({
        ...reportColumns(report),
        ...{ pdf_page, printed_page, heading, text, paragraph_goals: goals?.join("; ") },
        ...{
          gri: disclosure?.code,
          gri_edition: disclosure?.edition,
          gri_title: disclosure?.title,
          sdg_target: target,
        },
        ...{ link, role, confidence, origin, verdict, verdict_by },
      }),
    ),
  );
}

async function paragraphPanel() {
  const report = reportWithId(state.in);
  if (report) await unpack(report);
  const paragraph = report && paragraphOf(report, state.code);
  return (
    paragraph && {
      title: reportName(report),
      about: "One paragraph with all its labels, whatever the filters.",
      body: paragraphList([{ paragraph, labels: paragraph.labels }]),
    }
  );
}
