"""Whether a line gives a figure, states an aim, or says that something is not disclosed."""

import re

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|dicembre|décembre|diciembre)\b"
)
_NUMBERED = (
    r"scopes?|tiers?|categor(?:y|ies)|GRI|ISO(?:/IEC)?|OHSAS|SA|SDGs?|goals?|levels?|phases?|principles?|covid"
    r"|pages?|pp?\.|sections?|chapters?|tables?|figures?|fig\.|notes?|articles?|art\.|rules?|annex|appendix"
    r"|decree|lgs\.?|no\.|n\."
)
_NAME = r"\d+(?:[-–./:]\d+)*(?![\d%]|,\d{3})"
_NO_FIGURE = re.compile(
    # A series needs its commas or "and": in "Scope 1 85" the second number is a figure.
    rf"\b(?:{_NUMBERED})[ -]?{_NAME}(?:(?:, ?| ?[&+] ?|,? (?:and|or|to|e|et|y) )\d{{1,2}}\b(?![.,]\d|%))*"
    r"|\b(?:G4-(?:[A-Z]{2})?\d+|(?:10[1-3]|20[1-7]|30[1-8]|4[01]\d)[-–]\d{1,2})\b"
    rf"|\b\d{{1,2}}(?:st|nd|rd|th)? {_MONTH}|\b{_MONTH} \d{{1,2}}\b(?![.,]\d)|\b\d\d?[./]\d\d?[./](?:20)?\d\d\b"
    r"|(?<![\d.,])(?:FY ?|CY ?)?(?:19[5-9]|20[0-6])\d(?:[-–/]\d\d(?:\d\d)?)?(?![.,]?\d)"
    r"|\b\d+(?:st|nd|rd|th)\b|^\(?\d{1,2}(?:\.\d{1,2})*[.)] |\(\d\)|\bCO ?2|\b24/7\b|\bper [\d,.]+",
    re.IGNORECASE,
)
# A digit after a letter belongs to a name or a unit, as in "M1", "FY23" or "m3", unless the letters are a currency.
_DIGITS = re.compile(r"(?<![\w.,-])-?\d|(?<=[^\W\d_] )\d|\b(?:RM|Rp|USD|EUR|SGD|GBP)\d")
_RELATIVE = re.compile(r"\bby (?:[a-z]+ )?[\d.,]+|[\d.,]+ ?(?:%|per ?cent)")
_TOTAL = re.compile(r"\btotale?\b", re.IGNORECASE)
_EVENTS = (
    r"(?:incident|case|fatalit|death|injur|accident|complaint|breach|fine|penalt|sanction|violation|spill|instance"
    r"|report|action|contribution|donation|leak|loss|non-?complian|grievance|recall|claim|proceeding|episod|event)"
)
_PEOPLE = r"(?:employees|staff|workers|women|men|members|directors|suppliers|vendors)\b"
_IN_WORDS = re.compile(
    r"\b(?:zero(?![ -](?:tolerance|waste|carbon))(?<!net.zero)|nil|none|nessun[oa]?|aucune?|ning[uú]na?)\b"
    rf"|\b(?:no|one|(?:not|never|without|nor)\b[^.;]{{0,40}}? any) (?:[\w/-]+,? ){{0,5}}?{_EVENTS}"
    r"|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|half) (?:[\w/-]+ ){0,4}?"
    rf"(?:{_EVENTS}|{_PEOPLE}|weeks|months)"
    rf"|\ball (?:[\w-]+ ){{0,3}}?{_PEOPLE}[^.;]{{0,90}}?\b(?:were|received?|completed|attended|underwent|covered)\b"
    r"|\bnon (?:si )?(?:sono|è|ha|hanno)\b[^.;]{0,30}?(?:verificat|registrat|riscontrat|rilevat|ricevut)",
    re.IGNORECASE,
)
_TOLD = r"(?:disclos|report|track|measur|collect|monitor|quantif|calculat|publish|comput)"
_UNDISCLOSED = re.compile(
    rf"\b(?:(?:is|are|be|been) (?:\w+ )?not|not (?:yet )?(?:be|been)|do(?:es)? not|unable to|cannot) (?:\w+ )?{_TOLD}"
    r"(?![^.;]*\b(?:third.part|personal|confidential))"
    rf"|\bnot (?:yet )?(?:disclosed|tracked|measured|available)\b|\bno (?:separate )?disclosures?\b"
    r"|\b(?:data|information|figures?) (?:\w+ ){0,2}unavailable\b"
    r"|\bnon (?:è |sono )?disponibil[ei]|\bnon disponibles?\b|\bno (?:está )?disponibles?\b",
    re.IGNORECASE,
)
_AIM = re.compile(
    r"\b(?:aim(?:s|ing)?|plans?|intends?|targets?|strives?|commit(?:s|ted)?|pledged?|expect(?:s|ed)?) to\b"
    r"|\b(?:will|must)\b"
    r"|\b(?:goal|target|aim|ambition)s? (?:[\w-]+ ){0,3}(?:is|are) to\b|\bby (?:FY ?)?20[2-5]\d\b",
    re.IGNORECASE,
)


def has_number(line: str) -> bool:
    """Whether it has digits that are no year, date, code or page number."""
    return bool(_DIGITS.search(_NO_FIGURE.sub(" ", line)))


def has_amount(line: str) -> bool:
    """Whether it has a number that is neither a percentage nor a change."""
    return has_number(_RELATIVE.sub(" ", line))


def is_total(line: str) -> bool:
    return bool(_TOTAL.search(line))


def counts_in_words(line: str) -> bool:
    """Whether it has a count such as "no incidents", "zero" or "all employees"."""
    return bool(_IN_WORDS.search(line))


def says_undisclosed(line: str) -> bool:
    return bool(_UNDISCLOSED.search(line))


def is_aim(sentence: str) -> bool:
    """Whether it looks ahead, so that its figure is no result."""
    return bool(_AIM.search(sentence))
