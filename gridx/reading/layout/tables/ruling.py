"""The horizontal lines that part a table's rows."""

from collections import defaultdict

from gridx.reading.pdf.page import LinesByHeight, Page, Rule

# Points.
_WIDEST_BREAK = 8
_SHORTEST = 12


def row_rules(page: Page) -> list[Rule]:
    """From the top down, with those drawn a cell or a dot at a time joined up, and underlines left out."""
    levels = defaultdict(list)
    for piece in page.rules:
        if piece.y0 == piece.y1:
            levels[round(piece.y0)].append(piece)
    rules: list[Rule] = []
    for y in sorted(levels):
        for x0, _, x1, _ in sorted(levels[y]):
            if rules and rules[-1].y0 == y and x0 - rules[-1].x1 < _WIDEST_BREAK:
                left, _, right, _ = rules.pop()
                x0, x1 = left, max(x1, right)
            rules.append(Rule(x0, y, x1, y))
    lines = LinesByHeight(page.lines if rules else ())
    return [rule for rule in rules if rule.x1 - rule.x0 >= _SHORTEST and not _underlines(rule, lines)]


def _underlines(rule: Rule, lines: LinesByHeight) -> bool:
    return any(
        rule.y0 < line.y1 + 0.15 * line.size and line.x0 - 1.5 < rule.x0 and rule.x1 < line.x1 + line.size / 2
        for line in lines.between(rule.y0 - 12, rule.y0)
    )
