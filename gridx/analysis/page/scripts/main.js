// Draws what the address names.

const TYPING_PAUSE_MS = 250;
const MOST_NAMED = 4;
const VIEWS = {
  figures: figuresView,
  coverage: coverageView,
  audit: auditView,
  paragraphs: paragraphsView,
  review: reviewView,
};
const TABS = Object.entries(VIEWS).map(([key, view]) => [key, view.name]);
const main = document.querySelector("main");
let drawnAddress, typing;

async function draw() {
  const drawing = state;
  const view = VIEWS[chosen("view", TABS)];
  const shown = view.filters.length ? passingReports() : reports;
  main.ariaBusy = true;
  drawTabs();
  drawFilters(view);
  if (view.needsText) await Promise.all(shown.map(unpack));
  if (state !== drawing) return;
  const content = await panelContent();
  if (state !== drawing) return;

  const focused = document.activeElement.id;
  // Under a panel that opens or closes, the view stays as it is, with its scrolling and its focus.
  if (addressWith(NO_PANEL) !== drawnAddress || (view.showsDecisions && !content)) {
    fill(
      byId("view"),
      shown.length
        ? [view.filters.length && cautions(shown), view.draw(shown)]
        : nothing("No report passes the filters."),
    );
    drawnAddress = addressWith(NO_PANEL);
  }
  drawPanel(content);
  showDecisions();
  if (document.activeElement === document.body) byId(focused || "view")?.focus({ preventScroll: true });
  main.ariaBusy = false;
}

function cautions(shown) {
  const notes = Object.entries(CAUTIONS).map(([caution, meaning]) => {
    const own = shown.filter((report) => cautionOn(report) === caution);
    const whose = own.length > MOST_NAMED ? counted(own.length, "report") : listed(own.map(reportName));
    return own.length && `${whose}: ${caution}, so ${meaning}. `;
  });
  return notes.some(Boolean) && element("p", { class: "note caution" }, notes);
}

function redraw() {
  drawnAddress = null;
  draw();
}

function drawTabs() {
  for (const [key] of TABS) {
    byId(`tab-${key}`).href = addressWith({ ...NO_PANEL, view: key });
    byId(`tab-${key}`).ariaCurrent = key === chosen("view", TABS) ? "page" : null;
  }
  if (!typing) byId("phrase").value = state.phrase ?? "";
}

function buildMasthead() {
  const tab = ([key, name]) =>
    element("a", { id: `tab-${key}` }, name, key === "review" && element("span", { id: "unsaved" }));
  fill(byId("tabs"), TABS.map(tab));
  const years = distinct(present(reports.map((report) => report.year))).sort();
  byId("about").textContent = joined(
    reports.length > 1
      ? counted(FILTERS.company.options.length, "company", "companies")
      : reports[0].is_named && reports[0].name,
    reports.length > 1 && distinct([years[0], years.at(-1)]).join("–"),
    `written ${settings.made.slice(0, 10)}`,
    settings.is_narrowed && "holds only the paragraphs whose labels were asked for, and the evidence",
  );
  const inferred = reports.filter((report) => report.inferred).length;
  fill(byId("inferred"), inferred && `The company or year of ${counted(inferred, "report")} was read from the PDF.`);
}

function listenToSearch() {
  function search() {
    clearTimeout(typing);
    typing = null;
    // Going back skips the phrases that were typed on the way.
    const replace = state.view === "paragraphs" && isSet("phrase");
    go({ view: "paragraphs", phrase: byId("phrase").value }, { replace });
  }
  byId("phrase").oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(search, TYPING_PAUSE_MS);
  };
  byId("search").onsubmit = (event) => {
    event.preventDefault();
    search();
  };
}

function listenToPdfFolder() {
  byId("pdf-folder").value = kept(PDF_FOLDER) ?? "";
  byId("pdf-folder").onchange = ({ target }) => {
    keep(PDF_FOLDER, target.value.trim());
    redraw();
  };
}

buildMasthead();
buildFilters();
listenToSearch();
listenToPdfFolder();
listenToPanel();
listenToPrint();
addEventListener("popstate", follow);
addEventListener("storage", showDecisions);
addEventListener("beforeunload", (event) => {
  if (unkept.size && unsavedDecisions().length) event.preventDefault();
});
draw();
