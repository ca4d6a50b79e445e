// A reader's decisions. The browser keeps each under its own key, so that two open pages never overwrite each other.

const DECISION_PREFIX = "gridx decision ";
const unkept = new Map();

/** Where the browser keeps nothing, or is full, the value lasts only while the page is open. */
function keep(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    unkept.delete(key);
  } catch {
    unkept.set(key, value);
  }
}

function kept(key) {
  try {
    return unkept.has(key) ? unkept.get(key) : JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function keptKeys() {
  try {
    return distinct([...Object.keys(localStorage), ...unkept.keys()]);
  } catch {
    return [...unkept.keys()];
  }
}

/** A decision is {subject, row, opens, savedFrom}. Once saved, it shows only on the page that it was saved from. */
function decisionOn(subject) {
  const decision = kept(DECISION_PREFIX + subject);
  return [undefined, settings.made].includes(decision?.savedFrom) ? decision : null;
}

function decisions() {
  const subjects = keptKeys().filter((key) => key.startsWith(DECISION_PREFIX));
  const all = subjects.map((key) => decisionOn(key.slice(DECISION_PREFIX.length)));
  const own = all.filter((decision) => decision && reportWithId(decision.opens.in));
  return own.sort((a, b) => byName(a.row.reviewed_at, b.row.reviewed_at));
}

const unsavedDecisions = () => decisions().filter((decision) => !decision.savedFrom);

function decide(subject, decision) {
  keep(DECISION_PREFIX + subject, decision && { ...decision, subject });
  showDecisions();
}

function showDecisions() {
  for (const node of document.querySelectorAll("[data-subject]")) showDecision(node);
  const count = unsavedDecisions().length;
  byId("unsaved").textContent = count ? `${number(count)} unsaved` : "";
}

function showDecision(node) {
  const decision = decisionOn(node.dataset.subject);
  node.dataset.decision = decision?.row.verdict ?? "";
  node.onDecision?.(decision);
  return node;
}

/**
 * Accept and Reject for one label or figure. `row` is its row in the sheet, and `inputs` are the fields that an
 * acceptance may change, each named after its column. Pressing a pressed button takes the decision back.
 */
function decisionForm({ subject, row, opens, inputs, acceptText = "Accept", canReject = true }) {
  let verdict;
  const remark = element("input", { type: "text", name: "note", autocomplete: "off" });
  const status = element("span", { class: "note", role: "status" });
  const verdictButton = (value, text) => button({ class: `small ${value}`, value, onclick: () => press(value) }, text);
  const buttons = present([verdictButton("accept", acceptText), canReject && verdictButton("reject", "Reject")]);
  const onAccepting = div("fields", inputs);
  const details = div("fields", onAccepting, field("Note", remark));
  const properties = { class: "decide", "data-subject": subject, oninput: record, onsubmit: () => false };
  const form = element("form", properties, div("tools", buttons, status), details);

  function press(value) {
    verdict = verdict === value ? null : value;
    record();
    if (verdict === "accept") form.querySelector("input:invalid")?.focus();
  }

  function record() {
    const meant = verdict;
    const isComplete = meant === "reject" || (meant && form.checkValidity());
    const typed = meant === "accept" ? Object.fromEntries(new FormData(form)) : { note: remark.value };
    const decided = { verdict: meant, ...row, ...typed, reviewed_at: new Date().toISOString() };
    decide(subject, isComplete ? { row: decided, opens } : null);
    if (meant && !isComplete) show(meant, "Not kept until the fields below are right.");
  }

  function show(pressed, text) {
    verdict = pressed;
    for (const it of buttons) it.setAttribute("aria-pressed", it.value === verdict);
    details.hidden = !verdict;
    onAccepting.hidden = verdict !== "accept";
    status.textContent = text;
  }

  form.onDecision = (decision) => {
    for (const input of form.querySelectorAll("[name]")) {
      if (decision && input.name in decision.row && input !== document.activeElement) {
        input.value = decision.row[input.name] ?? "";
      }
    }
    show(decision?.row.verdict, decision ? (decision.savedFrom ? "Saved." : "Not saved yet: see Review.") : "");
  };
  return showDecision(form);
}
