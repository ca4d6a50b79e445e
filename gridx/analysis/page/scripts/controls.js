// Controls that several views share. Those that change the address have an id, by which they keep the focus.

function select(properties, options, selected) {
  return element(
    "select",
    properties,
    options.map(([value, text]) => new Option(text, value, false, value === selected)),
  );
}

function field(name, control) {
  control.setAttribute("aria-label", name);
  return element("label", { class: "field" }, name, control);
}

function choice(name, key, options) {
  const onchange = ({ target }) => go({ [key]: target.value });
  return field(name, select({ id: `choose-${key}`, name: key, onchange }, options, chosen(key, options)));
}

/** Buttons of which one is pressed. Options are [value, text, {count, tone, title}]. */
function chips(name, key, options) {
  const pressed = chosen(key, options);
  const chip = ([value, text, { count, tone = "", title } = {}]) => {
    const properties = { id: `${key}-${value}`, class: `chip ${tone}`, title, "aria-pressed": value === pressed };
    return button(
      { ...properties, onclick: () => go({ [key]: value }) },
      text,
      count != null && [" ", bold(number(count))],
    );
  };
  return element("div", { class: "chips", role: "group", "aria-label": name }, options.map(chip));
}

/** Draws the first `step` items into `list`, and returns a button that draws the next ones. */
function inSteps(list, items, step, drawItem) {
  let drawn = 0;
  const more = button({ class: "more", onclick: showMore });
  more.drawUpTo = (count) => {
    list.append(...items.slice(drawn, count).map(drawItem));
    drawn = Math.max(drawn, count);
    fill(more, span("unprinted", "Show more: "), `${number(items.length - drawn)} not shown`);
    more.hidden = drawn >= items.length;
  };
  function showMore() {
    const first = drawn;
    more.drawUpTo(drawn + step);
    list.children[first].querySelector("a, button")?.focus({ preventScroll: true });
  }
  more.drawUpTo(step);
  return more;
}
