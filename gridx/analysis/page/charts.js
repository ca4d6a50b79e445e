// Bar charts of coverage, with each topic's claims beside its bar.

const BARS_PER_STEP = 17;

function drawChart(scheme, views) {
  const bars = topicsOf(scheme).map((topic) => ({ topic, share: shareOf(views, topic) })).filter((bar) => bar.share);
  bars.sort((a, b) => b.share - a.share);
  const list = element("ul", { class: hasClaims ? "bars with-claims" : "bars" });
  const more = inSteps(list, bars, BARS_PER_STEP, (bar) => element("li", {}, barButton(bar, bars[0].share, views)));
  byId(`${scheme}-chart`).replaceChildren(bars.length ? list : note("No labels pass the filters."), more);
}

function barButton({ topic, share }, longest, views) {
  const whose = views.length === 1 ? views[0].report.name : counted(views.length, "report");
  return button(
    { title: topicName(topic), onclick: () => showQuotes(topic, views, whose) },
    span("name", element("b", {}, topic.code), ` ${topic.title}`),
    span("track", element("span", { class: `bar ${topic.scheme}`, "--size": share / longest })),
    span("value", `${percent(share)}%`),
    hasClaims && actionCounts(hitsOn(views, topic)),
  );
}

function actionCounts(hits) {
  if (!hits.some(({ passage }) => passage.claims)) return span("value", "not extracted");
  const counts = countActions(hits);
  const text = ACTIONS.map((action) => `${counts[action]} ${action}`).join(", ");
  const count = (action) => span(counts[action] ? `tag ${action}` : "tag none", number(counts[action]));
  return element("span", { class: "actions", role: "img", "aria-label": text, title: text }, ACTIONS.map(count));
}

function drawClaimsKey() {
  const key = byId("claims-key");
  key.hidden = !hasClaims;
  key.append("Claims beside each bar: ", ...ACTIONS.map((it) => span(`tag ${it}`, it)), vocabulary.caveats.claims);
}
