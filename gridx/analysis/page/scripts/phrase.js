// Finding a phrase as whole words, whatever its letter case, accents, line breaks and kinds of dash or apostrophe.

const ALIKE = [" \n\u00a0\u202f-‐‑–—", "'’‘ʼ", '"“”„', ...accentedForms()];
// Chinese, Japanese and Thai put no space between words.
const WORD_CHARACTER = String.raw`[[\p{L}\p{N}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]]`;
const isWordCharacter = (character) => new RegExp(WORD_CHARACTER, "v").test(character);
const escaped = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;

/** For each letter and digit, a string of its forms: "eèéê…", "2₂". */
function accentedForms() {
  const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => String.fromCharCode(first + at));
  const base = (character) => character.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const groups = Map.groupBy([...range(0xc0, 0x17e), ...range(0x2080, 0x2089), "²", "³"], base);
  return [...groups].filter(([letter]) => letter.length === 1).map(([letter, forms]) => letter + forms.join(""));
}

/** A function from a text to the [start, end] of each place that holds the phrase. A * stands for a word's rest. */
function phraseFinder(typed = "") {
  const phrase = typed
    .normalize()
    .toLowerCase()
    .replace(/^["“\s]+|["”\s]+$/g, "")
    .replace(/\s+/g, " ");
  if (!/[^*\s]/.test(phrase)) return null;
  const characters = [...phrase.replace(/^\*+/, "").replace(/\*+/g, "*")];
  const end = isWordCharacter(characters.at(-1)) ? `(?!${WORD_CHARACTER})` : "";
  const pattern = new RegExp(characters.map(patternOf).join("") + end, "giv");
  // The start is tested afterwards, since a pattern that begins by looking behind is several times slower.
  const insideWord = new RegExp(`(?<=${WORD_CHARACTER})${WORD_CHARACTER}|(?<=\\d[.,])\\d{3}`, "yv");
  const startsWord = (text, at) => {
    insideWord.lastIndex = at;
    return phrase.startsWith("*") || !insideWord.test(text);
  };
  return (text) => {
    if (text.search(pattern) < 0) return [];
    const found = [...text.matchAll(pattern)].filter(({ index }) => startsWord(text, index));
    return found.map((match) => [match.index, match.index + match[0].length]);
  };
}

function patternOf(character) {
  if (character === "*") return `${WORD_CHARACTER}*`;
  const forms = ALIKE.find((group) => group.includes(character)) ?? character;
  return `[${[...forms].map(escaped).join("")}]${forms.includes(" ") ? "+" : ""}`;
}

/** The text as nodes, with what `find` finds in it marked. */
function marked(text, find) {
  const nodes = [];
  let done = 0;
  for (const [start, end] of find?.(text) ?? []) {
    nodes.push(text.slice(done, start), element("mark", {}, text.slice(start, end)));
    done = end;
  }
  return [...nodes, text.slice(done)];
}
