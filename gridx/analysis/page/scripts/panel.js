// The panel of evidence that opens over a view. Each kind gives {title, about, body}, or nothing for a stale link.

const PANELS = new Map([
  ["figure", figurePanel],
  ["paragraph", paragraphPanel],
  ...["gri", ...Object.keys(SDG_BASES)].map((scheme) => [scheme, topicPanel]),
]);
const NOT_HERE = { title: "Not on this page", body: nothing("The link names something that this page does not hold.") };
const panel = byId("panel");

async function panelContent() {
  return PANELS.has(state.open) ? ((await PANELS.get(state.open)()) ?? NOT_HERE) : null;
}

function drawPanel(content) {
  if (!content) return panel.close();
  fill(byId("panel-title"), content.title);
  fill(byId("panel-note"), content.about);
  fill(byId("panel-body"), content.body);
  if (!panel.open) panel.showModal();
  byId("panel-body").scrollTop = 0;
}

function listenToPanel() {
  const close = () => go(NO_PANEL);
  byId("close-panel").onclick = close;
  panel.onclose = () => state.open && !panel.open && close();
  // A selection that is dragged out of the panel also ends in a click on the backdrop.
  let isPressedOutside = false;
  const isOutside = ({ target, clientX }) => target === panel && clientX < panel.getBoundingClientRect().left;
  panel.onpointerdown = (event) => (isPressedOutside = isOutside(event));
  panel.onclick = (event) => {
    if (isPressedOutside && isOutside(event)) close();
  };
}
