"""Numbers as people write them: 1,8 and 1.8, 1 200, +2, "2 kg", "6 lb"."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import get_args

from cran_desktop.exchange.spreadsheets.grids import Cell
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.fields import FieldSpec, Price

# Each spelling, with the app's unit and how many of those it is.
UNITS = {
    spelling: (unit, size)
    for spellings, unit, size in (
        ("kg kgs kilo kilos kilogram kilograms kilogramme kilogrammes", "kg", 1.0),
        ("g gr gram grams gramme grammes", "kg", 0.001),
        ("t tonne tonnes", "kg", 1000.0),
        ("lb lbs pound pounds", "kg", 0.45359237),
        ("oz ounce ounces", "kg", 0.028349523125),
        ("stone stones", "kg", 6.35029318),
        ("m metre metres meter meters", "m", 1.0),
        ("cm", "m", 0.01),
        ("km", "m", 1000.0),
        ("inch inches", "m", 0.0254),
        ("ft foot feet '", "m", 0.3048),
        ("yd yds yard yards", "m", 0.9144),
        ("mi mile miles", "m", 1609.344),
        ("km/h kmh kph", "km/h", 1.0),
        ("m/s", "km/h", 3.6),
        ("mph", "km/h", 1.609344),
        ("knot knots", "km/h", 1.852),
        ("turn turns round rounds", "turns", 1.0),
        # Known only so that a heading in one of them is refused, and not read as if in the app's unit.
        ("hex hexes square squares pace paces slot slots ton tons seconds minutes hours", "", 0.0),
    )
    for spelling in spellings.split()
}
COINS = {"gp", "sp", "cp", "gold", "silver", "copper", "coins", "credits"}
_PLAIN = {"%", "pt", "pts", "point", "points"}
_WRITTEN = re.compile(r"([-+]?) ?([.,]?[0-9](?:[0-9.,' ]*[0-9])?)(e[-+]?[0-9]{1,2})? ?([a-z/]*|[%'])\.?")
# Only those that people write: 20/60 is more likely two ranges.
_FRACTION = re.compile(r"(?:([0-9]{1,9}) +)?(1/2|[12]/3|[13]/4|[1357]/8)(?![0-9])")
_SIGNS = str.maketrans({"−": "-", "–": "-", "’": "'", "±": "+", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"})
_FORMS = {
    mark: re.compile(rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{other}' ][0-9]{{3}})+)(?:[{mark}][0-9]+)?")
    for mark, other in (".,", ",.")
}


def _parts(text: str) -> re.Match[str] | None:
    bare = "".join(letter for letter in text[:40] if unicodedata.category(letter) != "Sc")  # No $ or €.
    bare = unicodedata.normalize("NFKC", bare.translate(_SIGNS)).lower().strip()
    if fraction := _FRACTION.match(bare):
        bare = f"{int(fraction[1] or 0) + float(Fraction(fraction[2])):.4f}{bare[fraction.end() :]}"
    return _WRITTEN.fullmatch(bare)


def _readings(digits: str) -> dict[str, float]:
    """What the digits mean under each decimal mark that they fit."""
    return {
        mark: float(re.sub(rf"[^0-9{mark}]", "", digits).replace(",", "."))
        for mark, form in _FORMS.items()
        if form.fullmatch(digits)
    }


def decimal_mark(cells: Iterable[Cell], separator: str) -> str:
    """The mark that a table's plain cases agree on, or "" where that cannot be told."""
    marks: set[str] = set()
    for cell in set(cells):
        parts = _parts(cell) if isinstance(cell, str) and ("," in cell or "." in cell) else None
        if parts and len(readings := _readings(parts[2])) == 1:
            marks |= readings.keys()
    if not marks and separator == ",":
        return "."
    return marks.pop() if len(marks) == 1 else ""


def usual_coin(cells: Iterable[Cell]) -> str:
    """What most of a column's prices are in, such as "gp"."""
    written = (_parts(cell) for cell in cells if isinstance(cell, str))
    coins = Counter(parts[4] for parts in written if parts and parts[4])
    return max(coins, key=coins.__getitem__, default="")


def read_number(cell: Cell, column: FieldSpec, whole: bool, mark: str = "", heading_unit: str = "") -> float:
    """In the column's unit. Raises Refusal rather than guess whether 1,250 is over a thousand."""
    if isinstance(cell, str):
        is_least = column.label.startswith("Min")  # Such a cell may say "9+".
        parts = _parts(cell.removesuffix("+") if is_least else cell) if len(cell) <= 40 else None
        readings = _readings(parts[2]) if parts else {}
        if not parts or not readings:
            raise Refusal(f"“{cell[:40]}” is not a number.")
        scale = float(f"{parts[1]}1{parts[3] or ''}")
        values = {readings[mark]} if mark in readings else set(readings.values())
        values = {round(value * scale, 12) for value in values}
        unit = parts[4]
    else:
        values, unit = {round(float(cell), 12)}, ""  # A formula's 0.1 * 3 is a hair off 0.3.
    if is_price(column):
        if unit not in ("", heading_unit) and not (unit in COINS and unit[0] == heading_unit[:1]):
            raise Refusal(f"“{cell}” is not in {heading_unit}, as the column is. A campaign has one coin.")
        size = 1.0
    else:
        size = _size_of(unit or (heading_unit if heading_unit in UNITS else ""), column)
    values = {value if size == 1 else round(value * size, 3) for value in values}
    if whole:
        values = {round(value) for value in values if value.is_integer() or size != 1}
        if not values:
            raise Refusal(f"“{cell}” is not a whole number.")
    if len(values) > 1:
        raise Refusal(
            f"“{cell}” could be {min(values):g} or {max(values):g}. Write {min(values):.4f} or {max(values):g}."
        )
    return values.pop()


def is_price(column: FieldSpec) -> bool:
    return column is get_args(Price)[1]


def _size_of(unit: str, column: FieldSpec) -> float:
    if unit in ("", column.unit, *column.label.lower().split()):
        return 1
    if unit in _PLAIN and column.unit not in UNITS:
        return 1
    measure, size = UNITS.get(unit, ("", 0))
    if measure not in (column.unit or None, *column.label.lower().split()):
        wanted = f"it is in {column.unit}" if column.unit else "it is a plain number"
        raise Refusal(f"“{unit}” is not a unit of {column.label}: {wanted}.")
    return size
