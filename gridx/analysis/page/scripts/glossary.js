// gridx's terms in an analyst's words. Each entry is [what the page calls it, what it means].

const ROLES = {
  discloses: [
    "Discloses",
    "The paragraph gives what the disclosure asks for: the figure, the list or the description.",
  ],
  discusses: ["Discusses", "It is on the subject, such as a target or a policy, but does not give what is asked for."],
};
const NO_ROLE = ["Role not told", "The method that labelled this report does not tell disclosing from discussing."];
const ORIGINS = {
  candidate: [
    "Cited by the report",
    "The report's content index, or a code beside the text, names this disclosure here.",
  ],
  alternative: ["Found in the text", "gridx found it from the words alone. The report does not cite it on this page."],
  person: ["Added by a person", "A reviewer added the label."],
};
const LINKS = {
  official: ["Linked by GRI", "GRI's own mapping joins this disclosure to this SDG target."],
  derived: ["Link carried over", "GRI joined the target to this disclosure's 2016 predecessor."],
  inferred: ["Link inferred, not GRI's", "GRI has published no such link. It is gridx's own: do not cite it as GRI's."],
  "standard-level": ["Loose link", "GRI joins the standard to the goal, but not this disclosure to this target."],
  none: ["No link", "GRI does not join this disclosure to this SDG."],
};
const VERDICTS = {
  accepted: ["Accepted", "A person, a second model (the judge) or the confidence alone says that the label holds."],
  unchecked: ["Unchecked", "Neither a person nor the judge has given a verdict."],
  rejected: ["Rejected", "The label was found not to hold. It is hidden unless the Verdict filter asks for it."],
};
const CONFIDENCE = ["Confidence", "The estimated chance that the label is right: of labels at 80%, about 8 in 10 are."];
const SCORE = ["Similarity", "How near the words are to the disclosure's. It ranks labels, and is not a chance."];
const ACTIONS = {
  implemented: ["Implemented", "The sentence says that it has been done."],
  planning: ["Planning", "The sentence says that it is intended."],
  indeterminate: ["Indeterminate", "The sentence is too vague to tell."],
};
const REASONS = {
  "not found": "gridx found no such figure. The report may still give it, for instance in a chart.",
  "only in parts": "The report gives parts, such as sites or sources, but no total for the whole organisation.",
  conflicting: "The report prints different values, and nothing tells which one holds.",
  unsure: "The nearest number does not fit well enough to be given.",
  "on an unreadable page": "The content index cites a page whose text could not be read.",
  rejected: "A reviewer rejected the figure that gridx read.",
};
const CAUTIONS = {
  "no text read": "an empty cell says nothing about the company",
  "not in English": "labels, figures and findings are less reliable",
};
const SDG_BASES = {
  sdg: ["Targets of labels", "A paragraph counts under a goal when one of its GRI labels is linked to a target of it."],
  goals: [
    "Paragraphs' own goals",
    "A paragraph counts under the goals that its words address, with a GRI label or not.",
  ],
};

const tag = ([name, meaning], tone = "") => element("span", { class: `tag ${tone}`, title: meaning }, name);
const namesOf = (terms) => Object.entries(terms).map(([value, [name]]) => [value, name]);

function glossary(summary, terms) {
  const entries = terms.map(([name, meaning]) => [element("dt", {}, name), element("dd", {}, meaning)]);
  return element("details", { class: "glossary" }, element("summary", {}, summary), element("dl", {}, entries));
}
