// Numbers, pages and codes in words.

const formatter = (options) => new Intl.NumberFormat("en", options).format;
const number = formatter({ maximumFractionDigits: 0 });
const hundredths = formatter({ maximumFractionDigits: 2 });
const significant = formatter({ maximumSignificantDigits: 2 });
const brief = formatter({ notation: "compact", maximumSignificantDigits: 3 });
const signed = formatter({ signDisplay: "exceptZero", minimumFractionDigits: 1, maximumFractionDigits: 1 });
const byName = new Intl.Collator("en", { numeric: true }).compare;

const amount = (value) => (Math.abs(value) >= 1000 ? number : Math.abs(value) >= 0.1 ? hundredths : significant)(value);
const withUnit = (value, unit) => amount(value) + (unit === "%" ? "%" : ` ${unit}`);
const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;
const percent = (share) => (share > 0 && share < 0.0005 ? "<0.1" : (100 * share).toFixed(1));
const joined = (...parts) => parts.filter(Boolean).join(" · ");
const listed = (names) => new Intl.ListFormat("en-GB").format(names);

const topicName = (topic) => `${topic.scheme.toUpperCase()} ${topic.code} ${topic.title}`;
const disclosureName = (disclosure) => `GRI ${disclosure.code} ${disclosure.title}`;
const reportName = (report) => (report.is_named ? [report.company, report.year].join(" ").trim() : report.name);

function pageName({ pdf_page, printed_page }) {
  return joined(printed_page != null && `p. ${printed_page}`, pdf_page && `PDF page ${pdf_page}`);
}

/** Sorted pages, such as "3, 7–9". */
function pageRanges(pages) {
  const starts = pages.filter((page) => !pages.includes(page - 1));
  const ends = pages.filter((page) => !pages.includes(page + 1));
  return starts.map((start, at) => (start === ends[at] ? start : `${start}–${ends[at]}`)).join(", ");
}

function citation(report, { pdf_page, printed_page }) {
  const page = printed_page == null ? `PDF page ${pdf_page}` : `p. ${printed_page} (PDF page ${pdf_page})`;
  return [report.is_named && reportName(report), report.file, pdf_page && page].filter(Boolean).join(", ");
}
