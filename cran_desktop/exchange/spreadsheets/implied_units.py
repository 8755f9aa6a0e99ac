"""Signs that a column's plain numbers are not metric, though its heading names no unit."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import log10

from cran_desktop.exchange.spreadsheets.grids import Cell, Grid, as_text
from cran_desktop.exchange.spreadsheets.units import bare_unit
from cran_desktop.rules.core.quantities import UNITS, parse_quantity

_CLAUSE = re.compile(r"[^;,.()]+")
_IN_UNIT = re.compile(r"\bin (lbs?|pounds|oz|ounces|ft|feet|yds?|yards|mph)\b")
_OF_MONEY = re.compile(r"price|cost|value")
_MORE_THAN_DIGITS = re.compile(r"[^0-9.,]")
_LONGEST_ASIDE = 500


def units_in_asides(grid: Grid, header: int) -> list[str]:
    """The units that a title or a footnote names, as in "All weights in pounds"."""
    rows = [
        *grid.rows[: max(header, 0)],
        *(grid.rows[at] for at in sorted(grid.skipped) if at < len(grid.rows)),
    ]
    texts = (as_text(cell)[:_LONGEST_ASIDE].lower() for row in rows for cell in row)
    clauses = (clause for text in texts for clause in _CLAUSE.findall(text))
    return [unit for clause in clauses if not _OF_MONEY.search(clause) for unit in _IN_UNIT.findall(clause)]


def implied_unit(base: str, cells: Iterable[Cell], asides: Sequence[str]) -> str:
    """The unit other than `base` that plain numbers may be in: the one in `asides`, or that most cells name."""
    if stated := next((unit for unit in asides if UNITS[unit].base == base), ""):
        return stated
    distinct = Counter(cells)
    if not any(isinstance(cell, str) and _MORE_THAN_DIGITS.search(cell) for cell in distinct):
        return ""
    counts = Counter[str]()
    for cell, count in distinct.items():
        quantity = parse_quantity(as_text(cell))
        if quantity and any(quantity.readings.values()):
            counts[bare_unit(quantity.unit)] += count
    plain = counts.pop("", 0)
    named = [unit for unit, _ in counts.most_common() if unit in UNITS and UNITS[unit].base == base]
    has_metric = any(log10(UNITS[unit].size).is_integer() for unit in named)
    return named[0] if named and not has_metric and counts[named[0]] > plain else ""
