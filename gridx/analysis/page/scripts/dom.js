// Building elements. Strings only ever become text nodes, so a report's words are never markup.

const SVG_TAGS = ["svg", "polyline"];
const byId = (id) => document.getElementById(id);
const present = (children) => children.flat(Infinity).filter(Boolean);
const fill = (node, ...children) => node.replaceChildren(...present(children));

/** `properties` holds attributes, handlers ("onclick") and style variables ("--size"). A null one is left out. */
function element(tag, properties, ...children) {
  const node = SVG_TAGS.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (value == null) continue;
    if (name.startsWith("on")) node[name] = value;
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  fill(node, children);
  return node;
}

const span = (className, ...children) => element("span", { class: className }, children);
const div = (className, ...children) => element("div", { class: className }, children);
const bold = (...children) => element("b", {}, children);
const note = (...children) => element("p", { class: "note" }, children);
const nothing = (text) => element("p", { class: "nothing" }, text);
const button = (properties, ...children) => element("button", { type: "button", ...properties }, children);
const row = (...cells) => element("tr", {}, cells);
const cell = (...children) => element("td", {}, children);
const rowHeader = (...children) => element("th", { scope: "row" }, children);
const columnHeader = (...children) => element("th", { scope: "col" }, children);

/** A table that scrolls sideways where it is too wide, and is scaled to fit on paper. */
function table(properties, headers, body, caption) {
  const head = headers && element("thead", {}, row(headers));
  return div("scroll", element("table", properties, caption && element("caption", {}, caption), head, body));
}

function card({ id, title, about, tools }, ...children) {
  const heading = element("h2", { id: `${id}-title` }, title);
  return element(
    "section",
    { id, class: "card", "aria-labelledby": heading.id },
    div("heading", div("titles", heading, about && note(about)), div("tools", tools)),
    children,
  );
}
