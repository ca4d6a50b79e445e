// Paper cannot scroll or show more, so lists are drawn out and wide tables are measured for print.css to scale.

// A browser stalls on much more. The list then ends by saying how many are not shown.
const MOST_PRINTED = 1000;

function preparePrint() {
  const printed = panel.open ? panel : byId("view");
  for (const more of printed.querySelectorAll(".more")) more.drawUpTo(MOST_PRINTED);
  const tables = [...printed.querySelectorAll(".scroll > table")];
  printed.classList.add("measured");
  const widths = tables.map((it) => it.offsetWidth);
  printed.classList.remove("measured");
  tables.forEach((it, at) => it.style.setProperty("--least-width", widths[at]));
}

function listenToPrint() {
  addEventListener("beforeprint", preparePrint);
}
