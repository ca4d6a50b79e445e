// How much of the reports is on each GRI standard and each SDG. A scheme is "gri", or one of SDG_BASES.

const BARS_PER_STEP = 17;
const PARTS = { ...ROLES, untold: NO_ROLE };
const COUNTED_UNDER = { gri: (label) => label.disclosure.standards, sdg: (label) => [label.sdg] };

const EDITIONS_NOTE = "A standard also counts what it replaced and what replaces it, so a paragraph can be under both.";

const coverageView = {
  name: "Coverage",
  filters: Object.keys(FILTERS),
  filterNote: "The SDG filter goes by the targets of labels.",
  needsText: true,
  draw(shown) {
    const covers = coversOf(shown);
    const hasClaims = shown.some((report) => report.paragraphs.some((paragraph) => paragraph.claims));
    const gri = {
      id: "gri-chart",
      title: "Coverage by GRI standard",
      about: "Share of a report's words in paragraphs with the label. A paragraph can have several labels, or none.",
    };
    const sdg = {
      id: "sdg-chart",
      title: "Coverage by SDG",
      about: SDG_BASES[sdgScheme()][1],
      tools: choice("SDGs counted", "basis", namesOf(SDG_BASES)),
    };
    return [
      div("pair", coverageChart(gri, "gri", covers, hasClaims), coverageChart(sdg, sdgScheme(), covers, hasClaims)),
      heatmap(covers),
    ];
  },
};

const sdgScheme = () => chosen("basis", namesOf(SDG_BASES));
const topicsIn = (scheme) => topicsOf(scheme === "gri" ? "gri" : "sdg");
const topicsNamed = (covers, scheme) =>
  topicsIn(scheme).filter(({ code }) => covers.some((it) => it[scheme === "gri" ? "standards" : scheme].has(code)));
const basisColumn = (scheme) => (scheme === "gri" ? {} : { sdgs_counted: SDG_BASES[scheme][0] });

/** For each report and scheme, what stands under each code: the paragraphs, and their share of the words by role. */
function coversOf(shown) {
  const passes = labelTest();
  return shown.map((report) => {
    const cover = { report, standards: new Set(), gri: new Map(), sdg: new Map(), goals: new Map() };
    for (const hit of hitsIn(report, passes)) {
      for (const label of hit.labels) cover.standards.add(label.disclosure.topic);
      for (const [scheme, codesOf] of Object.entries(COUNTED_UNDER)) {
        for (const code of distinct(hit.labels.flatMap(codesOf))) {
          const labels = hit.labels.filter((label) => codesOf(label).includes(code));
          file(cover[scheme], code, { ...hit, labels }, roleOf(labels));
        }
      }
      for (const goal of hit.paragraph.goals ?? []) file(cover.goals, String(goal), hit, "untold");
    }
    return cover;
  });
}

const roleOf = (labels) => Object.keys(ROLES).find((role) => labels.some((label) => label.role === role)) ?? "untold";

function file(byCode, code, hit, part) {
  if (!byCode.has(code)) byCode.set(code, { hits: [], discloses: 0, discusses: 0, untold: 0 });
  const filed = byCode.get(code);
  filed.hits.push(hit);
  filed[part] += hit.paragraph.words / hit.paragraph.report.words;
}

const hitsOn = (covers, scheme, code) => covers.flatMap((cover) => cover[scheme].get(code)?.hits ?? []);

/** The mean of the reports' shares, so that a long report counts no more than a short one. */
function sharesOf(covers, scheme, code) {
  const mean = (part) => sum(covers, (cover) => cover[scheme].get(code)?.[part] ?? 0) / covers.length;
  const [discloses, discusses, untold] = Object.keys(PARTS).map(mean);
  return { discloses, discusses, untold, share: discloses + discusses + untold };
}

function sharesInWords({ share, discloses, discusses }) {
  const roles = discloses || discusses ? ` (discloses ${percent(discloses)}%, discusses ${percent(discusses)}%)` : "";
  return `${percent(share)}% of words${roles}`;
}

function shareColumns(topic, scheme, { share, discloses, discusses }) {
  const shares = Object.entries(scheme === "goals" ? { share } : { share, discloses, discusses });
  const rounded = shares.map(([name, value]) => [`${name}_percent`, Number((100 * value).toFixed(2))]);
  return { topic: topicName(topic), ...Object.fromEntries(rounded), ...basisColumn(scheme) };
}

