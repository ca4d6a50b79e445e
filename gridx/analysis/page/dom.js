// Building elements. Strings only ever become text nodes, so a report's words are never markup.

const byId = (id) => document.getElementById(id);
const number = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => (share > 0 && share < 0.0005 ? "<0.1" : (100 * share).toFixed(1));
const joined = (...parts) => parts.filter(Boolean).join(" · ");

/** `properties` holds attributes, handlers ("onclick") and style variables ("--size"). */
function element(tag, properties, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

const span = (className, ...children) => element("span", { class: className }, ...children);
const note = (...children) => element("p", { class: "note" }, ...children);
const button = (properties, ...children) => element("button", { type: "button", ...properties }, ...children);

/** Options are [value, text]. The choice stays if it is still on offer. */
function setOptions(select, options) {
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value, false, String(value) === chosen)));
}

/** Draws the first `step` items into `list`, and returns a button that draws the next ones. */
function inSteps(list, items, step, draw) {
  let drawn = 0;
  const more = button({ class: "more", onclick: drawNext });
  function drawNext() {
    list.append(...items.slice(drawn, drawn + step).map(draw));
    drawn += step;
    more.textContent = `Show more (${number(items.length - drawn)} left)`;
    more.hidden = drawn >= items.length;
  }
  drawNext();
  return more;
}

/** Buttons of which one is pressed, at first the first. Choices are {text, count, tone, title, items}. */
function chooser(container, choices, show) {
  const buttons = choices.map(({ text, count, tone = "", title = "", items }) =>
    button(
      { class: `chip ${tone}`, title, onclick: (event) => choose(event.currentTarget, items) },
      `${text} `,
      element("b", {}, number(count)),
    ),
  );
  function choose(chosen, items) {
    for (const it of buttons) it.setAttribute("aria-pressed", it === chosen);
    show(items);
  }
  container.replaceChildren(...buttons);
  choose(buttons[0], choices[0].items);
}

function pageName(pdfPage, printedPage) {
  return joined(printedPage != null && `p. ${printedPage}`, `PDF page ${pdfPage}`);
}
