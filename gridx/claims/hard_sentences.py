"""Model-written denials, abandoned and missed aims, conditions and others' deeds, of which reports have too few.

True deeds and plans in the same words stand among them. In the file, `[water use|planning]` marks an aspect and its
action, and a line such as `# workplace` names the A3CG category of the sentences below it.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gridx.claims.dataset import Statement
from gridx.locations import INDEXES

_MARKED = re.compile(r"\[(.+?)\|(\w+)]")


def hard_sentences(beside: Sequence[Statement]) -> list[Statement]:
    """A training set that leaves out some of A3CG's categories, as a fold does, gets no sentence on those."""
    written = list(marked_statements(INDEXES / "claims" / "hard_sentences.txt"))
    covered = {name for statement in beside for name in statement.aspect_categories}
    return [statement for statement in written if covered & statement.aspect_categories.keys()] or written


def marked_statements(file: Path) -> Iterator[Statement]:
    category = ""
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("# "):
            category = line.removeprefix("# ")
        else:
            aspects = {aspect: [action] for aspect, action in _MARKED.findall(line)}
            yield Statement(text=_MARKED.sub(r"\1", line), aspects=aspects, aspect_categories={category: list(aspects)})
