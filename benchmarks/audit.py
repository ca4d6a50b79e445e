"""How many spoiled content index references the audit flags: python benchmarks/audit.py STORE [REPORT]...

In each report and for each seed, a third of the references are spoiled in each of three ways, and the rest are left.
Each case gives the share that are a lead, and the share that are supported. Reports' own indexes have errors too, so
some leads on untouched references are right. Last, a draft made without the index is held against it.
"""

import logging
import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import mean

import gridx
from gridx.analysis.audit.auditor import Auditor
from gridx.analysis.audit.citations import Citation
from gridx.analysis.audit.findings import Finding
from gridx.analysis.peers import Peers
from gridx.records import IndexEntry, Place

Results = dict[tuple[str, str], dict[int, list[Finding]]]
"""By kind of disclosure and case, and then by seed."""

SEEDS = range(5)
CASES = ("moved to unrelated pages", "untouched", "one page off", "swapped with a sibling")


def pages_of(citation: Citation) -> set[int]:
    return {place.pdf_page for place in citation.places}


def spoiled(
    citation: Citation, located: Sequence[Citation], pages: Sequence[int], chance: random.Random
) -> Iterator[tuple[str, Sequence[int]]]:
    """Unrelated pages are as many as were cited, have text, and are neither cited for the topic nor beside such."""
    own, first = pages_of(citation), citation.subject.answered_by[0]
    siblings = [it for it in located if it.subject.answered_by[0].standard == first.standard]
    related = own.union(*map(pages_of, siblings)) if first.is_topic else own
    if unrelated := [page for page in pages if related.isdisjoint((page - 1, page, page + 1))]:
        yield CASES[0], chance.sample(unrelated, min(len(own), len(unrelated)))
    step = chance.choice((-1, 1))
    yield CASES[2], [page + step for page in own]
    if apart := [it for it in siblings if not it.subject.topic and own.isdisjoint(pages_of(it))]:
        yield CASES[3], sorted(pages_of(chance.choice(apart)))


def trials(auditor: Auditor, pages: Sequence[int]) -> Iterator[tuple[str, Citation, int, Finding]]:
    located = [citation for citation in auditor.citations if citation.places]
    untouched = list(map(auditor.check, located))
    for seed in SEEDS:
        chance = random.Random(f"{seed} {auditor.report.report}")
        chosen = set(chance.sample(range(len(located)), round(len(located) / 3)))
        for number, citation in enumerate(located):
            if number not in chosen:
                yield CASES[1], citation, seed, untouched[number]
                continue
            for case, moved in spoiled(citation, located, pages, chance):
                places = [Place(pdf_page=page) for page in moved]
                entry = IndexEntry(code=citation.subject.code, status="located", places=places)
                yield case, citation, seed, auditor.check(Citation(citation.subject, [entry]))


def drafted(auditor: Auditor, draft: Auditor) -> Iterator[tuple[str, bool]]:
    """How a draft made without the index agrees with it, over topic disclosures."""
    cited = {it.subject.id: pages_of(it) for it in auditor.citations if it.subject.is_topic and it.places}
    found = {f"{it.gri}:{it.gri_edition}": it for it in draft.findings() if it.status == "draft"}
    for id_, finding in found.items():
        if (disclosure := auditor.catalog.disclosures[id_]).is_topic:
            yield "drafted disclosures that the index lists", auditor.is_listed(disclosure)
        if id_ in cited:
            yield "drafted quotes on a page that the index cites", finding.pdf_page in cited[id_]
    for id_ in cited.keys() & auditor.catalog.disclosures.keys():
        yield "cited disclosures that the draft has", id_ in found


def main(store: gridx.Store, names: Sequence[str]) -> None:
    logging.disable(logging.WARNING)
    snapshot = store._snapshot()
    results: Results = defaultdict(lambda: defaultdict(list))
    agreement, scorer = defaultdict(list), store._scorer
    for report in map(snapshot.report, names) if names else snapshot.reports():
        paragraphs = snapshot.paragraphs_of(report)
        figures = Peers(snapshot).figures(report, paragraphs=paragraphs)
        auditor = Auditor.of_stored(snapshot, report, paragraphs, figures, scorer)
        if any(citation.places for citation in auditor.citations):
            for name, agrees in drafted(auditor, Auditor(report, None, auditor.evidence, scorer.catalog)):
                agreement[name].append(agrees)
        for case, citation, seed, finding in trials(auditor, sorted({it.pdf_page for it in paragraphs})):
            kind = "topic" if citation.subject.is_topic else "general"
            results[kind, case][seed].append(finding)
            if kind == "topic" and report.language != "en":
                results["topic, not in English", case][seed].append(finding)
    print_flags(results)
    for name, hits in agreement.items():
        print(f"{name}: {mean(hits):.1%} of {len(hits)}")


def print_flags(results: Results) -> None:
    print(f"{'disclosures':24}{'references':28}{'per seed':>9}{'a lead':>9}{'over seeds':>16}{'supported':>11}")
    for kind in ("topic", "topic, not in English", "general"):
        for case in CASES:
            if seeds := results[kind, case].values():
                flagged = [mean(it.lead for it in found) for found in seeds]
                held = mean(mean(it.status == "supported" for it in found) for found in seeds)
                spread = f"{min(flagged):.1%}-{max(flagged):.1%}"
                print(f"{kind:24}{case:28}{mean(map(len, seeds)):9.0f}{mean(flagged):9.1%}{spread:>16}{held:11.1%}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(gridx.Store(sys.argv[1]), sys.argv[2:])
