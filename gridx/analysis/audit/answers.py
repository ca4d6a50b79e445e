"""What one paragraph says to a disclosure: its quantities, its best lines, or that it gives no figure."""

import re
from collections.abc import Sequence

from gridx.analysis.audit.citations import Subject
from gridx.analysis.audit.keywords import match, title_share
from gridx.analysis.audit.quotes import lines_of, quote
from gridx.figures.disclosures import quantities_for
from gridx.figures.mentions import Mention
from gridx.figures.records import Figure
from gridx.figures.tokens import tokenise
from gridx.figures.vocabulary import shipped_vocabulary
from gridx.store.records import StoredParagraph
from gridx.taxonomy.entries import Disclosure

_SHORT_PARAGRAPH = 320
_LINES_QUOTED = 3
_MUCH_OF_TITLE = 0.4
_CHART = re.compile(r"\b(?:chart|graph|grafic|gráfic|diagram|abbildung)", re.IGNORECASE)
_PERCENTAGE = re.compile(r"[\d.,]+ ?(?:%|per ?cent)")
_ALL = re.compile(
    r"\b(?:all|every|tutt[ie]|tou(?:s|tes)|tod[oa]s|alle) (?:\S+ ){0,3}?"
    r"(?:employ|emple|staff|worker|director|supplier|vendor|operation|site|product|dipendent|fornitor|salari|mitarbeit)",
    re.IGNORECASE,
)
_TOLD = r"(?:disclos|report|track|measur|collect|monitor|quantif|calculat|publish|comput)"
_UNDISCLOSED = re.compile(
    rf"\b(?:(?:is|are|be|been) (?:\w+ )?not|not (?:yet )?(?:be|been)|do(?:es)? not|unable to|cannot) (?:\w+ )?{_TOLD}"
    r"(?![^.;]*\b(?:third.part|personal|confidential))"
    rf"|\bnot (?:yet )?(?:disclosed|tracked|measured|available)\b|\bno (?:separate )?disclosures?\b"
    r"|\b(?:data|information|figures?) (?:\w+ ){0,2}unavailable\b"
    r"|\bnon (?:è |sono )?disponibil[ei]|\bnon disponibles?\b|\bno (?:está )?disponibles?\b|\bnicht verfügbar",
    re.IGNORECASE,
)


def has_its_quantity(paragraph: StoredParagraph, subject: Subject) -> bool:
    """Whether it has a quantity of the kind that the subject calls for. True where it calls for none."""
    if subject.is_measured:
        return bool(quantities_for(paragraph, subject.id))
    return not subject.needs_figure or any(map(is_count, lines_of(paragraph)))


def is_count(line: str) -> bool:
    """Whether it has a number that is no year, date, code or page, or a "no" or an "all" in place of one."""
    tokens = tokenise(line, shipped_vocabulary())
    return any(it.kind == "number" or it.has("negation", "not") for it in tokens) or bool(_ALL.search(line))


def may_hold_figure(paragraph: StoredParagraph) -> bool:
    """Whether its figure could have gone unread: it is a table or a caption, or has a number in an unknown unit."""
    has_number = any(is_count(_PERCENTAGE.sub("", line)) for line in lines_of(paragraph))
    return paragraph.kind == "table" or _is_caption(paragraph) or has_number


def hints_at_chart(paragraph: StoredParagraph) -> bool:
    return _is_caption(paragraph) or bool(_CHART.search(paragraph.text))


def names_it(paragraph: StoredParagraph, subject: Subject) -> bool:
    """Whether a line or footnote has many of the words of the subject's title, and a quantity if it calls for one."""
    if subject.topic:
        return title_share(paragraph.text, subject.answered_by[0].standard_title) > 0
    if subject.is_measured:
        return False
    return any(
        title_share(line, disclosure.title) >= _MUCH_OF_TITLE and (not subject.needs_figure or is_count(line))
        for line in (*lines_of(paragraph), *paragraph.notes)
        for disclosure in subject.answered_by
    )


def _is_caption(paragraph: StoredParagraph) -> bool:
    return paragraph.kind == "text" and not paragraph.text.rstrip().endswith((".", ":"))


def refusal(paragraph: StoredParagraph, subject: Subject, siblings: Sequence[Disclosure]) -> str | None:
    """The sentence that names the subject, better than any of its siblings, and says that it is not disclosed."""
    for line in filter(_UNDISCLOSED.search, lines_of(paragraph)):
        is_named = any(title_share(line, it.title) >= _MUCH_OF_TITLE for it in subject.answered_by)
        if is_named and match(line, subject.answered_by) >= match(line, siblings):
            return line
    return None


def best_quote(paragraph: StoredParagraph, subject: Subject, figure: Figure | None = None) -> str:
    """The whole paragraph if it is short, else the sentences or rows that answer best."""
    lines = lines_of(paragraph)
    if len(paragraph.text) <= _SHORT_PARAGRAPH or not lines:
        return paragraph.text
    quantities = quantities_for(paragraph, subject.id) if subject.is_measured else []
    labelled = {line for label in paragraph.annotations if label.gri_id in subject.ids for line in label.lines}
    ranks = [
        (
            bool(figure and figure.printed and figure.printed in line and len(figure.printed) > 1),
            any(_stands_in(it, at, line) for it in quantities),
            subject.needs_figure and is_count(line),
            at in labelled,
            match(line, subject.answered_by),
        )
        for at, line in enumerate(lines)
    ]
    *kind, words = max(ranks)
    alike = [at for at, (*own, score) in enumerate(ranks) if own == kind and score >= 0.6 * words]
    return quote(paragraph, sorted(alike, key=ranks.__getitem__, reverse=True)[:_LINES_QUOTED])


def _stands_in(quantity: Mention, number: int, line: str) -> bool:
    if quantity.line is not None:
        return quantity.line == number
    return quantity.printed in line and (line in quantity.quote or quantity.quote in line)