function coverageChart(heading, scheme, covers, hasClaims) {
  const bars = topicsNamed(covers, scheme).map((topic) => ({ topic, ...sharesOf(covers, scheme, topic.code) }));
  bars.sort((a, b) => b.share - a.share);
  if (!bars.length) return card(heading, nothing("No paragraph passes the filters."));
  const parts = Object.keys(PARTS).filter((part) => bars.some((bar) => bar[part]));
  const drawBar = (bar) => {
    const label = `${topicName(bar.topic)}: ${sharesInWords(bar)}`;
    return button(
      { title: label, onclick: () => openPanel({ open: scheme, code: bar.topic.code }) },
      span("name", bold(bar.topic.code), ` ${bar.topic.title}`),
      span(
        "track",
        parts.map((it) => bar[it] && element("span", { class: `bar ${it}`, "--size": bar[it] / bars[0].share })),
      ),
      span("amount", `${percent(bar.share)}%`),
      hasClaims && actionCounts(hitsOn(covers, scheme, bar.topic.code)),
    );
  };
  const list = element("ul", { class: hasClaims ? "bars with-claims" : "bars" });
  const more = inSteps(list, bars, BARS_PER_STEP, (bar) => element("li", {}, drawBar(bar)));
  const key = (part) =>
    element("li", {}, span(`swatch bar ${part}`), span("", bold(PARTS[part][0]), ` ${PARTS[part][1]}`));
  const saver = csvButton(`coverage-${scheme}`, () => bars.map((bar) => shareColumns(bar.topic, scheme, bar)));
  const hasEditions = bars.some((bar) => /^10[123]/.test(bar.topic.code));
  const legend = element(
    "ul",
    { class: "legend stacked" },
    scheme !== "goals" && parts.map(key),
    hasEditions && element("li", {}, EDITIONS_NOTE),
    hasClaims && claimsKey(),
  );
  return card({ ...heading, tools: [heading.tools, saver] }, list, more, legend);
}

function claimsKey() {
  const tags = Object.entries(ACTIONS).map(([action, term]) => [tag(term, action), " "]);
  return element("li", {}, span("", bold("Claims "), tags, vocabulary.caveats.claims));
}

const claimsOf = (hits, action) =>
  hits.flatMap((hit) => hit.paragraph.claims ?? []).filter((it) => it.action === action);

function actionCounts(hits) {
  if (!hits.some((hit) => hit.paragraph.claims)) return span("note", "not extracted");
  const counts = Object.keys(ACTIONS).map((action) => [action, claimsOf(hits, action).length]);
  const text = counts.map(([action, count]) => `${count} ${action}`).join(", ");
  const tags = counts.map(([action, count]) =>
    span(`tag ${count ? action : "plain"}`, number(count), span("word", ` ${action}`)),
  );
  return element("span", { class: "actions", role: "img", "aria-label": text, title: text }, tags);
}

/** The paragraphs behind a bar, or behind a cell of the heatmap's row `state.in`. */
async function topicPanel() {
  const { open: scheme, code } = state;
  const topic = topicsIn(scheme).find((it) => it.code === code);
  if (!topic) return null;
  const shown = passingReports().filter((report) => !state.in || groupOf(report) === state.in);
  await Promise.all(shown.map(unpack));
  const all = ordered(hitsOn(coversOf(shown), scheme, code), "strongest");
  const options = subsetsOf(all);
  const only = chosen("only", options);
  const { hits } = options.find(([value]) => value === only)[2];
  const unread = all.filter((hit) => !hit.paragraph.claims).length;
  const whose = state.in ?? (shown.length === 1 ? reportName(shown[0]) : counted(shown.length, "report"));
  return {
    title: topicName(topic),
    about: joined(whose, counted(all.length, "paragraph"), "strongest first", SDG_BASES[scheme]?.[1]),
    body: [
      div(
        "heading",
        chips("Which paragraphs", "only", options),
        hits.length && csvButton("paragraphs", () => paragraphRows(hits)),
      ),
      unread < all.length &&
        note(vocabulary.caveats.claims, unread && ` They were not extracted from ${counted(unread, "paragraph")}.`),
      paragraphList(hits),
    ],
  };
}

function subsetsOf(all) {
  const subset = (value, [name, title], test) => {
    const hits = all.filter(test);
    return [value, name, { hits, count: hits.length, tone: value, title }];
  };
  const narrower = [
    ...Object.entries(ROLES).map(([role, term]) => subset(role, term, (hit) => roleOf(hit.labels) === role)),
    ...Object.entries(ACTIONS).map(([action, term]) => subset(action, term, (hit) => claimsOf([hit], action).length)),
  ];
  return [subset("", ["All paragraphs"], () => true), ...narrower.filter(([, , { count }]) => count)];
}
