// The view lives in the address, so that reloading, going back and a copied link all show the same.

const NO_PANEL = { open: null, in: null, code: null, period: null, only: null };
let state = readAddress();

function readAddress() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return { ...Object.fromEntries(parameters), company: parameters.getAll("company") };
}

/** The address after some changes. An empty value takes a key out. */
function addressWith(changes) {
  const entries = Object.entries({ ...state, ...changes }).sort(([a], [b]) => byName(a, b));
  return `#${new URLSearchParams(entries.flatMap(([key, values]) => present([values]).map((it) => [key, it])))}`;
}

function go(changes, { replace = false } = {}) {
  const address = addressWith(changes);
  if (address !== addressWith({})) history[replace ? "replaceState" : "pushState"](null, "", address);
  follow();
}

function follow() {
  state = readAddress();
  draw();
}

const openPanel = (which) => go({ ...NO_PANEL, ...which });

/** The option that the address names, or else the first. Options are [value, text]. */
const chosen = (key, options) => (options.find(([value]) => value === state[key]) ?? options[0])[0];
