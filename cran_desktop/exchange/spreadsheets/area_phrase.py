"""An area in a cell: "cone 9 m", or "circle 3 m, stays as fire for 3 rounds, 1d6 fire each turn, slow going"."""

import re
from typing import Any, get_args

from cran_desktop.exchange.spreadsheets.effect_phrases import EFFECT_PHRASES
from cran_desktop.exchange.spreadsheets.grids import quoted
from cran_desktop.exchange.spreadsheets.names import Names, choose
from cran_desktop.exchange.spreadsheets.phrases import Phrase, guarded, match_phrase
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.quantities import read_quantity
from cran_desktop.rules.model.area import Area, Look, Remains, Shape
from cran_desktop.rules.model.effects import ResistanceRoll

_SHAPES: dict[str, Shape] = {
    **dict.fromkeys(("circle", "radius", "burst", "sphere", "blast"), "circle"),
    "cone": "cone",
    "line": "line",
}
_SHAPE = f"(?P<shape>{'|'.join(_SHAPES)})"
_EXAMPLE = "“circle 3 m”, “cone 9 m” or “circle 2 m, stays as fire for 3 rounds, 1d6 fire each turn”"
_PARTS = re.compile(r'(?:"[^"]*"|,(?=[0-9])|[^,;])+')  # A comma before a digit is a decimal mark.
_STAYS = re.compile(r"stays as (\w+)(?: for ([0-9]{1,9}) (?:rounds?|turns?))?", re.IGNORECASE)
_HARM = re.compile(r"([-+0-9d ]*[0-9])(?: (.+))? each turn", re.IGNORECASE)
_CHANGE = re.compile(r"(causes|ends) (.+)", re.IGNORECASE)
_RESISTED = re.compile(r"resisted by (.+)", re.IGNORECASE)
_ROLL = EFFECT_PHRASES[ResistanceRoll]
_SLOW = "slow going"
_SITUATION = ("situation",)


def _write(area: Area, names: Names) -> str:
    parts = [str(area)]
    if stays := area.stays:
        if stays.harm:
            parts.append(" ".join(filter(None, [stays.harm, guarded(stays.damage_type), "each turn"])))
        if stays.situation:
            parts.append(names.name_of(stays.situation))
        if stays.causes:
            parts.append(f"causes {names.name_of(stays.causes)}")
        if stays.resistance:
            parts.append(f"resisted by {_ROLL.write(stays.resistance, names)}")
        if stays.ends:
            parts.append(f"ends {names.name_of(stays.ends)}")
        if stays.slow:
            parts.append(_SLOW)
    return ", ".join(parts)


def _read(text: str, names: Names) -> Area:
    whole = match_phrase(text, _EXAMPLE, r".*[^,; ].*")[0]
    extent, *others = filter(None, map(str.strip, _PARTS.findall(whole)))
    found = match_phrase(extent, _EXAMPLE, rf"{_SHAPE}:? ?(?P<size>.*)", rf"(?P<size>.+?)[- ]?{_SHAPE}")
    size = read_quantity(re.sub(r"(?<=[0-9])-(?=[a-z])", " ", found["size"]), "m") if found["size"] else 0
    return Area(shape=_SHAPES[found["shape"].lower()], size=size, stays=_read_remains(others, names))


def _read_remains(parts: list[str], names: Names) -> Remains | None:
    if not parts:
        return None
    stays = _STAYS.fullmatch(parts[0])
    if stays is None:
        raise Refusal(f"{quoted(parts[0])} cannot be read. Write it like {_EXAMPLE}.")
    values: dict[str, Any] = {
        "looks": choose(stays[1], {look: look for look in get_args(Look)}),
        "rounds": int(stays[2] or 0),
    }
    for part in parts[1:]:
        if harm := _HARM.fullmatch(part):
            values |= {"harm": harm[1], "damage_type": (harm[2] or "").strip('"')}
        elif change := _CHANGE.fullmatch(part):
            values[change[1].lower()] = names.id_of(change[2], ("condition",))
        elif resisted := _RESISTED.fullmatch(part):
            values["resistance"] = _ROLL.read(resisted[1], names)
        elif part.lower() == _SLOW:
            values["slow"] = True
        else:
            values["situation"] = names.id_of(part, _SITUATION)
    return Remains(**values)


AREA_PHRASES: dict[type, Phrase] = {Area: Phrase(_write, _read)}
