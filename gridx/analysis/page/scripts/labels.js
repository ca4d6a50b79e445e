// A paragraph's labels and claims, as they stand under its quote.

const LABEL_TERMS = [ROLES, { CONFIDENCE }, ORIGINS, VERDICTS, LINKS].flatMap(Object.values);
const labelGlossary = () => glossary("What the tags on a label mean", LABEL_TERMS);

function labelItem(label, paragraph) {
  const { disclosure, target } = label;
  const link = tag(LINKS[label.link], ["official", "derived"].includes(label.link) ? "plain" : "inferred");
  return element(
    "li",
    { class: label.verdict },
    div(
      "codes",
      element(
        "p",
        {},
        label.role && [tag(ROLES[label.role], label.role), " "],
        bold(`GRI ${disclosure.code}`),
        ` ${disclosure.title} (${disclosure.edition})`,
      ),
      target && element("p", {}, bold(`SDG ${target}`), ` ${vocabulary.sdgs[target]} `, link),
      div("tags", strengthTag(label), tag(ORIGINS[label.origin]), citedAsTag(label), verdictTag(label)),
      label.rationale && note(`The judge's reason: ${label.rationale}`),
      label.verdict_by === "person" && label.reason && note(`The reviewer's note: ${label.reason}`),
    ),
    labelDecision(label, paragraph),
  );
}

function strengthTag({ confidence, score, origin }) {
  if (origin === "person") return null;
  if (confidence == null) return tag([`${SCORE[0]} ${score.toFixed(2)}`, SCORE[1]]);
  return tag([`${CONFIDENCE[0]} ${Math.min(Math.floor(100 * confidence), 99)}%`, CONFIDENCE[1]]);
}

function verdictTag({ verdict, verdict_by, reason }) {
  const [name, meaning] = VERDICTS[verdict];
  const [who, model] = verdict_by?.split(/:(.*)/) ?? [];
  const by = { person: " by a person", judge: ` by the judge (${model})`, confidence: " on its confidence" }[who] ?? "";
  const why = reason && who !== "person" ? ` (${reason})` : "";
  return tag([name + by, meaning + why], who === "confidence" && verdict === "accepted" ? "" : verdict);
}

function citedAsTag({ cited_as, cited_as_link }) {
  if (!cited_as) return null;
  const meaning = "The report uses this other code, such as an older edition's or the whole standard's.";
  if (cited_as_link !== "inferred") return tag([`Cited as ${cited_as}`, meaning]);
  return tag([`Cited as ${cited_as}, match inferred`, `${meaning} The match is gridx's own, not GRI's.`], "inferred");
}

function labelDecision(label, paragraph) {
  const { report, pdf_page, text } = paragraph;
  const roles = [...(label.role ? [] : [["", NO_ROLE[0]]]), ...namesOf(ROLES)];
  return decisionForm({
    subject: [report.id, paragraph.id, label.id, label.target].join(" "),
    row: {
      about: disclosureName(label.disclosure),
      gri: label.id,
      sdg: label.target && `SDG ${label.target}`,
      pdf_page,
      text,
    },
    opens: { open: "paragraph", in: report.id, code: paragraph.id },
    inputs: field("Its role", select({ name: "role" }, roles, label.role)),
  });
}

function claimItem({ action, before, aspect, after }) {
  return element("li", {}, tag(ACTIONS[action], action), span("", before, element("mark", {}, aspect), after));
}
