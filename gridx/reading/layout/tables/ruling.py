"""The horizontal lines that part a table's rows."""

from collections import Counter

from gridx.reading.pdf.page import LinesByHeight, Page, Rule

# Points.
_WIDEST_BREAK, _WIDEST_GUTTER = 5, 8
_SHORTEST = 12
_FEWEST_ROWS = 4


def row_rules(page: Page, *, visible_only: bool = False) -> list[Rule]:
    """From the top down, with those drawn a cell or a dot at a time joined up, and underlines left out."""
    level = (it for it in page.rules if it.y0 == it.y1 and (it.is_visible or not visible_only))
    pieces = sorted({(round(it.y0), it.x0, it.x1) for it in level})
    # Rules stop at the gutters of some tables, row after row. Boxes side by side have only a top and a bottom.
    starts = Counter(x for _, x in {(y, round(x0)) for y, x0, _ in pieces})
    rules: list[Rule] = []
    for y, x0, x1 in pieces:
        widest = _WIDEST_GUTTER if starts[round(x0)] > _FEWEST_ROWS else _WIDEST_BREAK
        if rules and rules[-1].y0 == y and x0 - rules[-1].x1 < widest:
            rules[-1] = Rule(rules[-1].x0, y, max(x1, rules[-1].x1), y)
        else:
            rules.append(Rule(x0, y, x1, y))
    lines = LinesByHeight(page.lines if rules else ())
    return [rule for rule in rules if rule.x1 - rule.x0 >= _SHORTEST and not _underlines(rule, lines)]


def _underlines(rule: Rule, lines: LinesByHeight) -> bool:
    return any(
        rule.y0 < line.y1 + 0.15 * line.size and line.x0 - 1.5 < rule.x0 and rule.x1 < line.x1 + line.size / 2
        for line in lines.between(rule.y0 - 12, rule.y0)
    )
