"""Units that a workbook shows beside a number, and that are only part of the cell's format: 30 shown as "30 lb"."""

import re

from cran_desktop.exchange.spreadsheets.units import bare_unit, is_unit
from cran_desktop.rules.core.quantities import parse_quantity

_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|[_*].|\[[^\]]*\]|([$€£¥¢])')
_SCALED = re.compile(r"[0#],+(?![0#,])")  # Such a format shows thousands, and its word says so.


def unit_in_format(code: str) -> str:
    """The known unit or coin in an XLSX number format, such as `0.0 "lb"`, or ""."""
    code = code.partition(";")[0]
    if _SCALED.search(code):
        return ""
    unit = bare_unit("".join("".join(literal) for literal in _LITERAL.findall(code)))
    return unit if is_unit(unit) else ""


def unit_in_text(shown: str, value: float) -> str:
    """The known unit or coin in the text that an ODS file shows for a number, or ""."""
    quantity = parse_quantity(shown)
    if quantity is None or all(abs(number - value) >= 1 for number in quantity.readings.values()):
        return ""
    unit = bare_unit(quantity.unit or quantity.prefix)
    return unit if is_unit(unit) else ""


def with_unit(value: float, unit: str) -> str:
    """A number and its unit as a cell's text, in which the decimal point cannot pass for a mark of thousands."""
    digits = f"{value:.12f}".rstrip("0").removesuffix(".")
    if len(digits.partition(".")[2]) == 3:
        digits += "0"
    return f"{digits} {unit}"
