"""Numbers and units as people type them: "12,5", "1 200", "1½", "300 ft", "8 lb".

`read_quantity` does the whole job. `parse_quantity` and `converted` are its halves, for a caller with units of its own.
"""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import FOOT
from cran_desktop.rules.core.text import shortened

MAX_LENGTH = 40


class Unit(NamedTuple):
    """A unit of measure: `size` of the app's own unit, which is its `base`."""

    base: str
    size: float


UNITS = {
    spelling: Unit(base, size)
    for spellings, base, size in (
        ("kg kgs kilo kilos kilogram kilograms kilogramme kilogrammes", "kg", 1.0),
        ("g gr gram grams gramme grammes", "kg", 0.001),
        ("t tonne tonnes", "kg", 1000.0),
        ("lb lbs pound pounds #", "kg", 0.45359237),
        ("oz ounce ounces", "kg", 0.028349523125),
        ("stone stones", "kg", 6.35029318),
        ("m metre metres meter meters", "m", 1.0),
        ("mm millimetre millimetres millimeter millimeters", "m", 0.001),
        ("cm centimetre centimetres centimeter centimeters", "m", 0.01),
        ("km kilometre kilometres kilometer kilometers", "m", 1000.0),
        ("in inch inches", "m", 0.0254),
        ("ft foot feet '", "m", FOOT),
        ("yd yds yard yards", "m", 0.9144),
        ("mi mile miles", "m", 1609.344),
        ("km/h kmh kph", "km/h", 1.0),
        ("m/s", "km/h", 3.6),
        ("mph", "km/h", 1.609344),
        ("knot knots", "km/h", 1.852),
        ("turn turns round rounds", "turns", 1.0),
    )
    for spelling in spellings.split()
}

_SIGNS = str.maketrans({"−": "-", "–": "-", "’": "'", "′": "'", "”": '"', "″": '"', "±": "+", "⁄": "/"})
_QUANTITY = re.compile(
    r"(?P<sign>[-+]?) ?(?P<prefix>[^-+0-9.,' ]*)(?:(?<=[^\W\d])\. ?| ?)(?P<late_sign>[-+]?)"
    # Only the fractions that people write: 20/60 is more likely two numbers.
    r"(?:(?:(?P<whole>[0-9]{1,9}) +)?(?P<fraction>1/[1-9][0-9]{0,2}|2/3|3/4|[357]/8)"
    r"|(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?)(?P<exponent>e[-+]?[0-9]{1,2})?)"
    r" ?(?P<unit>(?:[^-+0-9.,][^0-9]*?)?)\.?"
)
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_FORMS = {
    mark: re.compile(rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{other}' ][0-9]{{3}})+)(?:[{mark}][0-9]+)?")
    for mark, other in (".,", ",.")
}


class Quantity(NamedTuple):
    """A typed number, with the words before and after it in lower case.

    `readings` has its value under each decimal mark that its digits fit: "1,250" has two, and "12,5" one.
    """

    readings: Mapping[str, float]
    unit: str = ""
    prefix: str = ""

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1

    def number(self, mark: str = "") -> float:
        """Its value. The decimal `mark` counts only where it is ambiguous; with none, that raises Refusal."""
        if mark in self.readings:
            return self.readings[mark]
        low, *_, high = sorted([*self.readings.values()] * 2)
        if low != high:
            raise Refusal(f"That could be {low:g} or {high:g}. Write {low:.4f} or {high:g}.")
        return low


def parse_quantity(text: str) -> Quantity | None:
    """The number in a text and the words around it, or None if it is not one number."""
    if len(text) > MAX_LENGTH:
        return None
    text = _VULGAR_FRACTION.sub(r" \g<0>", text)
    # Normalising would make a digit of a footnote's mark, and 10¹ a hundred and one.
    if any(letter.isdigit() and not letter.isdecimal() for letter in text):
        return None
    text = unicodedata.normalize("NFKC", text.translate(_SIGNS)).translate(_SIGNS)
    found = _QUANTITY.fullmatch(" ".join(text.lower().split()))
    if not found or (found["sign"] and found["late_sign"]):
        return None

    if found["fraction"]:
        readings = dict.fromkeys(
            _FORMS, round(int(found["whole"] or 0) + float(Fraction(found["fraction"])), 4)
        )
    else:
        readings = {
            mark: float(re.sub(rf"[^0-9{mark}]", "", found["digits"]).replace(",", "."))
            for mark, form in _FORMS.items()
            if form.fullmatch(found["digits"])
        }
    scale = float(f"{found['sign']}{found['late_sign']}1{found['exponent'] or ''}")
    scaled = {mark: round(value * scale, 12) for mark, value in readings.items()}
    return Quantity(scaled, found["unit"], found["prefix"]) if scaled else None


def converted(number: float, unit: str, base: str) -> float:
    """A number of `unit` in the app's unit `base`, to three decimals. Raises Refusal if it measures something else."""
    if unit in ("", base):
        return number
    if unit not in UNITS or UNITS[unit].base != base:
        wanted = f"This is in {base}" if base else "This is a plain number"
        raise Refusal(f"{wanted}, so it cannot be in “{unit}”.")
    size = UNITS[unit].size
    return number if size == 1 else round(number * size, 3)


def read_quantity(text: str, unit: str = "", mark: str = "", whole: bool = False) -> float:
    """What a text means in a field whose `unit` is "kg", "m", another of its own, or none. Raises Refusal.

    Either decimal mark is understood. `mark` is the user's own, which settles a case such as "1,250".
    A `whole` number is rounded only where it was converted.
    """
    quantity = parse_quantity(text)
    if quantity is None or quantity.prefix:
        raise Refusal(f"“{shortened(text, MAX_LENGTH)}” is not a number.")
    typed = quantity.number(mark)
    number = converted(typed, quantity.unit, unit)
    if not whole:
        return number
    if number == typed and not typed.is_integer():
        raise Refusal(f"“{text}” is not a whole number.")
    return round(number)
