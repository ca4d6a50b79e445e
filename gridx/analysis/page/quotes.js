// The panel that shows the passages behind a bar or a cell.

const QUOTES_PER_STEP = 25;
const ORIGINS = {
  candidate: "candidate: cited by the report",
  alternative: "alternative: found in the text",
  person: "added by a person",
};

function showQuotes(topic, views, whose) {
  const strength = (label) => (isVouchedFor(label) ? 1 : (label.confidence ?? label.score));
  const best = (hit) => Math.max(...hit.labels.filter((label) => label[topic.scheme] === topic.code).map(strength));
  const ranked = hitsOn(views, topic).map((hit) => [best(hit), hit]).sort(([a], [b]) => b - a);
  const hits = ranked.map(([, hit]) => hit);
  byId("quotes-title").textContent = topicName(topic);
  byId("quotes-note").textContent = joined(whose, counted(hits.length, "passage"), "strongest first");
  byId("quotes-actions").hidden = !hasClaims;
  chooser(byId("quotes-actions"), actionChoices(hits), listQuotes);
  if (hasClaims) byId("quotes-actions").append(note(claimsNote(hits)));
  byId("quotes").showModal();
  byId("quotes-list").scrollTop = 0;
}

function actionChoices(hits) {
  const counts = countActions(hits);
  const having = (action) => hits.filter(({ passage }) => passage.claims?.some((claim) => claim.action === action));
  return [
    { text: "All passages", count: hits.length, items: hits },
    ...ACTIONS.map((action) => ({ text: action, count: counts[action], tone: action, items: having(action) })),
  ];
}

function claimsNote(hits) {
  const unread = hits.filter(({ passage }) => !passage.claims).length;
  return vocabulary.caveats.claims + (unread ? ` They have not been extracted from ${counted(unread, "passage")}.` : "");
}

function listQuotes(hits) {
  const list = element("div", {});
  byId("quotes-list").replaceChildren(list, inSteps(list, hits, QUOTES_PER_STEP, quoteCard));
  if (!hits.length) list.append(note("No passages."));
}

function quoteCard({ passage, labels }) {
  const source = joined(pageName(passage.pdfPage, passage.printedPage), passage.heading);
  return element(
    "article",
    {},
    element("p", { class: "source" }, element("b", {}, passage.report.name), ` · ${source}`),
    quoteBlock(passage.text),
    element("ul", { class: "labels", "aria-label": "Labels" }, labels.map(labelItem)),
    passage.claims?.length && element("ul", { class: "claims", "aria-label": "Claims" }, passage.claims.map(claimItem)),
  );
}

/** Lines whose cells are parted by bars are drawn as the table that they came from. */
function quoteBlock(text) {
  const rows = text.split("\n").map((line) => line.split(" | "));
  const width = Math.max(...rows.map((cells) => cells.length));
  if (width === 1) return element("blockquote", {}, text);
  // A header often lacks the cell above the rows' names, so a short row's first cell takes up the slack.
  const cell = (cells) => (value, at) => element("td", { colspan: at ? 1 : width - cells.length + 1 }, value);
  const table = element("table", {}, rows.map((cells) => element("tr", {}, cells.map(cell(cells)))));
  return element("blockquote", {}, table);
}

function labelItem(label) {
  const { disclosure, target } = label;
  const strength = label.confidence === null
    ? `score ${label.score.toFixed(2)}, no confidence`
    : `confidence ${label.confidence.toFixed(2)}`;
  const linkKind = label.link === "official" || !target ? null : span("tag inferred", `${label.link} link`);
  return element(
    "li",
    {},
    element("div", {}, element("b", {}, `GRI ${disclosure.code}`), ` ${disclosure.title} (${disclosure.edition})`),
    target && element("div", {}, element("b", {}, `SDG ${target}`), ` ${vocabulary.sdgs[target]} `, linkKind),
    element(
      "div",
      { class: "facts" },
      span("tag", strength),
      span("tag", ORIGINS[label.origin]),
      citedAsTag(label.citedAs, label.citedAsLink),
      span(`tag ${label.verdict}`, label.verdict + (label.verdictBy ? ` by ${label.verdictBy}` : "")),
      label.reason && span("note", label.reason),
    ),
  );
}

function citedAsTag(code, link) {
  const isInferred = link === "inferred";
  return code && span(isInferred ? "tag inferred" : "tag", `cited as ${code}${isInferred ? ", inferred link" : ""}`);
}

function claimItem({ action, before, aspect, after }) {
  const sentence = element("span", {}, before, element("mark", {}, aspect), after);
  return element("li", {}, span(`tag ${action}`, action), sentence);
}
